package cells

import (
	"testing"

	"cellroom/engine/sheet"
)

func numberCell(n float64) Cell { return Cell{Value: sheet.Number(n)} }

func TestAWriteToOneForkLeavesTheOtherAsItWas(t *testing.T) {
	s, at := NewSheet(Header{}), sheet.Addr{Row: 300, Col: 2}
	s.Set(at, numberCell(1))
	fork := s.Fork()
	s.Set(at, numberCell(2))
	fork.SetResult(sheet.Addr{Row: 301, Col: 2}, sheet.Text("x"), Spilled)
	if fork.Value(at) != sheet.Number(1) || s.Value(at) != sheet.Number(2) || s.Cell(sheet.Addr{Row: 301, Col: 2}) != (Cell{}) {
		t.Error("a write was seen by the other fork")
	}
}

func TestVersionChangesOnlyWithItsColumns(t *testing.T) {
	s := NewSheet(Header{})
	s.Set(sheet.Addr{}, numberCell(1))
	if _, frozen := s.Version(0, 0); frozen {
		t.Error("a column that may be written in place has a version")
	}
	fork := s.Fork()
	fork.Set(sheet.Addr{Col: 1}, numberCell(2))
	fork.Freeze()
	for right, want := range []bool{true, false} {
		before, _ := s.Version(0, right)
		if after, frozen := fork.Version(0, right); !frozen || (before == after) != want {
			t.Errorf("up to column %d: %d, then %d", right, before, after)
		}
	}
}
