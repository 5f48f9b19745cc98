package structure

import (
	"slices"
	"strings"

	"cellroom/engine/sheet"
)

// kinds are those that a cell can be of. Of two that are equally common in a field, the earlier is the field's.
var kinds = [...]Kind{Date, Time, Percent, Number, Boolean, Text}

// field describes the cells of a column or a line, other than those in some rows, which are in order.
func (g *grid) field(r sheet.Rect, skipped []int) Field {
	var (
		counts [len(kinds)]int
		firsts [len(kinds)]sheet.Addr
		values categories
		i      int // the kind of the cell before, which most cells share
	)
	for at := range r.Addrs() {
		if len(skipped) > 0 && skipped[0] == at.Row {
			skipped = skipped[1:]
			continue
		}
		kind := g.kind(at.Row, at.Col)
		if kind == Empty {
			continue
		}
		if kind != kinds[i] {
			i = slices.Index(kinds[:], kind)
		}
		if counts[i] == 0 {
			firsts[i] = at
		}
		counts[i]++
		if kind == Text && !values.overflows() {
			values.add(g.sheet.Value(at).Text())
		}
	}
	most := slices.Index(counts[:], slices.Max(counts[:]))
	if counts[most] == 0 {
		return Field{Cells: g.rangeOf(r), Kind: Empty}
	}
	first := firsts[most]
	f := Field{
		Cells:        g.rangeOf(r),
		Kind:         kinds[most],
		NumberFormat: g.style(first.Row, first.Col).NumberFormat,
		Example:      g.text(first.Row, first.Col),
	}
	if f.Kind == Text && !values.overflows() {
		f.Categories = values.names
	}
	return f
}

// categories gathers the distinct values of a field. The zero value holds none.
type categories struct {
	names []string
	seen  map[string]bool // each spelling
}

func (c *categories) overflows() bool { return len(c.names) > MaxCategories }

func (c *categories) add(text string) {
	if c.seen[text] {
		return
	}
	if c.seen == nil {
		c.seen = map[string]bool{}
	}
	c.seen[text] = true
	name := oneLine(text)
	if !slices.ContainsFunc(c.names, func(known string) bool { return strings.EqualFold(known, name) }) {
		c.names = append(c.names, name)
	}
}
