package tools

import "testing"

func (b bench) isFrozen(rows, columns int) {
	b.t.Helper()
	layout := b.committed().Workbook().Sheets()[0].Layout
	if layout.FrozenRows != rows || layout.FrozenCols != columns {
		b.t.Fatalf("%d rows and %d columns are frozen, want %d and %d", layout.FrozenRows, layout.FrozenCols, rows, columns)
	}
}

func TestFreezeKeepsInViewWhatLiesBeforeACell(t *testing.T) {
	b := newBench(t, budget)
	for _, c := range []struct {
		at            string
		rows, columns int
	}{{"A2", 1, 0}, {"data!C2", 1, 2}, {"3:3", 2, 0}, {"B:B", 0, 1}, {"A1", 0, 0}} {
		b.calls("change_structure", `{"action":"freeze","range":"`+c.at+`"}`)
		b.isFrozen(c.rows, c.columns)
		b.reimported().isFrozen(c.rows, c.columns)
	}
}

func TestFreezeRefusesARangeThatWouldFreeThePanesByMistake(t *testing.T) {
	b := newBench(t, budget)
	b.calls("change_structure", `{"action":"freeze","range":"B2"}`)
	for _, headings := range []string{"1:1", "A:A", "A1:C1", "data"} {
		b.calls("change_structure", `{"action":"freeze","range":"`+headings+`"}`, "the first cell that scrolls")
	}
	b.calls("change_structure", `{"action":"freeze","range":"the top"}`, "bad_range")
	b.calls("change_structure", `{"action":"freeze"}`, `\"range\" is missing`)
	b.isFrozen(1, 1)
}

func TestFreezeWaitsForReviewKeepsTheLayoutAndCanBeUndone(t *testing.T) {
	b := newBench(t, budget)
	b.calls("format_range", `{"range":"A:A","width":30}`)
	b.AutoApply = false
	b.calls("change_structure", `{"action":"freeze","range":"A2"}`, `"pendingApproval":true`)
	b.isFrozen(0, 0)

	b.acceptAll()
	b.isFrozen(1, 0)
	columns := b.committed().Workbook().Sheets()[0].Layout.Cols
	if len(columns) != 1 || columns[0].Size != 30 {
		t.Errorf("the columns became %+v", columns)
	}

	b.undo()
	b.isFrozen(0, 0)
}
