package follow

import (
	"cmp"
	"slices"

	"cellroom/engine/internal/plane"
)

// Plane returns p with each revision gone where its cell goes.
func (s *Step) Plane(p plane.Plane) plane.Plane {
	var wiped, carried []plane.Patch
	for i, area := range Area(s.change) {
		wiped = append(wiped, plane.Patch{Range: area})
		if i > 0 { // only the first area's cells survive
			continue
		}
		for patch := range p.In(area) {
			for _, r := range s.carry(patch.Range.Rect) {
				carried = append(carried, plane.Patch{Range: r, Revision: patch.Revision})
			}
		}
	}
	// In this order each patch lands near the end of its column, which keeps a large sort from being quadratic.
	slices.SortFunc(carried, func(a, b plane.Patch) int { return cmp.Compare(a.Range.Top, b.Range.Top) })
	return p.With(append(wiped, carried...)...)
}
