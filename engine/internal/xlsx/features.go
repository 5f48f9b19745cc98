package xlsx

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"cellroom/engine/internal/cells"
	"cellroom/engine/sheet"
)

// Features returns what each sheet holds beside its cells, where Write with the same arguments would put it.
func Features(ctx context.Context, base []byte, book *cells.Book, options Options) (map[sheet.ID]sheet.Features, error) {
	e, err := newExport(base, book, options)
	if err != nil {
		return nil, err
	}
	// Only comparing the cells can tell whether a pivot table is out of date.
	if e.linked(pivotCache).part != "" {
		err = e.patch(ctx)
	} else {
		err = e.followTrail(ctx)
	}
	if err != nil {
		return nil, err
	}
	all := map[sheet.ID]sheet.Features{}
	for _, s := range book.Sheets {
		f := featureReader{workbookParts: e.workbookParts}
		if t, ok := e.placed[s.ID]; ok {
			if f.read(ctx, t.part, s); f.err != nil {
				return nil, f.err
			}
		}
		kept, missing := settleCharts(f.Charts, s)
		f.Charts = slices.Concat(kept, missing)
		all[s.ID] = f.Features
	}
	return all, nil
}

type featureReader struct {
	*workbookParts
	sheet.Features
	err error
}

// document is nil for a part that is missing or damaged, which is then the reader's error.
func (f *featureReader) document(part string) *element {
	if !f.archive.has(part) {
		return nil
	}
	root, err := f.archive.document(part)
	f.err = cmp.Or(f.err, err)
	return root
}

func (f *featureReader) linksOf(part string) []link {
	links, err := f.archive.links(part)
	f.err = cmp.Or(f.err, err)
	return links
}

func (f *featureReader) read(ctx context.Context, part string, s *cells.Sheet) {
	w, err := openWorksheet(f.archive, part)
	if err == nil {
		err = f.dropClearedLinks(ctx, w, s)
	}
	if f.err = err; err != nil {
		return
	}
	for e := range w.frame.root.descendants("dataValidation") {
		f.Validations = append(f.Validations, readValidation(e))
	}
	for list := range w.frame.root.descendants("conditionalFormatting") {
		for _, e := range list.all("cfRule") {
			f.readFormat(list, e)
		}
	}
	for e := range w.frame.root.descendants("hyperlink") {
		f.readLink(part, e)
	}
	for _, l := range f.linksOf(part) {
		switch l.kind {
		case "comments":
			f.readComments(f.document(l.part))
		case "drawing":
			f.readDrawing(l.part)
		case "pivotTable":
			f.readPivot(l.part)
		case "table":
			f.readTableStyle(f.document(l.part))
		}
	}
}

func (f *featureReader) readLink(part string, e *element) {
	area, ok := sheet.ParseRect(e.attr("ref"))
	if !ok {
		return
	}
	found := sheet.Link{Area: area, Place: e.attr("location")}
	for _, node := range f.document(linksPart(part)).all("Relationship") {
		if node.attr("Id") == e.attr("id") {
			found.URL = node.attr("Target")
		}
	}
	f.Links = append(f.Links, found)
}

// plainText joins the runs of formatted text.
func plainText(e *element) string {
	var text strings.Builder
	for run := range e.descendants("t") {
		text.WriteString(run.text)
	}
	return unescapeCodes(text.String())
}

func (f *featureReader) readComments(root *element) {
	authors := root.child("authors").all("author")
	for e := range root.descendants("comment") {
		at, ok := sheet.ParseAddr(e.attr("ref"))
		comment := sheet.Comment{At: at, Text: plainText(e)}
		if i := e.integer("authorId", 0); i < len(authors) && !strings.HasPrefix(authors[i].text, "tc=") { // that marks a thread
			comment.Author = authors[i].text
		}
		if ok {
			f.Comments = append(f.Comments, comment)
		}
	}
}

func (f *featureReader) readPivot(part string) {
	root := f.document(part)
	cache := findLink(f.linksOf(part), func(l link) bool { return l.kind == pivotCache })
	if area, ok := sheet.ParseRect(root.child("location").attr("ref")); ok {
		f.Pivots = append(f.Pivots, sheet.Pivot{Name: root.attr("name"), Area: area, OutOfDate: f.document(cache.part).flag("refreshOnLoad")})
	}
}
