package follow

import (
	"testing"

	"cellroom/engine/internal/formula"
	"cellroom/engine/sheet"
)

var tabs = Tabs{{1, "One"}, {2, "Two"}, {3, "Q3 plan"}}

func area(on sheet.ID, text string) sheet.Range {
	r, _ := sheet.ParseRect(text)
	return sheet.Range{Sheet: on, Rect: r}
}

func TestReferencesFollowAsInExcel(t *testing.T) {
	insert, remove := sheet.Shift{Sheet: 1, At: 2, Count: 2}, sheet.Shift{Sheet: 1, At: 2, Count: -2} // rows 3:4
	move := sheet.Move{From: area(1, "A1:A2"), To: corner(area(1, "C5"))}
	cut := func(from, to string) sheet.Move {
		return sheet.Move{From: area(1, from), To: corner(area(1, to)), Stretches: true}
	}
	for _, c := range []struct {
		change        sheet.Change
		before, after string // in One!H9
	}{
		{insert, "A2+A3+$A$3+One!A3+Two!A3", "A2+A5+$A$5+One!A5+Two!A3"},
		{insert, "SUM(A1:A2,A2:A3,A3:A4,A:A,3:3,A2:A1048576)", "SUM(A1:A2,A2:A5,A5:A6,A:A,5:5,A2:A1048576)"},
		{insert, "SUM(One:Two!A3)+[1]One!A3", "SUM(One:Two!A3)+[1]One!A3"},
		{remove, "A2+A3+A5", "A2+#REF!+A3"},
		{remove, "SUM(A1:A3,A4:A6,A3:A4,A1:A6,A:A)", "SUM(A1:A2,A3:A4,#REF!,A1:A4,A:A)"},
		{sheet.Shift{Sheet: 1, Axis: sheet.Cols, Count: -1}, "SUM(A:C,1:1,B1)", "SUM(A:B,1:1,A1)"},
		{move, "A1+SUM(A1:A2)+SUM(A1:A3)+C6", "C5+SUM(C5:C6)+SUM(A1:A3)+#REF!"},
		{cut("A2:A3", "A3"), "SUM(A1:A3,$A$1:$A$3,A1:B3,A:A,Two!A1:A3)", "SUM(A1:A4,$A$1:$A$4,A1:B3,A:A,Two!A1:A3)"},
		{cut("A2:B2", "A1"), "SUM(A2:A5,B2:B5)", "SUM(A1:A5,B1:B5)"},
		{cut("C1:C2", "E1"), "SUM(A1:C1)", "SUM(A1:E1)"},
		{cut("A6:A7", "A2"), "SUM(A1:A7)", "SUM(A1:A5)"},
		{cut("A3", "B4"), "SUM(A1:A3)", "SUM(A1:A3)"},
		{cut("A2", "A7"), "SUM(A1:A3)", "SUM(A1:A3)"},
		{sheet.Move{From: area(1, "H9"), To: corner(area(3, "A1"))}, "B2+Two!B2", "One!B2+Two!B2"},
		{sheet.Move{From: area(1, "B2"), To: corner(area(3, "A1"))}, "B2", "'Q3 plan'!A1"},
		{sheet.Sort{Range: area(1, "A8:H9"), Order: []int{1, 0}}, "A9+$A$9+A1", "A8+$A$9+#REF!"},
		{sheet.RenameSheet{Sheet: 2, Name: "Bob's"}, `two!A1+Two!Rate&"Two!A1"`, `'Bob''s'!A1+'Bob''s'!Rate&"Two!A1"`},
		{sheet.DeleteSheet{Sheet: 3}, "'Q3 plan'!A1+SUM('One:Q3 plan'!A1)", "#REF!+SUM(One:Two!A1)"},
	} {
		step, from := NewStep(tabs, c.change), corner(area(1, "H9"))
		f, err := formula.Parse(c.before, from.Addr, sheet.Dynamic)
		if err != nil {
			t.Fatal(err)
		}
		to, _ := step.Cell(from)
		if got := step.Formula(f, from, to).Text(to.Addr); got != c.after {
			t.Errorf("%+v: %s became %s, want %s", c.change, c.before, got, c.after)
		}
	}
}
