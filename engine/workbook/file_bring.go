package workbook

import (
	"fmt"
	"slices"
	"strings"

	"cellroom/engine/internal/cells"
	"cellroom/engine/internal/diff"
	"cellroom/engine/internal/formula"
	"cellroom/engine/internal/xlsx"
	"cellroom/engine/sheet"
)

// BringOptions say which of a file's sheets to bring into a workbook, and where.
type BringOptions struct {
	Sheet   string // the one sheet to bring; for a file of one sheet, the name that it takes
	Replace bool   // a sheet whose name the workbook has replaces that sheet's contents, instead of taking another name
}

// Brought is the change set that brings a file's sheets into a workbook.
type Brought struct {
	Changes []sheet.Change
	Sheets  []string // their names in the workbook
	Frozen  int      // the formulas that came as their results, since what they refer to stayed behind
}

// Bring returns the changes that add a file's sheets to w, or replace the contents of some of w's.
func (w *Workbook) Bring(file *File, options BringOptions) (b Brought, err error) {
	var veryHidden []string // they stay behind, as in Excel, or guests would see them here
	if file.Source.Package != nil {
		if veryHidden, err = xlsx.VeryHidden(file.Source.Package); err != nil {
			return b, err
		}
	}
	guest, ids, err := w.named(file.Open(Now()), options, veryHidden)
	if err != nil {
		return b, err
	}
	for _, id := range ids {
		s := guest.book.Sheet(id)
		if b.Sheets = append(b.Sheets, s.Name); w.book.SheetNamed(s.Name) == nil {
			b.Changes = append(b.Changes, sheet.AddSheet{Sheet: w.NewSheetID(), Name: s.Name, Index: len(w.book.Sheets) + len(b.Changes), Hidden: s.Hidden && len(ids) > 1})
		}
	}
	host, err := w.Apply(Now(), b.Changes...)
	if err != nil {
		return b, err
	}
	theirs, merge, isText := guest.book.Fork(), diff.NewMerge(host.book), file.Source.Package == nil
	b.Frozen = detach(theirs, ids, host.book)
	if !isText && theirs.Settings.Date1904 != w.book.Settings.Date1904 || isText && w.book.Settings.Date1904 && len(theirs.Styles) > 1 {
		return b, sheet.Refuse("date_systems", "One workbook counts its dates from 1904 and the other from 1900, so every date would be four years out. Change one in Excel first.")
	}
	for _, s := range theirs.Sheets {
		mine, from := diff.Side{Book: host.book, Sheet: host.book.SheetNamed(s.Name)}, diff.Side{Book: theirs, Sheet: s}
		if merge.Inputs(mine, mine, from); isText {
			from = underFormatsOf(mine, from)
		} else {
			merge.Layout(mine, mine, from)
		}
		merge.Formats(mine, mine, from)
	}
	merge.Names(&cells.Book{}, host.book, theirs)
	added, redefined := merge.Changes() // the second are the names that belong to a replaced sheet
	b.Changes = slices.Concat(b.Changes, added, redefined)
	return b, nil
}

// named returns the sheets to bring, and the guest with each under the name that it will have in w.
func (w *Workbook) named(guest *Workbook, options BringOptions, leftOut []string) (_ *Workbook, ids []sheet.ID, err error) {
	chosen := slices.DeleteFunc(slices.Clone(guest.book.Sheets), func(s *cells.Sheet) bool { return slices.Contains(leftOut, s.Name) })
	if options.Sheet != "" && len(guest.book.Sheets) > 1 {
		s, err := guest.SheetNamed(options.Sheet)
		if err != nil {
			return nil, nil, err
		}
		chosen = []*cells.Sheet{guest.book.Sheet(s.ID)}
	}
	replaces := false
	for _, s := range chosen {
		name := s.Name
		switch {
		case options.Sheet != "":
			name = options.Sheet
		case options.Replace && len(chosen) == 1 && len(w.book.Sheets) == 1:
			name = w.book.Sheets[0].Name
		}
		stem := []rune(name)
		for n := 2; !options.Replace && w.book.SheetNamed(name) != nil || n > 2 && guest.book.SheetNamed(name) != nil; n++ {
			number := fmt.Sprintf(" (%d)", n)
			name = string(stem[:min(len(stem), maxSheetName-len(number))]) + number
		}
		if name != s.Name {
			if guest, err = guest.Apply(Now(), sheet.RenameSheet{Sheet: s.ID, Name: name}); err != nil {
				return nil, nil, err
			}
		}
		ids, replaces = append(ids, s.ID), replaces || w.book.SheetNamed(name) != nil
	}
	if options.Replace && !replaces {
		return nil, nil, sheet.Refuse("no_such_sheet", "The room has no sheet named %s to replace. Name one with --sheet, or leave out --replace.", guest.book.Sheet(ids[0]).Name)
	}
	return guest, ids, nil
}

