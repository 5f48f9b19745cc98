package clipboard

import (
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"cellroom/engine/sheet"
)

// ReadPage reads a whole web page as Excel lays it out: its tables one under another, and each line of text
// around them in a row of its own. Styles is CSS that the page links to. It returns false if no table has a cell.
func ReadPage(source, styles string) (t Table, ok bool, err error) {
	root, err := html.Parse(strings.NewReader(source))
	if err != nil {
		return t, false, sheet.Refuse("damaged_file", "The web page cannot be read: %v.", err)
	}
	r := pageReader{tableReader: newTableReader(styles + stylesIn(root))}
	r.read(root)
	r.endLine()
	if r.tooLarge {
		return t, false, sheet.Refuse("over_limit", "The page's merged cells pass the limit of 2 million. Export it as CSV instead.")
	}
	return r.table(), r.hasCells, nil
}

type pageReader struct {
	*tableReader
	line     strings.Builder // text outside any row
	hasCells bool
	tooLarge bool
}

func (r *pageReader) read(n *html.Node) {
	switch {
	case r.tooLarge, n.DataAtom == atom.Head, n.DataAtom == atom.Script, n.DataAtom == atom.Style:
		return
	case n.Type == html.TextNode:
		r.line.WriteString(n.Data)
		return
	case n.DataAtom == atom.Tr && !holdsAList(n):
		r.endLine()
		r.tooLarge = !r.readRow(n)
		r.hasCells = true
		return
	}
	if endsLine[n.DataAtom] {
		r.endLine()
		defer r.endLine()
	}
	for child := range n.ChildNodes() {
		r.read(child)
	}
}

var endsLine = map[atom.Atom]bool{
	atom.Br: true, atom.P: true, atom.Div: true, atom.Li: true, atom.Caption: true, atom.Td: true, atom.Th: true,
	atom.H1: true, atom.H2: true, atom.H3: true, atom.H4: true, atom.H5: true, atom.H6: true,
}

func (r *pageReader) endLine() {
	text := strings.Join(strings.Fields(r.line.String()), " ")
	r.line.Reset()
	if text != "" {
		r.Rows = append(r.Rows, []Cell{{Text: text}})
	}
}

// holdsAList reports whether a row only lays out the page, around a table of more than one cell.
func holdsAList(row *html.Node) bool {
	for cell := range row.ChildNodes() {
		inner := 0
		for n := range cell.Descendants() {
			if n.DataAtom == atom.Td || n.DataAtom == atom.Th {
				inner++
			}
			if inner > 1 {
				return true
			}
		}
	}
	return false
}
