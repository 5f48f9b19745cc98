package diff

import (
	"cellroom/engine/internal/cells"
	"cellroom/engine/internal/formula"
	"cellroom/engine/internal/writes"
	"cellroom/engine/sheet"
)

// Extent says how much of a sheet has changed.
type Extent struct {
	Filled   int // the inputs that it had
	Replaced int // those of them that are no longer where they were
	Moved    int // those of them that seem to stand elsewhere
}

// Measure compares two versions of a sheet. A file does not record that rows were inserted or sorted,
// so that is told by inputs which left one cell and turn up in another.
func Measure(base, theirs *cells.Sheet) (e Extent) {
	left, arrived := map[input]int{}, map[input]int{}
	for at := range either(theirs, base) {
		was, now := inputAt(base, at), inputAt(theirs, at)
		if was != (input{}) {
			e.Filled++
		}
		if was != now {
			left[was]++
			arrived[now]++
		}
	}
	delete(left, input{})
	for in, n := range left {
		e.Replaced, e.Moved = e.Replaced+n, e.Moved+min(n, arrived[in])
	}
	return e
}

// Shifted reports whether more inputs have moved than chance would explain.
func (e Extent) Shifted() bool {
	const beyondChance = 4
	return e.Moved >= beyondChance || e.Moved > 0 && 2*e.Moved >= e.Replaced
}

// Reverts reports whether undo, the write that takes an edit back, does to some cell what they have done.
func Reverts(undo []sheet.Change, on sheet.ID, base, theirs *cells.Sheet) bool {
	var pool formula.Pool
	before := cells.NewSheet(cells.Header{})
	var edited []sheet.Rect
	for _, change := range undo {
		w, ok := change.(sheet.Write)
		if !ok || w.Range.Sheet != on {
			continue
		}
		if edited = append(edited, w.Range.Rect); !writes.IsClear(w) {
			for at, content := range writes.Each(w, &pool) {
				before.Set(at, cells.Cell{Value: content.Value, Formula: content.Formula})
			}
		}
	}
	for _, area := range edited {
		for _, s := range []*cells.Sheet{base, theirs} {
			for at := range s.ByColumn(area) {
				if now := inputAt(theirs, at); now != inputAt(base, at) && now == inputAt(before, at) {
					return true
				}
			}
		}
	}
	return false
}
