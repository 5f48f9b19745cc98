package tools

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"strings"

	"cellroom/engine/room"
	"cellroom/engine/sheet"
	"cellroom/engine/workbook"
)

var changeStructure = define(Tool{
	Name:        "change_structure",
	Description: "Change rows, columns, sheets or names. Formulas follow.",
	ability:     "rearrange rows and sheets",
	core:        true,
	forms:       formsOfStructure,
	guidance: fixed("insert_rows with range 3:4 makes two new rows 3 and 4; afterwards, use the new addresses. " +
		`To filter in place, call change_structure: {"action":"delete_rows","range":"A2:D90","where":"=C2<0"}.`),
}, func(ctx context.Context, s *Session, a structuring) (Reply, error) {
	action := actions[string(a.Action)]
	if action == nil && a.Action != removeDuplicates {
		return Reply{}, sheet.Refuse("bad_arguments", "There is no action %q. Use one of: %s.", a.Action, actionNames)
	}
	if a.Action == "add_sheet" && a.Name == "" {
		return Reply{}, sheet.Refuse("bad_arguments", `The argument "name" is missing.`)
	} else if a.Range == "" && !strings.HasSuffix(string(a.Action), "_sheet") {
		return Reply{}, sheet.Refuse("bad_arguments", `The argument "range" is missing.`)
	}
	view, err := s.view()
	if err != nil {
		return Reply{}, err
	}
	if a.Where != "" || a.Action == removeDuplicates {
		return s.deleteRows(ctx, view, a)
	}
	change, err := action(ctx, view.Workbook(), a)
	if err != nil {
		return Reply{}, err
	}
	return s.submit(ctx, view, a.writing, room.Edit{Changes: []sheet.Change{change}})
})

type structuring struct {
	Action actionName `json:"action"`
	Range  string     `json:"range,omitempty" jsonschema:"the rows, columns or cells; or the sheet to act on"`
	Where  string     `json:"where,omitempty" jsonschema:"delete_rows: only where this formula for the first row is true"`
	Keys   []string   `json:"keys,omitempty" jsonschema:"to sort or compare by: B, 'C desc', or a formula for the first data row"`
	Header *bool      `json:"header,omitempty" jsonschema:"the first row is a header"`
	To     string     `json:"to,omitempty" jsonschema:"move: the new top-left cell"`
	Name   string     `json:"name,omitempty" jsonschema:"the new name"`
	writing
}

// actionName has the actions as its schema, so that a server which holds its model to that lets no other through.
type actionName string

type action func(context.Context, *workbook.Workbook, structuring) (sheet.Change, error)

var actions = map[string]action{
	"insert_rows":     shift(sheet.Rows, 1),
	"delete_rows":     shift(sheet.Rows, -1),
	"insert_columns":  shift(sheet.Cols, 1),
	"delete_columns":  shift(sheet.Cols, -1),
	"sort":            sortRange,
	"move":            moveRange,
	"add_sheet":       addSheet,
	"duplicate_sheet": duplicateSheet,
	"rename_sheet":    renameSheet,
	"delete_sheet":    deleteSheet,
	"define_name":     defineName,
	"freeze":          freeze,
}

var actionNames = strings.Join(append(slices.Sorted(maps.Keys(actions)), removeDuplicates), ", ")

func shift(axis sheet.Axis, sign int) action {
	return func(_ context.Context, book *workbook.Workbook, a structuring) (sheet.Change, error) {
		r, err := book.Range(a.Range)
		first, last := axis.Of(r.Rect)
		if err == nil && last-first+1 == axis.Length() {
			err = sheet.Refuse("bad_range", "%s takes in all %s. Name rows like 3:5, and columns like C:D.", a.Range, axis)
		}
		return sheet.Shift{Sheet: r.Sheet, Axis: axis, At: first, Count: sign * (last - first + 1)}, err
	}
}

func moveRange(_ context.Context, book *workbook.Workbook, a structuring) (sheet.Change, error) {
	from, err := book.Range(a.Range)
	if err != nil {
		return nil, err
	}
	to, err := rangeBeside(book, from, a.To)
	return sheet.Move{From: from, To: sheet.Cell{Sheet: to.Sheet, Addr: to.Corner()}, Stretches: true}, err
}

func addSheet(_ context.Context, book *workbook.Workbook, a structuring) (sheet.Change, error) {
	return sheet.AddSheet{Sheet: book.NewSheetID(), Name: a.Name, Index: len(book.Sheets())}, nil
}

func duplicateSheet(_ context.Context, book *workbook.Workbook, a structuring) (sheet.Change, error) {
	original, name, err := sheetAndName(book, a)
	index := slices.IndexFunc(book.Sheets(), func(s workbook.Sheet) bool { return s.ID == original })
	return sheet.AddSheet{Sheet: book.NewSheetID(), Name: name, Index: index + 1, CopyOf: original}, err
}

func renameSheet(_ context.Context, book *workbook.Workbook, a structuring) (sheet.Change, error) {
	id, name, err := sheetAndName(book, a)
	return sheet.RenameSheet{Sheet: id, Name: name}, err
}

func deleteSheet(_ context.Context, book *workbook.Workbook, a structuring) (sheet.Change, error) {
	id, err := sheetOf(book, cmp.Or(a.Range, a.Name))
	return sheet.DeleteSheet{Sheet: id}, err
}

// sheetAndName takes the sheet and its new name as range and name or, as models also give them, as name and to.
func sheetAndName(book *workbook.Workbook, a structuring) (sheet.ID, string, error) {
	if a.Range == "" && a.To != "" {
		a.Range = a.Name
	}
	id, err := sheetOf(book, a.Range)
	return id, cmp.Or(a.To, a.Name), err
}

// sheetOf reads a sheet's name, alone or in front of a range.
func sheetOf(book *workbook.Workbook, text string) (sheet.ID, error) {
	if text == "" {
		return 0, sheet.Refuse("bad_arguments", "Give the sheet's name as range.")
	}
	s, err := book.SheetNamed(text)
	if i := strings.LastIndexByte(text, '!'); err != nil && i >= 0 {
		s, err = book.SheetNamed(text[:i])
	}
	return s.ID, err
}

func defineName(_ context.Context, book *workbook.Workbook, a structuring) (sheet.Change, error) {
	if formula, ok := strings.CutPrefix(a.Range, "="); ok {
		return sheet.DefineName{Name: sheet.Name{Name: a.Name, Formula: formula}}, nil
	}
	r, err := book.Range(a.Range)
	return sheet.DefineName{Name: sheet.Name{Name: a.Name, Formula: book.AbsoluteAddress(r)}}, err
}

// freeze keeps in view the rows above a cell and the columns to its left, as Excel's Freeze Panes does. A1 frees them.
func freeze(_ context.Context, book *workbook.Workbook, a structuring) (sheet.Change, error) {
	r, err := book.Range(a.Range)
	if err != nil {
		return nil, err
	}
	if r.Corner() == (sheet.Addr{}) && r.Size() > 1 { // the headings themselves, which would free the panes
		return nil, sheet.Refuse("bad_range", "Give the first cell that scrolls: A2 keeps row 1 in view, B2 column A too, and A1 frees them.")
	}
	s, _ := book.Sheet(r.Sheet)
	s.Layout.FrozenRows, s.Layout.FrozenCols = r.Top, r.Left
	return sheet.Arrange{Sheet: s.ID, Layout: s.Layout, Tables: s.Tables}, nil
}
