package workbook

import (
	"cmp"
	"slices"
	"strings"

	"cellroom/engine/internal/calc"
	"cellroom/engine/internal/cells"
	"cellroom/engine/internal/formula"
	"cellroom/engine/internal/writes"
	"cellroom/engine/sheet"
)

// maxTotalDistance is how many rows or columns past a write its total is looked for.
const maxTotalDistance = 32

// aggregates are the functions that make a formula a total.
var aggregates = strings.Fields(`AGGREGATE AVERAGE AVERAGEA AVERAGEIF AVERAGEIFS COUNT COUNTA COUNTIF COUNTIFS MAX MAXIFS MEDIAN
	MIN MINIFS PRODUCT STDEV STDEV.P STDEV.S STDEVP SUBTOTAL SUM SUMIF SUMIFS SUMPRODUCT VAR VAR.P VAR.S VARP`)

func isAggregate(n formula.Node) bool {
	call, ok := n.(*formula.Call)
	return ok && slices.Contains(aggregates, call.Name)
}

// totalJoiner finds the totals that take in a write along one axis. Its comments speak of rows.
type totalJoiner struct {
	book  *cells.Book
	sheet *cells.Sheet
	write sheet.Write
	axis  sheet.Axis
	pool  *formula.Pool

	firstTotals map[int]int // by a list's last row, the first row of totals that has taken the write in
}

// joinedTotals returns the writes that stretch totals over the empty cells which w is about to fill between a list and its total.
func (e *Editor) joinedTotals(s *cells.Sheet, w sheet.Write, axis sheet.Axis) []sheet.Change {
	j := totalJoiner{book: e.book, sheet: s, write: w, axis: axis, pool: &e.pool, firstTotals: map[int]int{}}
	var (
		joined writes.Builder
		arrays []sheet.Change
	)
	for _, at := range j.totals() {
		c := s.Cell(at)
		content := contentOf(c)
		content.Formula = j.stretched(c.Formula, at)
		if content.Formula == c.Formula {
			continue
		}
		array, isArray := arrayWrite(s, at, c)
		if isArray {
			arrays = append(arrays, sheet.Fill(array.Range, content.Input(at)))
		} else {
			joined.Add(sheet.Cell{Sheet: s.ID, Addr: at}, content)
		}
	}
	return append(joined.Changes(), arrays...)
}

// totals returns the totals near the write, from the top down. A formula that is filled down is a running figure, and no total.
func (j totalJoiner) totals() []sheet.Addr {
	across := sheet.Everything()
	if j.axis == sheet.Cols {
		across = j.write.Range.Rect
	}
	first, last := j.axis.Of(j.write.Range.Rect)
	var (
		found []sheet.Addr
		plain *formula.Formula // copies of a formula come in runs
	)
	for at, f := range j.sheet.Formulas(j.axis.With(across, first+1, min(last+maxTotalDistance, j.axis.Length()-1))) {
		if f == plain || !holds(f, isAggregate) {
			plain = f
		} else if !j.write.Range.Contains(at) && !j.hasCopy(f, at, -1) && !j.hasCopy(f, at, 1) {
			found = append(found, at)
		}
	}
	slices.SortStableFunc(found, func(a, b sheet.Addr) int { return cmp.Compare(lineOf(j.axis, a), lineOf(j.axis, b)) })
	return found
}

// hasCopy reports whether a copy of f stands so many rows from a cell.
func (j totalJoiner) hasCopy(f *formula.Formula, at sheet.Addr, distance int) bool {
	line := lineOf(j.axis, at) + distance
	other := j.sheet.Formula(j.axis.With(at.Rect(), line, line).Corner())
	return other != nil && other.Key() == f.Key()
}

// area returns the cells of a reference to the write's own sheet.
func (j totalJoiner) area(ref formula.Ref, at sheet.Addr) (sheet.Rect, bool) {
	area, ok := ref.Rect(at)
	return area, ok && ref.Book == "" && ref.LastSheet == "" && (ref.Sheet == "" || strings.EqualFold(ref.Sheet, j.sheet.Name))
}

func (j totalJoiner) reads(f *formula.Formula, at sheet.Addr, cells sheet.Rect) bool {
	return slices.ContainsFunc(f.Refs(), func(ref formula.Ref) bool {
		area, ok := j.area(ref, at)
		return ok && area.Overlaps(cells)
	})
}

// stretched returns a total's formula with the written rows taken in, or f itself.
func (j totalJoiner) stretched(f *formula.Formula, at sheet.Addr) *formula.Formula {
	for _, ref := range f.Refs() {
		list, ok := j.area(ref, at)
		if !ok || ref.Shape != formula.ShapeArea {
			continue
		}
		end, grows := j.newEnd(list, f, at)
		if grows {
			return j.withEnd(f, at, list, end)
		}
	}
	return f
}

// newEnd returns the last row that the write adds to a list. Nothing else may stand between the list and its total,
// and the new rows must touch one of the two. A row that depends on the total would make it circular.
func (j totalJoiner) newEnd(list sheet.Rect, f *formula.Formula, total sheet.Addr) (int, bool) {
	start, end := j.axis.Of(list)
	limit := cmp.Or(j.firstTotals[end], lineOf(j.axis, total))
	gap := j.axis.With(list, end+1, limit-1)
	written, meets := gap.Intersect(j.write.Range.Rect)
	isCrosswise := start == end && list.Size() > 1 // one row that is added up across
	if !meets || isCrosswise || j.reads(f, total, gap) {
		return 0, false
	}
	for _, c := range j.sheet.ByColumn(gap) {
		if !c.IsEmpty() {
			return 0, false
		}
	}
	first, last := limit, end
	readsTotal := calc.DependsOn(j.book, sheet.Cell{Sheet: j.sheet.ID, Addr: total})
	for at := range written.Addrs() {
		content := writes.At(j.write, at, j.pool)
		if content == (writes.Content{}) {
			continue
		}
		if !j.isRecord(content, at, list) || content.Formula != nil && readsTotal(content.Formula, at) {
			return 0, false
		}
		first, last = min(first, lineOf(j.axis, at)), max(last, lineOf(j.axis, at))
	}
	if last == end || first > end+1 && last < limit-1 {
		return 0, false
	}
	j.firstTotals[end] = limit
	return last, true
}

// isRecord reports whether a new cell is more of a list, and no figure that is worked out from it.
// A new column is often a note or a ratio, so there only a number counts.
func (j totalJoiner) isRecord(c writes.Content, at sheet.Addr, list sheet.Rect) bool {
	if j.axis == sheet.Cols {
		return c.Formula == nil && c.Value.Kind() == sheet.KindNumber
	}
	if c.Formula == nil || j.hasCopy(c.Formula, at, list.Bottom-at.Row) {
		return true
	}
	return !j.reads(c.Formula, at, sheet.Cols.With(list, at.Col, at.Col))
}

// withEnd stretches every range of f that runs over the list's rows, so that those of a SUMIF stay the same size.
func (j totalJoiner) withEnd(f *formula.Formula, at sheet.Addr, list sheet.Rect, end int) *formula.Formula {
	first, last := j.axis.Of(list)
	refs := f.Refs()
	for i, ref := range refs {
		area, ok := j.area(ref, at)
		if !ok || ref.Shape != formula.ShapeArea || j.axis.With(area, first, last) != area {
			continue
		}
		edge := &refs[i].Bottom
		if j.axis == sheet.Cols {
			edge = &refs[i].Right
		}
		edge.N += end - last
	}
	return f.WithRefs(refs)
}
