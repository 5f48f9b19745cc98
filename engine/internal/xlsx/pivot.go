package xlsx

import (
	"math"
	"strings"

	"cellroom/engine/internal/cells"
	"cellroom/engine/internal/formula"
	"cellroom/engine/sheet"
)

const pivotCache = "pivotCacheDefinition"

// A pivotSource is the cells behind a pivot table, which shows a copy of them as they once were.
type pivotSource struct {
	sheet.Range
	cache *element
}

// pivotSources returns those that lie in this workbook.
func (e *export) pivotSources() (sources []pivotSource, err error) {
	for _, l := range e.links {
		if l.kind != pivotCache || !e.archive.has(l.part) {
			continue
		}
		cache, err := e.archive.document(l.part)
		if err != nil {
			return nil, err
		}
		if source := cache.child("cacheSource", "worksheetSource"); source != nil && source.attr("id") == "" {
			if r, ok := findSource(e.book, source); ok {
				sources = append(sources, pivotSource{r, cache})
			}
		}
	}
	return sources, nil
}

// findSource resolves a source that is given as a range, a table or a defined name.
func findSource(book *cells.Book, source *element) (sheet.Range, bool) {
	name, sheetName := source.attr("name"), source.attr("sheet")
	area, ok := sheet.ParseRect(source.attr("ref"))
	for _, s := range book.Sheets {
		for _, table := range s.Tables {
			if strings.EqualFold(table.Name, name) {
				return sheet.Range{Sheet: s.ID, Rect: table.Area}, true
			}
		}
	}
	if defined, found := book.Name(name, 0); found {
		if ref, isRef := new(formula.Pool).Intern(defined.Formula, sheet.Addr{}, sheet.Legacy).Root().(*formula.Reference); isRef {
			sheetName = ref.Sheet
			area, ok = ref.Rect(sheet.Addr{})
		}
	}
	if s := book.SheetNamed(sheetName); s != nil && ok {
		return sheet.Range{Sheet: s.ID, Rect: area}, true
	}
	return sheet.Range{}, false
}

// refreshPivots has Excel refresh, on opening, the pivot tables that read a cell whose value has changed.
func (e *export) refreshPivots(at sheet.Cell, old, now sheet.Value) {
	// Calculating again may move the last digits of a result whose inputs are as they were.
	if old.Kind() == sheet.KindNumber && now.Kind() == sheet.KindNumber && math.Abs(old.Number()-now.Number()) <= 1e-14*math.Abs(old.Number()) {
		return
	}
	for _, source := range e.pivots {
		if source.Meets(at.Range()) {
			source.cache.set("refreshOnLoad", "1")
		}
	}
}
