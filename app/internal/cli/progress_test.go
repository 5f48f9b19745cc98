package cli

import (
	"io"
	"strings"
	"testing"

	"cellroom/engine/workbook"
)

func TestReadingAndWritingDrawABarAndClearIt(t *testing.T) {
	var drawn, content strings.Builder
	ctx := workbook.WithProgress(t.Context(), (&bar{out: &drawn}).show)
	expectBar := func(stage string, err error) {
		t.Helper()
		if text := drawn.String(); err != nil || !strings.Contains(text, stage) || !strings.Contains(text, "%") || !strings.HasSuffix(text, "\r") {
			t.Fatalf("%s drew %q, with %v", stage, text, err)
		}
		drawn.Reset()
	}
	file, err := workbook.Parse(ctx, "long.csv", []byte(strings.Repeat("1,2\n", 5000)), workbook.ReadOptions{})
	expectBar("Reading", err)
	book := file.Open(workbook.Now())
	expectBar("Writing", book.Encode(ctx, io.Discard, "long.csv", workbook.Source{}, 0))
	expectBar("Writing", book.Encode(ctx, &content, "long.xlsx", workbook.Source{}, 0))
	_, err = workbook.Parse(ctx, "long.xlsx", []byte(content.String()), workbook.ReadOptions{})
	expectBar("Reading", err)
}
