// Package plane maps the cells of a workbook to revisions, at a cost that follows the rectangles set and not their size.
package plane

import (
	"iter"
	"maps"
	"slices"
	"sort"

	"cellroom/engine/sheet"
)

// Plane gives every cell a revision, at first 0. It is immutable, and the zero Plane is ready for use.
type Plane struct {
	sheets map[sheet.ID][]span[rows] // spans of columns
}

// rows are the spans of rows within one span of columns.
type rows = []span[int]

// A span is a run of rows or columns that have the same value. Spans are kept in order, and gaps have none.
type span[T any] struct {
	first, last int
	value       T
}

// Patch is a range whose cells have one revision.
type Patch struct {
	Range    sheet.Range
	Revision int
}

// With returns p with the patches laid over it, in order.
func (p Plane) With(patches ...Patch) Plane {
	if len(patches) == 0 {
		return p
	}
	next := Plane{maps.Clone(p.sheets)}
	if next.sheets == nil {
		next.sheets = map[sheet.ID][]span[rows]{}
	}
	// Each slice is copied before its first change only, so many patches cost no more copying than one.
	ownSheets, ownRows := map[sheet.ID]bool{}, map[*span[int]]bool{}
	for _, patch := range patches {
		r := patch.Range
		columns := next.sheets[r.Sheet]
		if !ownSheets[r.Sheet] {
			ownSheets[r.Sheet] = true
			if columns = slices.Clone(columns); columns == nil {
				columns = []span[rows]{{first: 0, last: sheet.MaxCols - 1}}
			}
		}
		columns = splitAt(splitAt(columns, r.Left), r.Right+1)
		for i := find(columns, r.Left); i < len(columns) && columns[i].first <= r.Right; i++ {
			spans := columns[i].value
			if len(spans) == 0 || !ownRows[&spans[0]] {
				spans = append(make(rows, 0, len(spans)+2), spans...)
			}
			if spans = set(spans, span[int]{r.Top, r.Bottom, patch.Revision}); len(spans) > 0 {
				ownRows[&spans[0]] = true
			}
			columns[i].value = spans
		}
		next.sheets[r.Sheet] = columns
	}
	return next
}

// splitAt makes col the first column of a span. The two halves do not share their rows.
func splitAt(columns []span[rows], col int) []span[rows] {
	i := find(columns, col)
	if i == len(columns) || columns[i].first == col {
		return columns
	}
	right := span[rows]{col, columns[i].last, slices.Clone(columns[i].value)}
	columns[i].last = col - 1
	return slices.Insert(columns, i+1, right)
}

// set lays s over spans, in place, and joins it to equal neighbours.
func set(spans rows, s span[int]) rows {
	from := find(spans, s.first-1)
	to := from + sort.Search(len(spans)-from, func(i int) bool { return spans[from+i].first > s.last+1 })
	var before, after rows
	if from < to {
		if head := spans[from]; head.first < s.first && head.value == s.value {
			s.first = head.first
		} else if head.first < s.first {
			before = rows{{head.first, s.first - 1, head.value}}
		}
		if tail := spans[to-1]; tail.last > s.last && tail.value == s.value {
			s.last = tail.last
		} else if tail.last > s.last {
			after = rows{{s.last + 1, tail.last, tail.value}}
		}
	}
	if s.value != 0 {
		before = append(before, s)
	}
	return slices.Replace(spans, from, to, append(before, after...)...)
}

// find returns the index of the first span that ends at or after n.
func find[T any](spans []span[T], n int) int {
	return sort.Search(len(spans), func(i int) bool { return spans[i].last >= n })
}

// In yields the parts of r whose revision is not 0, left to right and then top to bottom.
func (p Plane) In(r sheet.Range) iter.Seq[Patch] {
	return func(yield func(Patch) bool) {
		columns := p.sheets[r.Sheet]
		for _, c := range columns[find(columns, r.Left):] {
			if c.first > r.Right {
				return
			}
			for _, s := range c.value[find(c.value, r.Top):] {
				part, ok := r.Intersect(sheet.Rect{Top: s.first, Left: c.first, Bottom: s.last, Right: c.last})
				if !ok {
					break
				}
				if !yield(Patch{sheet.Range{Sheet: r.Sheet, Rect: part}, s.value}) {
					return
				}
			}
		}
	}
}

// Max returns the highest revision in r.
func (p Plane) Max(r sheet.Range) int {
	highest := 0
	for patch := range p.In(r) {
		highest = max(highest, patch.Revision)
	}
	return highest
}
