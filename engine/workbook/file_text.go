package workbook

import (
	"cmp"
	"context"
	"io"
	"path/filepath"
	"slices"

	"cellroom/engine/internal/cells"
	"cellroom/engine/internal/csv"
	"cellroom/engine/internal/follow"
	"cellroom/engine/internal/xlsx"
	"cellroom/engine/sheet"
)

// tabsOf returns the sheets as they were in the source.
func (w *Workbook) tabsOf(source Source) follow.Tabs {
	if source.Tabs != nil {
		return source.Tabs
	}
	return follow.TabsOf(w.book)
}

// ActiveSheet returns the sheet that the workbook opens on, or the first that shows if that one is hidden or gone.
func (w *Workbook) ActiveSheet(source Source) sheet.ID {
	active := source.textSheet()
	if source.Text == nil {
		active = w.tabsOf(source).Named(xlsx.ActiveSheet(source.Package))
	}
	s := w.book.Sheet(active)
	if s != nil && !s.Hidden {
		return active
	}
	first := slices.IndexFunc(w.book.Sheets, func(s *cells.Sheet) bool { return !s.Hidden })
	return w.book.Sheets[max(first, 0)].ID
}

// textSheet returns the sheet that the text holds.
func (s Source) textSheet() sheet.ID { return cmp.Or(s.Dialect.Sheet, 1) }

// OwnSheet returns the sheet that a text file is saved from: the one that it holds, unless that has been deleted.
func (w *Workbook) OwnSheet(source Source) sheet.ID {
	if w.book.Sheet(source.textSheet()) != nil {
		return source.textSheet()
	}
	return w.ActiveSheet(source)
}

// EncodeOwn writes the workbook as the file that it came from. In a text file, all that nobody edited keeps its bytes.
func (w *Workbook) EncodeOwn(ctx context.Context, out io.Writer, name string, source Source) error {
	switch {
	case source.Text == nil && IsCSV(name):
		return sheet.Refuse("wrong_extension", "%s is a workbook in spite of its name, and a CSV would hold too little of it. Save a copy as .xlsx.", filepath.Base(name))
	case source.Text == nil:
		return w.Encode(ctx, out, name, source, 0)
	case source.Dialect.Page:
		return sheet.Refuse("unknown_format", "%s is a web page, which Cellroom reads but does not write. Save a copy as .xlsx.", filepath.Base(name))
	}
	own, back := w.OwnSheet(source), follow.StepsOf(w.tabsOf(source), source.Trail...).Inverse()
	original := csv.Original{Data: source.Text, Dialect: source.Dialect, Options: source.Reading}
	original.Origin = func(at sheet.Addr) (sheet.Addr, bool) {
		from, existed := back.Cell(sheet.Cell{Sheet: own, Addr: at})
		return from.Addr, existed && from.Sheet == source.textSheet()
	}
	for _, change := range source.Trail {
		if shift, ok := change.(sheet.Shift); ok && shift.Sheet == own {
			original.Shifts = append(original.Shifts, shift)
		}
	}
	return csv.Rewrite(ctx, out, w.book, w.book.Sheet(own), original)
}
