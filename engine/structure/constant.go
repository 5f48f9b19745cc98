package structure

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"cellroom/engine/sheet"
)

// maxSettings is the most rows of a list whose figures are constants.
const maxSettings = 40

var settingsWords = regexp.MustCompile(`(?i)\b(settings?|assumptions?|parameters?|inputs?|constants?|variables?|drivers?|config\w*)\b|^value$`)

// constants returns a sheet's constants in reading order. A cell with both a label and a defined name goes by its label.
func (g *grid) constants(found Book) []Constant {
	constants := g.looseConstants()
	for i, t := range found.Tables {
		isJoined := slices.ContainsFunc(found.Joins, func(j Join) bool { return j.To == i || j.From == i })
		if t.Body.Sheet == g.sheet.ID && !isJoined {
			constants = append(constants, g.settings(t)...)
		}
	}
	constants = append(constants, g.namedConstants()...)
	slices.SortStableFunc(constants, func(a, b Constant) int { return compareAddrs(a.Cell.Addr, b.Cell.Addr) })
	return slices.CompactFunc(constants, func(a, b Constant) bool { return a.Cell == b.Cell })
}

func compareAddrs(a, b sheet.Addr) int { return cmp.Or(a.Row-b.Row, a.Col-b.Col) }

// isLoose reports whether a cell holds a value that is in no table.
func (g *grid) isLoose(row, col int) bool {
	_, found := slices.BinarySearchFunc(g.loose, sheet.Addr{Row: row, Col: col}, compareAddrs)
	return found
}

// looseConstants returns the lone numbers outside tables that have a label to their left, or else above.
func (g *grid) looseConstants() []Constant {
	const maxReach = 4
	var constants []Constant
	for _, at := range g.loose {
		if !g.isNumber(at.Row, at.Col) || g.isNumber(at.Row, at.Col+1) && g.isLoose(at.Row, at.Col+1) {
			continue
		}
		label := sheet.Addr{Row: at.Row, Col: at.Col - 1}
		for label.Col > at.Col-maxReach && !g.isFilled(label.Row, label.Col) {
			label.Col--
		}
		if !g.isLoose(label.Row, label.Col) {
			label = sheet.Addr{Row: at.Row - 1, Col: at.Col}
		}
		if g.isLoose(label.Row, label.Col) && g.isLabelled(label.Row, label.Col) {
			constants = append(constants, g.constant(label, at))
		}
	}
	return constants
}

func (g *grid) constant(label, at sheet.Addr) Constant {
	text := g.text(label.Row, label.Col)
	return Constant{Name: cmp.Or(strings.TrimRight(text, ":= "), text), Cell: g.cell(at.Row, at.Col)}
}

// settings returns the figures of a short list of labels and values, if they are no records of one kind: it has no
// header, says that it holds settings, or mixes kinds of figure.
func (g *grid) settings(t Table) []Constant {
	if t.IsModel() || t.Body.Rows() > maxSettings || len(t.Columns) < 2 || t.Columns[0].Kind != Text {
		return nil
	}
	isFigures := func(f Field) bool { return f.Kind != Text && f.Kind != Empty }
	if slices.ContainsFunc(t.Columns[2:], isFigures) {
		return nil
	}
	var constants []Constant
	held := map[Kind]bool{}
	labels := map[string]bool{}
	for row := t.Body.Top; row <= t.Body.Bottom; row++ {
		label, at := sheet.Addr{Row: row, Col: t.Body.Left}, sheet.Addr{Row: row, Col: t.Body.Left + 1}
		if g.isLabelled(row, label.Col) && g.isNumber(row, at.Col) {
			constants = append(constants, g.constant(label, at))
			held[g.kind(row, at.Col)] = true
			labels[g.text(row, label.Col)] = true
		}
	}
	saysSo := slices.ContainsFunc([]string{t.Name, g.sheet.Name, t.Columns[0].Name, t.Columns[1].Name}, settingsWords.MatchString)
	if len(labels) == len(constants) && (t.Header == sheet.Range{} || saysSo || len(held) > 1) {
		return constants
	}
	return nil
}

// namedConstants returns the numbers on a sheet that have a defined name to themselves.
func (g *grid) namedConstants() []Constant {
	var constants []Constant
	for _, name := range g.book.Names() {
		if name.Hidden || !strings.Contains(name.Formula, "!") {
			continue
		}
		r, err := g.book.Range(name.Formula)
		if err == nil && r.Sheet == g.sheet.ID && r.Size() == 1 && g.isNumber(r.Top, r.Left) {
			constants = append(constants, Constant{Name: name.Name, Cell: g.cell(r.Top, r.Left)})
		}
	}
	return constants
}
