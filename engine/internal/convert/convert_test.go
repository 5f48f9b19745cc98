package convert

import (
	"archive/zip"
	"bytes"
	"io"
	"strings"
	"testing"

	"cellroom/engine/internal/xlsx"
	"cellroom/engine/sheet"
)

func spreadsheet() []byte {
	const (
		oasis = "urn:oasis:names:tc:opendocument:xmlns:"
		kind  = "application/vnd.oasis.opendocument.spreadsheet"
	)
	var out bytes.Buffer
	w := zip.NewWriter(&out)
	for _, part := range [][2]string{
		{"mimetype", kind},
		{"META-INF/manifest.xml", `<m:manifest xmlns:m="` + oasis + `manifest:1.0"><m:file-entry m:full-path="/" m:media-type="` + kind + `"/>` +
			`<m:file-entry m:full-path="content.xml" m:media-type="text/xml"/></m:manifest>`},
		{"content.xml", `<o:document-content xmlns:o="` + oasis + `office:1.0" xmlns:t="` + oasis + `table:1.0"><o:body><o:spreadsheet><t:table t:name="Plan">` +
			`<t:table-row><t:table-cell o:value-type="float" o:value="42"/></t:table-row></t:table></o:spreadsheet></o:body></o:document-content>`},
	} {
		file, _ := w.Create(part[0])
		_, _ = io.WriteString(file, part[1])
	}
	w.Close()
	return out.Bytes()
}

func TestAnODSOpensWithLibreOfficeAndIsExplainedWithout(t *testing.T) {
	for _, program := range []string{"", find()} {
		data, err := run(t.Context(), program, spreadsheet(), ".ods")
		if program == "" {
			if err == nil || !strings.Contains(err.Error(), "LibreOffice, which is not installed") {
				t.Errorf("got %v", err)
			}
			continue
		}
		book, readErr := xlsx.Read(t.Context(), data)
		if err != nil || readErr != nil || book.SheetNamed("Plan").Value(sheet.Addr{}) != sheet.Number(42) {
			t.Errorf("got %v and %v", err, readErr)
		}
	}
}
