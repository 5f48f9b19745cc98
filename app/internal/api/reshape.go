package api

import (
	"context"
	"fmt"
	"slices"

	"cellroom/engine/room"
	"cellroom/engine/sheet"
	"cellroom/engine/workbook"
)

type reshapeRequest struct {
	target
	Do   string  `json:"do" oneof:"insert delete hide show resize fit merge unmerge freeze gridlines"`
	Cols bool    `json:"cols,omitempty"` // it is about the range's columns, not its rows
	Size float64 `json:"size,omitempty"` // in characters or points
}

func (s *session) reshape(ctx context.Context, request reshapeRequest) (editReply, error) {
	return s.edit(ctx, request.target, func(_ *room.View, book *workbook.Workbook) (p plan, err error) {
		r, axis, largest := request.Range, sheet.Rows, float64(tallestRow)
		if request.Cols {
			axis, largest = sheet.Cols, widestColumn
		}
		first, last := axis.Of(r.Rect)
		if last-first+1 == axis.Length() && slices.Contains([]string{"insert", "delete", "hide"}, request.Do) {
			return p, sheet.Refuse("bad_range", "That would %s all of the sheet's %s. Select only some of them.", request.Do, axis)
		}
		switch request.Do {
		case "insert":
			return planOf(sheet.Shift{Sheet: r.Sheet, Axis: axis, At: first, Count: last - first + 1}), nil
		case "delete":
			if axis == sheet.Rows && isFiltered(book, r) {
				p.changes, err = book.DeleteRows(r.Sheet, rowsOf(book.Unfiltered(r)))
				return p, err
			}
			return planOf(sheet.Shift{Sheet: r.Sheet, Axis: axis, At: first, Count: first - last - 1}), nil
		case "hide", "show":
			return planOf(book.WithLines(r, axis, func(b *sheet.Band) { b.Hidden = request.Do == "hide" })), nil
		case "resize":
			if request.Size <= 0 || request.Size > largest {
				return p, sheet.Refuse("bad_size", "The size of %s is above 0 and at most %g.", axis, largest)
			}
			return planOf(book.WithLines(r, axis, func(b *sheet.Band) { b.Size = request.Size })), nil
		case "fit":
			if axis == sheet.Cols {
				return planOf(fitted(book, r)), nil
			}
			return planOf(book.WithLines(r, axis, func(b *sheet.Band) { b.Size = 0 })), nil
		case "merge":
			return merged(book, r)
		case "unmerge":
			return planOf(arranged(book, r.Sheet, func(l *sheet.Layout) { l.Merges = slices.DeleteFunc(slices.Clone(l.Merges), r.Overlaps) })), nil
		case "freeze":
			return planOf(arranged(book, r.Sheet, func(l *sheet.Layout) { l.FrozenRows, l.FrozenCols = r.Top, r.Left })), nil
		case "gridlines":
			return planOf(arranged(book, r.Sheet, func(l *sheet.Layout) { l.NoGrid = !l.NoGrid })), nil
		}
		return p, unknownCommand(request.Do)
	})
}

func rowsOf(parts []sheet.Range) (rows []int) {
	for _, part := range parts {
		for row := part.Top; row <= part.Bottom; row++ {
			rows = append(rows, row)
		}
	}
	return rows
}

// merged merges and centres a range. Excel would drop all but the first of its values; here they must be cleared first.
func merged(book *workbook.Workbook, r sheet.Range) (p plan, err error) {
	on, _ := book.Sheet(r.Sheet)
	if _, lines := r.Lines(); lines || r.Size() == 1 {
		return p, sheet.Refuse("bad_range", "Select the cells to merge: at least two, and not whole rows or columns.")
	}
	if slices.ContainsFunc(on.Tables, func(t sheet.Table) bool { return t.Area.Overlaps(r.Rect) }) {
		return p, sheet.Refuse("bad_range", "Excel does not allow merged cells in a table.")
	}
	var filled []sheet.Cell
	for cell := range book.Cells(r) {
		if filled = append(filled, cell.At); len(filled) > 1 {
			return p, sheet.Refuse("merge_loses_values", "A merged cell holds one value, and both %s and %s have one. Clear all but one first.", filled[0].Addr, filled[1].Addr)
		}
	}
	p.changes = []sheet.Change{arranged(book, r.Sheet, func(l *sheet.Layout) { l.Merges = slices.DeleteFunc(slices.Clone(l.Merges), r.Overlaps) })}
	if corner := (sheet.Cell{Sheet: r.Sheet, Addr: r.Corner()}); len(filled) > 0 && filled[0] != corner {
		p.changes = append(p.changes, sheet.Move{From: filled[0].Range(), To: corner})
	}
	p.changes = append(p.changes, arranged(book, r.Sheet, func(l *sheet.Layout) {
		l.Merges = append(slices.DeleteFunc(slices.Clone(l.Merges), r.Overlaps), r.Rect)
	}))
	p.changes = append(p.changes, book.Restyle(r, func(s sheet.Style) sheet.Style {
		s.Alignment.Horizontal = "center"
		return s
	})...)
	return p, nil
}

// sheetRequest is about the sheet of its range. A new one comes straight after that.
type sheetRequest struct {
	target
	Do   string `json:"do" oneof:"add duplicate rename delete"`
	Name string `json:"name,omitempty"`
}

func (s *session) editSheet(ctx context.Context, request sheetRequest) (editReply, error) {
	return s.edit(ctx, request.target, func(_ *room.View, book *workbook.Workbook) (plan, error) {
		sheets := book.Sheets()
		index := slices.IndexFunc(sheets, func(s workbook.Sheet) bool { return s.ID == request.Range.Sheet })
		on, add := sheets[index], sheet.AddSheet{Sheet: book.NewSheetID(), Index: index + 1}
		switch request.Do {
		case "rename":
			return planOf(sheet.RenameSheet{Sheet: on.ID, Name: request.Name}), nil
		case "delete":
			return plan{changes: []sheet.Change{sheet.DeleteSheet{Sheet: on.ID}}, note: fmt.Sprintf("Deleted the sheet %s. Undo brings it back.", on.Name)}, nil
		case "add":
			add.Name = unusedName(book, "%s%d", "Sheet", len(sheets)+1)
		case "duplicate":
			const roomForName = 25
			stem := []rune(on.Name)
			add.Name, add.CopyOf = unusedName(book, "%s (%d)", string(stem[:min(len(stem), roomForName)]), 2), on.ID
		default:
			return plan{}, unknownCommand(request.Do)
		}
		return plan{changes: []sheet.Change{add}, selected: &sheet.Range{Sheet: add.Sheet}}, nil
	})
}

// unusedName numbers a name, from a first number on, until no sheet has it.
func unusedName(book *workbook.Workbook, format, stem string, number int) string {
	for ; ; number++ {
		name := fmt.Sprintf(format, stem, number)
		if _, err := book.SheetNamed(name); err != nil {
			return name
		}
	}
}
