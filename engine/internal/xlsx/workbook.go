package xlsx

import (
	"errors"
	"slices"
	"strings"

	"cellroom/engine/internal/cells"
	"cellroom/engine/sheet"
)

// workbookParts is a package with all read that its sheets have in common.
type workbookParts struct {
	archive *archive
	main    link
	root    *element
	links   []link
	tabs    []tab
	strings *sharedStrings
	styles  *styleSheet
}

// A tab is an entry in the workbook's list of sheets. Chart and macro sheets are tabs too.
type tab struct {
	link
	entry *element
}

func (t tab) name() string { return unescapeCodes(t.entry.attr("name")) }
func (t tab) hidden() bool {
	return strings.HasSuffix(strings.ToLower(t.entry.attr("state")), "hidden")
}
func (t tab) isWorksheet() bool { return t.kind == "worksheet" }

func openWorkbook(a *archive) (p *workbookParts, err error) {
	p = &workbookParts{archive: a}
	if p.main, err = findWorkbook(a); err != nil {
		return nil, err
	}
	if p.root, err = a.document(p.main.part); err != nil {
		return nil, err
	}
	if p.root.name.Local != "workbook" {
		return nil, foreign("an Office document, but not a workbook", "Choose an .xlsx, .xlsm or .csv file.")
	}
	if p.links, err = a.links(p.main.part); err != nil {
		return nil, err
	}
	for _, entry := range p.root.child("sheets").all("sheet") {
		t := tab{findLink(p.links, func(l link) bool { return l.id == entry.attr("id") }), entry}
		if t.node == nil && entry.attr("id") != "" {
			return nil, damaged(linksPart(p.main.part), errors.New("nothing leads to the sheet "+t.name()))
		}
		p.tabs = append(p.tabs, t)
	}
	if p.styles, err = readStyles(p); err != nil {
		return nil, err
	}
	p.strings, err = readSharedStrings(a, p.linked("sharedStrings").part)
	return p, err
}

func findWorkbook(a *archive) (link, error) {
	links, err := a.links("")
	main := findLink(links, func(l link) bool { return l.kind == "officeDocument" })
	switch {
	case err != nil:
		return main, err
	case strings.HasSuffix(main.part, ".bin"):
		return main, foreign("a binary workbook (.xlsb)", saveAsXLSX)
	case main.part != "":
		return main, nil
	case a.has("content.xml"):
		return main, foreign("an OpenDocument file, such as .ods", saveAsXLSX)
	case a.has("xl/workbook.xml"):
		return main, damaged(linksPart(""), errors.New("nothing leads to the workbook"))
	}
	return main, foreign("a zip archive, but not a workbook", "Unpack it, and open the workbook or CSV file inside.")
}

// Excel's limits on iteration, where the file gives none.
const (
	usualIterations = 100
	usualChange     = 0.001
)

func (p *workbookParts) settings() cells.Settings {
	calc := p.root.child("calcPr")
	s := cells.Settings{
		Date1904: p.root.child("workbookPr").flag("date1904"),
		FullCalc: calc.flag("fullCalcOnLoad"),
		Iterate:  calc.flag("iterate"),
	}
	s.AsDisplayed = calc.attr("fullPrecision") != "" && !calc.flag("fullPrecision")
	if s.Iterate {
		s.MaxIterations, s.MaxChange = calc.integer("iterateCount", usualIterations), usualChange
		if calc.attr("iterateDelta") != "" {
			s.MaxChange = calc.number("iterateDelta")
		}
	}
	return s
}

// readName reads a definedName. Ids holds the sheet of each tab, or 0: a name that belongs to such a tab is not ok.
func readName(e *element, ids []sheet.ID) (name sheet.Name, ok bool) {
	name = sheet.Name{Name: unescapeCodes(e.attr("name")), Formula: unescapeCodes(e.text), Hidden: e.flag("hidden")}
	place := e.integer("localSheetId", -1)
	if place >= 0 && place < len(ids) {
		name.Scope = ids[place]
	}
	return name, name.Name != "" && name.Formula != "" && (place < 0 || name.Scope != 0)
}

// HasMacros reports whether data is a macro-enabled package, which Excel opens only under the name .xlsm.
func HasMacros(data []byte) bool {
	a, err := openArchive(data)
	if err != nil {
		return false
	}
	types, _ := a.document(contentTypesPart)
	return slices.ContainsFunc(types.all(""), func(e *element) bool {
		return strings.HasSuffix(e.attr("ContentType"), ".macroEnabled.main+xml")
	})
}
