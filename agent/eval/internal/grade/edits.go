package grade

import (
	"strings"

	"cellroom/engine/sheet"
	"cellroom/engine/workbook"
)

// Changed expects each cell of a range to hold what a formula for its first cell gave beforehand.
func Changed(cells, formula string) Check {
	return Check{
		edit: func(s source) ([]sheet.Change, error) {
			write := sheet.Write{Range: s.area(cells)}
			values, err := s.values(write.Range, formula)
			for _, value := range values {
				write.Inputs = append(write.Inputs, sheet.Input{Value: value})
			}
			return []sheet.Change{write}, err
		},
		find: func(c *comparison) error {
			c.restyled = append(c.restyled, c.want.area(cells))
			return nil
		},
	}
}

// Sorted expects the rows of a range in the order that Excel gives for some columns, each written as "C" or "C desc".
func Sorted(body string, columns ...string) Check {
	return Check{edit: func(s source) ([]sheet.Change, error) {
		var keys []workbook.SortKey
		for _, column := range columns {
			letter, descending := strings.CutSuffix(column, " desc")
			keys = append(keys, workbook.SortKey{Col: s.area(letter + "1").Left, Descending: descending})
		}
		return []sheet.Change{s.Sort(s.area(body), keys...)}, nil
	}}
}

// Deleted expects those rows of a one-column range to be gone where a formula for the first is true.
func Deleted(rows, where string) Check {
	return Check{edit: func(s source) ([]sheet.Change, error) {
		r := s.area(rows)
		values, err := s.values(r, where)
		if err != nil {
			return nil, err
		}
		var doomed []int
		for i, value := range values {
			if value == sheet.Bool(true) {
				doomed = append(doomed, r.Top+i)
			}
		}
		return s.DeleteRows(s.id, doomed)
	}}
}

// SheetRenamed expects the sheet to have this name.
func SheetRenamed(name string) Check {
	return Check{edit: func(s source) ([]sheet.Change, error) {
		return []sheet.Change{sheet.RenameSheet{Sheet: s.id, Name: name}}, nil
	}}
}

// Shown expects each cell of a range to show as it would under one of these number formats.
func Shown(cells string, formats ...string) Check {
	return Check{find: func(c *comparison) error {
		r := c.want.area(cells)
		for _, at := range c.movedCells(r) {
			cell := c.got.Cell(at)
			if !showsAs(c.got, cell, formats) {
				return mistakef("%s shows %q, not %q", c.address(at), cell.Text(), c.got.Show(cell.Value(), formats[0]))
			}
		}
		r.Top = 0 // a number format on the whole column does its heading no harm
		c.restyled = append(c.restyled, r)
		return nil
	}}
}

func showsAs(book *workbook.Workbook, cell workbook.Cell, formats []string) bool {
	for _, format := range formats {
		if strings.TrimSpace(cell.Text()) == book.Show(cell.Value(), format) {
			return true
		}
	}
	return false
}

// Bold expects each cell of a range to be bold.
func Bold(cells string) Check {
	return Check{find: func(c *comparison) error {
		r := c.want.area(cells)
		for _, at := range c.movedCells(r) {
			if !c.got.Cell(at).Style().Font.Bold {
				return mistakef("%s is not bold", c.address(at))
			}
		}
		c.restyled = append(c.restyled, r)
		return nil
	}}
}
