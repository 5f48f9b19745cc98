package calc

import (
	"cmp"
	"slices"
	"sync"

	"github.com/tidwall/rtree"

	"cellroom/engine/sheet"
)

// arrays is an index of one sheet's Header.Arrays. A pass works on a copy, and leaves that for the next.
type arrays struct {
	mutex   sync.Mutex // copying a tree writes to it
	areas   *rtree.RTreeGN[int, sheet.Rect]
	source  []sheet.Rect
	changed bool // since it was last the same as source
}

// mirrors reports whether a was made from this very slice. Those who edit Header.Arrays replace it.
func (a *arrays) mirrors(source []sheet.Rect) bool {
	return a != nil && len(a.source) == len(source) && (len(source) == 0 || &a.source[0] == &source[0])
}

func (p *pass) arraysOf(i int) *arrays {
	if p.working[i] == nil {
		p.working[i] = p.copyArrays(i)
	}
	return p.working[i]
}

func (p *pass) copyArrays(i int) *arrays {
	s := p.book.Sheets[i]
	if kept := p.arrays[i]; kept.mirrors(s.Arrays) {
		kept.mutex.Lock()
		defer kept.mutex.Unlock()
		return &arrays{areas: kept.areas.Copy(), source: s.Arrays}
	}
	a := &arrays{areas: new(rtree.RTreeGN[int, sheet.Rect]), source: s.Arrays}
	for _, area := range s.Arrays {
		if old, found := a.find(area.Corner()); found { // a new fixed array over an old one
			p.dropArray(a, region{i, old})
		}
		a.add(area)
	}
	return a
}

func (a *arrays) add(area sheet.Rect) {
	low, high := region{0, area}.corners()
	a.areas.Insert(low, high, area)
}

func (a *arrays) remove(area sheet.Rect) {
	low, high := region{0, area}.corners()
	a.areas.Delete(low, high, area)
	a.changed = true
}

func (a *arrays) meeting(area sheet.Rect) []sheet.Rect {
	if a.areas.Len() == 0 {
		return nil
	}
	return search(a.areas, region{0, area})
}

// find returns the area that starts in a cell, or else the cell itself and false.
func (a *arrays) find(corner sheet.Addr) (sheet.Rect, bool) {
	for _, area := range a.meeting(corner.Rect()) {
		if area.Corner() == corner {
			return area, true
		}
	}
	return corner.Rect(), false
}

// spillOf returns the area that the formula in a cell fills.
func (p *pass) spillOf(at place) sheet.Rect {
	area, _ := p.arraysOf(at.sheet).find(at.Addr)
	return area
}

// dropDeadArrays clears the areas in r whose formula has been overwritten by something that fills none.
func (p *pass) dropDeadArrays(r region) {
	a := p.arraysOf(r.sheet)
	for _, area := range a.meeting(r.Rect) {
		f := p.formulaAt(place{r.sheet, area.Corner()})
		if f == nil || f.Mode() == sheet.Legacy {
			p.dropArray(a, region{r.sheet, area})
		}
	}
}

func (p *pass) dropArray(a *arrays, r region) {
	a.remove(r.Rect)
	p.vacate(r)
	p.queue, p.edited = append(p.queue, r), append(p.edited, r)
}

// saveArrays brings each sheet's Header.Arrays up to date.
func (p *pass) saveArrays() {
	kept := slices.Clone(p.arrays)
	for i, a := range p.working {
		if a == nil {
			continue
		}
		if a.changed {
			a.source, a.changed = a.meeting(sheet.Everything()), false
			slices.SortFunc(a.source, func(a, b sheet.Rect) int { return cmp.Or(a.Top-b.Top, a.Left-b.Left) })
			p.book.Sheets[i].Arrays = a.source
		}
		kept[i], p.working[i] = a, nil
	}
	p.arrays = kept
}
