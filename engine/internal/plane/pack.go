package plane

import (
	"maps"
	"math"
	"slices"

	"cellroom/engine/internal/pack"
	"cellroom/engine/sheet"
)

// Pack appends p to w.
func (p Plane) Pack(w *pack.Writer) {
	w.Uint(len(p.sheets))
	for _, id := range slices.Sorted(maps.Keys(p.sheets)) {
		w.Uint(int(id))
		packSpans(w, p.sheets[id], func(r rows) { packSpans(w, r, w.Uint) })
	}
}

// Unpack reads what Pack wrote.
func Unpack(r *pack.Reader) Plane {
	p := Plane{map[sheet.ID][]span[rows]{}}
	revision := func() int { return r.Uint(math.MaxInt) }
	for range r.Count() {
		id := sheet.ID(r.Uint(math.MaxInt32))
		p.sheets[id] = unpackSpans(r, func() rows { return unpackSpans(r, revision) })
	}
	return p
}

func packSpans[T any](w *pack.Writer, spans []span[T], value func(T)) {
	w.Uint(len(spans))
	next := 0
	for _, s := range spans {
		w.Uint(s.first - next)
		w.Uint(s.last - s.first)
		value(s.value)
		next = s.last + 1
	}
}

func unpackSpans[T any](r *pack.Reader, value func() T) []span[T] {
	spans, next := make([]span[T], r.Count()), 0
	for i := range spans {
		first := next + r.Uint(sheet.MaxRows)
		spans[i] = span[T]{first, first + r.Uint(sheet.MaxRows), value()}
		next = spans[i].last + 1
	}
	return spans
}
