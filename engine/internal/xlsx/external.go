package xlsx

import (
	"cmp"
	"slices"
	"strings"

	"cellroom/engine/internal/cells"
	"cellroom/engine/internal/formula"
	"cellroom/engine/sheet"
)

// readExternalLinks gives a book the values that the package keeps of other workbooks. A link that cannot be read
// keeps none, which leaves its formulas uncalculable and is no reason not to open the workbook.
func readExternalLinks(p *workbookParts, book *cells.Book) {
	lastID := sheet.ID(0)
	for _, entry := range p.externalEntries() {
		part := p.externalLink(entry).part
		root, _ := p.archive.document(part)
		other := root.child("externalBook")
		names := other.child("sheetNames").all("sheetName")
		var kept cells.Link
		kept.Part, _ = p.archive.read(part)
		kept.Relationships, _ = p.archive.read(linksPart(part))
		for _, data := range other.child("sheetDataSet").all("sheetData") {
			index := data.integer("sheetId", len(names))
			if index < len(names) && data.child("row") != nil {
				lastID--
				kept.Sheets = append(kept.Sheets, readLinkedSheet(data, lastID, unescapeCodes(names[index].attr("val"))))
			}
		}
		for _, name := range other.child("definedNames").all("definedName") {
			defined := sheet.Name{Name: name.attr("name"), Formula: strings.TrimPrefix(name.attr("refersTo"), "=")}
			owner := name.integer("sheetId", len(names))
			if owner < len(names) {
				defined.Name = unescapeCodes(names[owner].attr("val")) + "!" + defined.Name
			}
			kept.Names = append(kept.Names, defined)
		}
		book.Links = append(book.Links, kept)
	}
	if lastID != 0 {
		markReadAreas(book)
	}
}

func readLinkedSheet(data *element, id sheet.ID, name string) *cells.LinkedSheet {
	s := cells.NewLinkedSheet(id, name)
	var listed []sheet.Rect
	for cell := range data.descendants("cell") {
		at, ok := sheet.ParseAddr(cell.attr("r"))
		if ok {
			s.Set(at, cells.Cell{Value: linkedValue(cell)})
			listed = append(listed, at.Rect())
		}
	}
	s.MarkKnown(inRuns(listed)...)
	s.Freeze()
	return s
}

func linkedValue(cell *element) sheet.Value {
	v := cell.child("v")
	switch kind := cell.attr("t"); {
	case v == nil:
		return sheet.Value{}
	case kind == "b":
		return sheet.Bool(isTrue(v.text))
	case kind == "e":
		code, _ := sheet.ParseErrorCode(v.text)
		return sheet.Error(cmp.Or(code, sheet.ErrValue))
	case kind == "" || kind == "n":
		return sheet.Number(parseSize(v.text))
	}
	return sheet.Text(unescapeCodes(v.text))
}

// markReadAreas marks as known all that the file's formulas and names read of other workbooks. Excel leaves the empty cells out.
func markReadAreas(book *cells.Book) {
	read := map[*cells.LinkedSheet][]sheet.Rect{}
	var pool formula.Pool
	note := func(f *formula.Formula, at sheet.Addr) {
		for _, ref := range f.Refs() {
			if ref.Book == "" {
				continue
			}
			if ref.Shape == formula.ShapeName {
				ref, _ = book.LinkedName(ref.Book, ref.Sheet, ref.Name)
			}
			area, ok := ref.Rect(at)
			s := book.Link(ref.Book).Sheet(ref.Sheet)
			if ok && s != nil {
				read[s] = append(read[s], area)
			}
		}
	}
	for _, s := range book.Sheets {
		for at, f := range s.Formulas(sheet.Everything()) {
			note(f, at)
		}
	}
	for _, name := range book.Names {
		note(pool.Intern(name.Formula, sheet.Addr{}, sheet.Dynamic), sheet.Addr{})
	}
	for s, areas := range read {
		s.MarkKnown(inRuns(areas)...)
	}
}

// inRuns joins the areas that overlap or continue one another down the same columns.
func inRuns(areas []sheet.Rect) []sheet.Rect {
	slices.SortFunc(areas, func(a, b sheet.Rect) int { return cmp.Or(a.Left-b.Left, a.Right-b.Right, a.Top-b.Top) })
	var runs []sheet.Rect
	for _, area := range areas {
		last := len(runs) - 1
		if last >= 0 && runs[last].Left == area.Left && runs[last].Right == area.Right && area.Top <= runs[last].Bottom+1 {
			runs[last] = runs[last].Union(area)
		} else {
			runs = append(runs, area)
		}
	}
	return runs
}