// underFormatsOf gives a CSV's cells the formats of the sheet that they replace, and their own number format where that has none.
func underFormatsOf(mine, text diff.Side) diff.Side {
	book := mine.Book.Fork()
	s := book.Sheet(mine.ID)
	for at, c := range text.ByColumn(sheet.Everything()) {
		if style := book.Style(s.StyleAt(at)); c.Style != 0 && style.NumberFormat == "" {
			style.NumberFormat = text.Book.Style(c.Style).NumberFormat
			setStyle(s, at, book.StyleID(style))
		}
	}
	return diff.Side{Book: book, Sheet: s}
}

// detach cuts a book down to some sheets, and to the tables and names that mean the same in host.
// A formula that needs anything else becomes its result. It returns how many did.
func detach(book *cells.Book, ids []sheet.ID, host *cells.Book) (frozen int) {
	behind, taken := map[string]bool{}, map[string]bool{}
	for _, s := range host.Sheets {
		if guest := book.SheetNamed(s.Name); guest == nil || !slices.Contains(ids, guest.ID) {
			for _, table := range s.Tables {
				taken[strings.ToUpper(table.Name)] = true
			}
		}
	}
	for _, s := range book.Sheets {
		if s.Layout.Pivots = nil; host.SheetNamed(s.Name) != nil { // they belong to the file, and so stay as they are in host
			s.Layout.Pivots = host.SheetNamed(s.Name).Layout.Pivots
		}
		s.Tables = slices.DeleteFunc(slices.Clone(s.Tables), func(table sheet.Table) bool {
			key := strings.ToUpper(table.Name)
			_, named := host.Name(table.Name, 0)
			behind[key] = taken[key] || named || !slices.Contains(ids, s.ID)
			return behind[key]
		})
	}
	book.Sheets = slices.DeleteFunc(book.Sheets, func(s *cells.Sheet) bool { return !slices.Contains(ids, s.ID) })
	needsMore := func(f *formula.Formula) bool { return reachesOut(f, book, behind) }
	for before := -1; before != len(book.Names); {
		before = len(book.Names)
		book.Names = slices.DeleteFunc(slices.Clone(book.Names), func(n sheet.Name) bool {
			other, clashes := host.Name(n.Name, 0)
			stays := n.Scope != 0 && book.Sheet(n.Scope) == nil || n.Scope == 0 && (clashes && other.Formula != n.Formula || taken[strings.ToUpper(n.Name)]) ||
				needsMore(new(formula.Pool).Intern(n.Formula, sheet.Addr{}, sheet.Dynamic))
			behind[strings.ToUpper(n.Name)] = behind[strings.ToUpper(n.Name)] || stays
			return stays
		})
	}
	book.Styles = slices.Clone(book.Styles)
	for i := range book.Styles {
		book.Styles[i].Origin = 0 // it counts in a file that stays behind
	}
	book.Styles[0] = host.Styles[0]
	for _, s := range book.Sheets {
		frozen += freeze(s, needsMore)
	}
	return frozen
}

// reachesOut reports whether f refers to another file, to a sheet that book lacks, or to a name or table that stays behind.
func reachesOut(f *formula.Formula, book *cells.Book, behind map[string]bool) bool {
	return slices.ContainsFunc(f.Refs(), func(ref formula.Ref) bool {
		return ref.Book != "" || ref.LastSheet != "" && book.SheetNamed(ref.LastSheet) == nil || ref.Sheet != "" && book.SheetNamed(ref.Sheet) == nil
	}) || holds(f, usesAnyOf(behind))
}

// freeze turns some of a sheet's formulas into their results, and returns how many.
func freeze(s *cells.Sheet, matches func(*formula.Formula) bool) (frozen int) {
	verdicts, old := map[*formula.Formula]bool{nil: false}, s.Fork()
	for at, c := range old.ByColumn(sheet.Everything()) {
		if _, known := verdicts[c.Formula]; !known {
			verdicts[c.Formula] = matches(c.Formula)
		}
		if !verdicts[c.Formula] {
			continue
		}
		area := at.Rect()
		if i := slices.IndexFunc(s.Arrays, func(r sheet.Rect) bool { return r.Corner() == at }); i >= 0 {
			area = s.Arrays[i]
		}
		for at, c := range old.ByColumn(area) {
			s.Set(at, cells.Cell{Value: c.Value, Style: c.Style})
		}
		frozen++
	}
	return frozen
}
