package calc

import (
	"slices"

	"github.com/tidwall/rtree"

	"cellroom/engine/internal/cells"
	"cellroom/engine/internal/formula"
	"cellroom/engine/sheet"
)

// index finds the formulas that read a range. It holds one entry for each reference of each group,
// so a column of a million copies costs a few thousand. Its trees are copied on write.
type index struct {
	short, tall *rtree.RTreeGN[int, reader] // by the cells that they read
	groups      *rtree.RTreeGN[int, *group] // by their own cells
	volatile    *rtree.RTreeGN[int, *group]
}

// group is the cells of one block that hold the same formula.
type group struct {
	home    region // from the first of them to the last
	rows    [cells.BlockRows / 64]uint64
	formula *formula.Formula
	program *program
}

type reader struct {
	*group
	reach *reach
}

// corners lays the sheets side by side in one plane.
func (r region) corners() (low, high [2]int) {
	x := r.sheet * sheet.MaxCols
	return [2]int{x + max(r.Left, 0), r.Top}, [2]int{x + min(r.Right, sheet.MaxCols-1), r.Bottom}
}

func newIndex(e *Engine) *index {
	x := &index{
		new(rtree.RTreeGN[int, reader]), new(rtree.RTreeGN[int, reader]),
		new(rtree.RTreeGN[int, *group]), new(rtree.RTreeGN[int, *group]),
	}
	for i, s := range e.book.Sheets {
		for block := range s.Blocks(sheet.Everything()) {
			x.updateBlock(e, region{i, block})
		}
	}
	return x
}

func (x *index) fork() *index {
	return &index{x.short.Copy(), x.tall.Copy(), x.groups.Copy(), x.volatile.Copy()}
}

// update takes in the formulas that now stand in the changed regions.
func (x *index) update(e *Engine, changed []region) {
	done := map[region]bool{}
	for _, r := range changed {
		blocks := slices.Collect(e.book.Sheets[r.sheet].Blocks(r.Rect))
		for _, g := range search(x.groups, r) { // its block may be gone
			top := g.home.Top - g.home.Top%cells.BlockRows
			blocks = append(blocks, sheet.Rect{Top: top, Left: g.home.Left, Bottom: top + cells.BlockRows - 1, Right: g.home.Left})
		}
		for _, area := range blocks {
			if block := (region{r.sheet, area}); !done[block] {
				done[block] = true
				x.updateBlock(e, block)
			}
		}
	}
}

func (x *index) updateBlock(e *Engine, block region) {
	groups := groupsIn(e.book.Sheets[block.sheet], block)
	for _, old := range search(x.groups, block) {
		if g := groups[old.formula]; g != nil && g.rows == old.rows {
			delete(groups, old.formula)
		} else {
			x.edit(old, (*rtree.RTreeGN[int, *group]).Delete, (*rtree.RTreeGN[int, reader]).Delete)
		}
	}
	for f, g := range groups {
		g.program = e.programs.of(e.book, f, block.sheet)
		x.edit(g, (*rtree.RTreeGN[int, *group]).Insert, (*rtree.RTreeGN[int, reader]).Insert)
	}
}

func groupsIn(s *cells.Sheet, block region) map[*formula.Formula]*group {
	groups := map[*formula.Formula]*group{}
	g := &group{}
	for at, f := range s.Formulas(block.Rect) {
		if f != g.formula {
			if g = groups[f]; g == nil {
				g = &group{home: region{block.sheet, at.Rect()}, formula: f}
				groups[f] = g
			}
		}
		g.home.Bottom = at.Row
		g.rows[at.Row%cells.BlockRows>>6] |= 1 << (at.Row & 63)
	}
	return groups
}

type treeEdit[T comparable] func(tree *rtree.RTreeGN[int, T], low, high [2]int, item T)

// edit inserts or deletes all of a group's entries.
func (x *index) edit(g *group, editGroup treeEdit[*group], editReader treeEdit[reader]) {
	low, high := g.home.corners()
	editGroup(x.groups, low, high, g)
	if g.program.volatile {
		editGroup(x.volatile, low, high, g)
	}
	for i := range g.program.reaches {
		r, tree := reader{g, &g.program.reaches[i]}, x.short
		if r.reach.isTall() {
			tree = x.tall
		}
		if low, high := r.reach.from(g.home.Rect).corners(); low[0] <= high[0] {
			editReader(tree, low, high, r)
		}
	}
}

func search[T *group | sheet.Rect](tree *rtree.RTreeGN[int, T], r region) []T {
	var found []T
	low, high := r.corners()
	tree.Search(low, high, func(_, _ [2]int, item T) bool {
		found = append(found, item)
		return true
	})
	return found
}

// eachReader visits the formulas that read a cell of r, as a group and the rows of it that do.
func eachReader(tree *rtree.RTreeGN[int, reader], r region, visit func(g *group, top, bottom int)) {
	low, high := r.corners()
	tree.Search(low, high, func(_, _ [2]int, found reader) bool {
		top, bottom := found.reach.rows.readers(r.Top, r.Bottom)
		visit(found.group, max(top, found.home.Top), min(bottom, found.home.Bottom))
		return true
	})
}

// word returns which of 64 rows, in a word as a cellSet counts them, belong to g and lie from top to bottom.
func (g *group) word(word, top, bottom int) uint64 {
	return g.rows[word%len(g.rows)] & rowsOf(word, top, bottom)
}

// addTo adds those of g's cells that lie from top to bottom to a set.
func (g *group) addTo(set *cellSet, top, bottom int) {
	for word := top >> 6; word <= bottom>>6 && top <= bottom; word++ {
		set.addWord(g.home.sheet, g.home.Left, word, g.word(word, top, bottom))
	}
}
