package xlsx

import (
	"slices"
	"strings"

	"cellroom/engine/internal/cells"
	"cellroom/engine/internal/formula"
	"cellroom/engine/sheet"
)

// patchTables keeps each table's column names equal to its header cells, since Excel repairs a file in which they differ.
func (e *export) patchTables(part string, s *cells.Sheet, edited map[sheet.Addr]bool) error {
	roots, err := tableParts(e.archive, part)
	for _, root := range roots {
		table, ok := readTable(root)
		for i, column := range root.child("tableColumns").all("tableColumn") {
			at := sheet.Addr{Row: table.Area.Top, Col: table.Area.Left + i}
			if !ok || !edited[at] || s.Value(at) == sheet.Text(table.Columns[i]) {
				continue
			}
			if err := e.checkHeader(s, table, at); err != nil {
				return err
			}
			column.set("name", escapeCodes(s.Value(at).Text()))
		}
	}
	return err
}

// checkHeader refuses a header that Excel would not have let anyone type, or whose old name is still needed.
func (e *export) checkHeader(s *cells.Sheet, table sheet.Table, at sheet.Addr) error {
	c, old := s.Cell(at), table.Columns[at.Col-table.Area.Left]
	refuse := func(problem string) error {
		return sheet.Refuse("table_header", "%s!%s heads a column of the table %s, %s. Type %q there again, and save.", s.Name, at, table.Name, problem, old)
	}
	if c.Formula != nil || c.Value.Text() == "" {
		return refuse("so Excel needs plain text in it")
	}
	for col := table.Area.Left; col <= table.Area.Right; col++ {
		if col != at.Col && strings.EqualFold(s.Value(sheet.Addr{Row: at.Row, Col: col}).Text(), c.Value.Text()) {
			return refuse("which has another column of that name")
		}
	}
	if e.mentions(old + "]") {
		return refuse("and formulas still use its old name")
	}
	return nil
}

// mentions reports whether any formula or name in the book holds this text, in any case.
func (e *export) mentions(text string) bool {
	holds := func(formula string) bool {
		return strings.Contains(strings.ToUpper(strings.ReplaceAll(formula, "'", "")), strings.ToUpper(strings.ReplaceAll(text, "'", "")))
	}
	seen := map[*formula.Formula]bool{nil: true}
	for _, s := range e.book.Sheets {
		for at, c := range s.ByColumn(sheet.Everything()) {
			if !seen[c.Formula] && holds(c.Formula.FileText(at)) {
				return true
			}
			seen[c.Formula] = true
		}
	}
	return slices.ContainsFunc(e.book.Names, func(n sheet.Name) bool { return holds(n.Formula) })
}
