package xlsx

import (
	"strings"

	"cellroom/engine/internal/formula"
	"cellroom/engine/sheet"
)

// renames holds the new names of sheets by their old ones in upper case. A deleted sheet's is "".
type renames map[string]string

// formulaElements hold a formula outside the cells: in charts, validation, conditional formats, sparklines and tables.
var formulaElements = map[string]bool{
	"f": true, "formula": true, "formula1": true, "formula2": true, "calculatedColumnFormula": true, "totalsRowFormula": true,
}

// followRenames updates the parts that are not sheets. Each sheet's own frame is updated when it is patched.
func (e *export) followRenames() error {
	if len(e.renames) == 0 {
		return nil
	}
	parts := map[string]string{}
	if err := e.archive.reach(e.main, parts); err != nil {
		return err
	}
	for part, kind := range parts {
		if (kind == "chart" || kind == "chartEx" || kind == "table" || kind == pivotCache) && e.archive.has(part) {
			root, err := e.archive.document(part)
			if err != nil {
				return err
			}
			e.renames.apply(root)
		}
	}
	return nil
}

func (r renames) apply(e *element) {
	if len(r) == 0 {
		return
	}
	switch name := e.name.Local; {
	case formulaElements[name] && len(e.children) == 0:
		if text := r.formula(e.text); text != e.text {
			e.setText(text)
		}
	case name == "hyperlink" && e.attr("id") == "": // one with an id leads to another file
		e.set("location", r.formula(e.attr("location")))
	case name == "worksheetSource" && e.attr("id") == "":
		if renamed := r[strings.ToUpper(e.attr("sheet"))]; renamed != "" {
			e.set("sheet", renamed)
		}
	}
	for _, child := range e.children {
		r.apply(child)
	}
}

func (r renames) formula(text string) string {
	f := new(formula.Pool).Intern(text, sheet.Addr{}, sheet.Legacy)
	refs := f.Refs()
	for i := range refs {
		ref := &refs[i]
		for _, name := range []*string{&ref.Sheet, &ref.LastSheet} {
			if renamed, ok := r[strings.ToUpper(*name)]; ok && ref.Book == "" {
				*name, ref.Broken = renamed, ref.Broken || renamed == ""
			}
		}
	}
	if edited := f.WithRefs(refs); edited != f {
		return edited.FileText(sheet.Addr{})
	}
	return text
}
