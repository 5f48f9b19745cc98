package clipboard

import (
	"cmp"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"cellroom/engine/sheet"
)

// HTML returns the table with its looks, and with each number in full where Excel and LibreOffice read it.
func (t Table) HTML() string {
	merges, covered := map[sheet.Addr]sheet.Rect{}, map[sheet.Addr]bool{}
	for _, merge := range t.Merges {
		for at := range merge.Addrs() {
			covered[at] = at != merge.Corner()
		}
		merges[merge.Corner()] = merge
	}
	var out strings.Builder
	out.WriteString(`<table data-cellroom xmlns:x="urn:schemas-microsoft-com:office:excel" style="border-collapse:collapse">`)
	for i, row := range t.Rows {
		out.WriteString("<tr>")
		for j, cell := range row {
			at := sheet.Addr{Row: i, Col: j}
			if covered[at] {
				continue
			}
			out.WriteString("<td")
			if merge, ok := merges[at]; ok {
				fmt.Fprintf(&out, ` rowspan="%d" colspan="%d"`, merge.Rows(), merge.Cols())
			}
			if cell.Value.Kind() == sheet.KindNumber {
				fmt.Fprintf(&out, ` align="right" x:num="%[1]s" sdval="%[1]s"`, strconv.FormatFloat(cell.Value.Number(), 'f', -1, 64))
			}
			text := strings.ReplaceAll(html.EscapeString(cell.Text), "\n", `<br style="mso-data-placement:same-cell">`)
			fmt.Fprintf(&out, ` style="%s">%s</td>`, html.EscapeString(writeStyle(cell.Style)), text)
		}
		out.WriteString("</tr>")
	}
	return out.String() + "</table>"
}

// ReadHTML reads a copy that consists of one table. Of the markup, only the cells' text and looks are kept.
func ReadHTML(source string) (t Table, ok bool) {
	root, err := html.Parse(strings.NewReader(source))
	if err != nil {
		return t, false
	}
	var table *html.Node
	for n := range root.Descendants() {
		if n.DataAtom == atom.Table {
			table = n
			break
		}
	}
	if table == nil {
		return t, false
	}
	r := newTableReader(stylesIn(root))
	table.Parent.RemoveChild(table)
	if textOf(root, false) != "" {
		return t, false
	}
	for section := range table.ChildNodes() {
		for row := range section.ChildNodes() {
			if row.DataAtom == atom.Tr && !r.readRow(row) {
				return t, false
			}
		}
	}
	return r.table(), r.Cols() > 0
}

func stylesIn(root *html.Node) string {
	var styles strings.Builder
	for n := range root.Descendants() {
		if n.DataAtom == atom.Style && n.FirstChild != nil {
			styles.WriteString(n.FirstChild.Data)
		}
	}
	return styles.String()
}

type tableReader struct {
	Table
	rules map[string]declarations
	taken map[sheet.Addr]bool // by the cells that span others
}

func newTableReader(styles string) *tableReader {
	r := &tableReader{rules: readRules(styles), taken: map[sheet.Addr]bool{}}
	r.DecimalComma = r.rules["table"]["mso-displayed-decimal-separator"] == ","
	return r
}

// table returns what has been read, with no merge reaching past its last row.
func (r *tableReader) table() Table {
	for i := range r.Merges {
		r.Merges[i].Bottom = min(r.Merges[i].Bottom, len(r.Rows)-1)
	}
	return r.Table
}

// readRow returns false if the row's spans would make the table too large.
func (r *tableReader) readRow(row *html.Node) bool {
	var cells []Cell
	for n := range row.ChildNodes() {
		if n.DataAtom != atom.Td && n.DataAtom != atom.Th {
			continue
		}
		for r.taken[sheet.Addr{Row: len(r.Rows), Col: len(cells)}] {
			cells = append(cells, Cell{})
		}
		looks := r.looksOf(n)
		span := func(name string) int {
			count, _ := strconv.Atoi(attribute(n, name))
			return min(max(count, 1), sheet.MaxCols)
		}
		area := sheet.Rect{Top: len(r.Rows), Left: len(cells), Bottom: len(r.Rows) + span("rowspan") - 1, Right: len(cells) + span("colspan") - 1}
		if len(r.taken)+area.Size() > MaxCells {
			return false
		}
		cells = append(append(cells, readCell(n, looks)), make([]Cell, area.Cols()-1)...)
		if area.Size() == 1 {
			continue
		}
		for at := range area.Addrs() {
			r.taken[at] = true
		}
		if !strings.Contains(looks["mso-ignore"], "colspan") { // which is how Excel shows text that overflows
			r.Merges = append(r.Merges, area)
		}
	}
	r.Rows = append(r.Rows, cells)
	return true
}

