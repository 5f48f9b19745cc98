package plane

import (
	"math/rand/v2"
	"slices"
	"testing"

	"cellroom/engine/internal/pack"
	"cellroom/engine/sheet"
)

func TestAPlaneAgreesWithAGridAndNeverChanges(t *testing.T) {
	const size = 8
	type grid [size][size]int
	dice := rand.New(rand.NewPCG(1, 1))
	area := func() sheet.Range {
		corner := func() sheet.Rect { return sheet.Addr{Row: dice.IntN(size), Col: dice.IntN(size)}.Rect() }
		return sheet.Range{Sheet: 1, Rect: corner().Union(corner())}
	}
	planes, grids := []Plane{{}}, []grid{{}}
	for range 300 {
		from := dice.IntN(len(planes))
		g, patches := grids[from], make([]Patch, 1+dice.IntN(3))
		for i := range patches {
			patches[i] = Patch{area(), dice.IntN(4)}
			for at := range patches[i].Range.Addrs() {
				g[at.Row][at.Col] = patches[i].Revision
			}
		}
		planes, grids = append(planes, planes[from].With(patches...)), append(grids, g)
	}
	for i, p := range planes {
		var w pack.Writer
		p.Pack(&w)
		var got grid
		for patch := range Unpack(pack.NewReader(w)).In(sheet.Range{Sheet: 1, Rect: sheet.Everything()}) {
			for at := range patch.Range.Addrs() {
				got[at.Row][at.Col] += patch.Revision
			}
		}
		r, highest := area(), 0
		for at := range r.Addrs() {
			highest = max(highest, grids[i][at.Row][at.Col])
		}
		if got != grids[i] || p.Max(r) != highest {
			t.Fatalf("plane %d is %v, want %v", i, got, grids[i])
		}
	}
}

func TestEqualNeighboursJoin(t *testing.T) {
	var p Plane
	for _, row := range []int{0, 2, 1} {
		p = p.With(Patch{sheet.Cell{Sheet: 1, Addr: sheet.Addr{Row: row}}.Range(), 5})
	}
	if got := slices.Collect(p.In(sheet.Range{Sheet: 1, Rect: sheet.Everything()})); len(got) != 1 {
		t.Errorf("got %v", got)
	}
}
