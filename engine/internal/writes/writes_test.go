package writes

import (
	"fmt"
	"testing"

	"cellroom/engine/internal/formula"
	"cellroom/engine/sheet"
)

func area(text string) sheet.Range {
	r, _ := sheet.ParseRect(text)
	return sheet.Range{Sheet: 1, Rect: r}
}

func show(changes ...sheet.Change) (text string) {
	for _, change := range changes {
		w := change.(sheet.Write)
		text += fmt.Sprint(w.Range.Rect, w.Inputs, " ")
	}
	return text
}

func TestClipKeepsWhatEachCellGets(t *testing.T) {
	one, two := sheet.Input{Value: sheet.Number(1)}, sheet.Input{Value: sheet.Number(2)}
	for want, w := range map[string]sheet.Write{
		"C2:C3 [=B2+$A$1] ": sheet.Fill(area("B1:C3"), sheet.Input{Formula: "A1+$A$1"}),
		"C2:C3 [2 1] ":      {Range: area("B2:C3"), Inputs: []sheet.Input{one, two, two, one}},
		"C2:D4 [=A1:B3] ":   sheet.Fill(area("C2:D4"), sheet.Input{Formula: "A1:B3", Mode: sheet.Array}),
	} {
		if clipped, ok := Clip(w, area("C2:C3").Rect, &formula.Pool{}); !ok || show(clipped) != want {
			t.Errorf("got %s, want %s", show(clipped), want)
		}
	}
}

func TestABuilderMakesOneRecordOfAFill(t *testing.T) {
	var (
		b    Builder
		pool formula.Pool
	)
	for _, w := range []sheet.Write{
		sheet.Fill(area("B2:D5000"), sheet.Input{Formula: "A2*2"}),
		sheet.Fill(area("E1:F9"), sheet.Input{Value: sheet.Text("x")}),
		{Range: area("G1:G2"), Inputs: []sheet.Input{{Value: sheet.Number(1)}, {Value: sheet.Number(2)}}},
	} {
		for at, content := range Each(w, &pool) {
			b.Add(sheet.Cell{Sheet: 1, Addr: at}, content)
		}
	}
	if got, want := show(b.Changes()...), "B2:D5000 [=A2*2] E1:F9 [x] G1:G2 [1 2] "; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}