// looksOf gathers what the style sheet, old attributes and tags, and the cell's own style say of it.
func (r *tableReader) looksOf(cell *html.Node) declarations {
	looks := declarations{}
	maps.Copy(looks, r.rules["td"])
	if cell.DataAtom == atom.Th {
		looks["font-weight"] = "bold"
	}
	looks["background"] = cmp.Or(attribute(cell, "bgcolor"), looks["background"])
	for class := range strings.FieldsSeq(attribute(cell, "class")) {
		maps.Copy(looks, r.rules["."+class])
	}
	maps.Copy(looks, readDeclarations(attribute(cell, "style")))
	if parts := strings.SplitN(attribute(cell, "sdnum"), ";", 3); len(parts) == 3 { // LibreOffice's: two languages, then the code
		looks[numberFormat] = parts[2]
	}
	for n := cell.FirstChild; n != nil && n.NextSibling == nil; n = n.FirstChild {
		switch n.DataAtom {
		case atom.B, atom.Strong:
			looks["font-weight"] = "bold"
		case atom.I, atom.Em:
			looks["font-style"] = "italic"
		case atom.Font:
			looks["color"] = cmp.Or(attribute(n, "color"), looks["color"])
		}
	}
	return looks
}

func readCell(n *html.Node, looks declarations) Cell {
	cell := Cell{Text: textOf(n, strings.HasPrefix(looks["white-space"], "pre")), Style: looks.style()}
	if exact := cmp.Or(attribute(n, "x:num"), attribute(n, "sdval")); plainNumber.MatchString(exact) && cell.Text != "TRUE" && cell.Text != "FALSE" {
		if number, err := strconv.ParseFloat(exact, 64); err == nil {
			cell.Value = sheet.Number(number)
		}
	}
	if slices.ContainsFunc(n.Attr, func(a html.Attribute) bool { return a.Key == "x:str" }) && cell.Text != "" {
		cell.Value = sheet.Text(cell.Text)
	}
	return cell
}

func attribute(n *html.Node, name string) string {
	for _, a := range n.Attr {
		if a.Key == name {
			return a.Val
		}
	}
	return ""
}

var (
	plainNumber = regexp.MustCompile(`^-?[\d.]+([eE][-+]?\d+)?$`)
	whiteSpace  = regexp.MustCompile(`[ \t\r\n]+`)
	aroundBreak = regexp.MustCompile(` *\n *`)
)

// textOf returns the text that a browser would show. Unless it is verbatim, runs of white space count as one.
func textOf(parent *html.Node, verbatim bool) string {
	var out strings.Builder
	for n := range parent.Descendants() {
		switch {
		case n.DataAtom == atom.Br || (n.DataAtom == atom.P || n.DataAtom == atom.Div) && out.Len() > 0:
			out.WriteByte('\n')
		case n.Type != html.TextNode || n.Parent.DataAtom == atom.Script || n.Parent.DataAtom == atom.Style || n.Parent.DataAtom == atom.Title:
		case verbatim:
			out.WriteString(n.Data)
		default:
			out.WriteString(whiteSpace.ReplaceAllString(n.Data, " "))
		}
	}
	text := out.String()
	if !verbatim {
		text = strings.Trim(aroundBreak.ReplaceAllString(text, "\n"), " \n")
	}
	if strings.TrimSpace(text) == "" { // Excel fills an empty cell that has a look with a space
		return ""
	}
	return strings.ReplaceAll(text, "\u00a0", " ")
}
