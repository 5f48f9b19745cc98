package xlsx

import (
	"bytes"
	"cmp"
	"fmt"
	"maps"
	"path"
	"slices"

	"cellroom/engine/internal/cells"
	"cellroom/engine/internal/formula"
	"cellroom/engine/sheet"
)

// Formulas know other workbooks by number, so a link that goes before one that stays leaves an empty one in its place.
const (
	emptyLinkTarget = "removed.xlsx"
	emptyLink       = `<externalLink xmlns="%s"><externalBook xmlns:r="%s" r:id="rId1"><sheetNames><sheetName val="Sheet1"/></sheetNames></externalBook></externalLink>`
	emptyLinkRels   = `<Relationships xmlns="` + openXML + `package/2006/relationships">` +
		`<Relationship Id="rId1" Type="%s/externalLinkPath" Target="` + emptyLinkTarget + `" TargetMode="External"/></Relationships>`
)

// patchExternalLinks takes out the address and the values of each workbook that nothing reads any more, and puts them
// back if an undo has brought its formulas back since an earlier save.
func (e *export) patchExternalLinks() error {
	if len(e.book.Links) == 0 {
		return nil
	}
	used := linksInUse(e.book)
	for i, kept := range e.book.Links {
		if used[linkNumber(i)] && kept.Part != nil && kept.Relationships != nil {
			if err := e.restoreExternalLink(i, kept); err != nil {
				return err
			}
		}
	}
	for i, entry := range slices.Backward(e.externalEntries()) {
		if i >= len(e.book.Links) || used[linkNumber(i)] {
			continue
		}
		if err := e.dropExternalLink(i, entry); err != nil {
			return err
		}
	}
	return nil
}

func linkNumber(index int) string { return fmt.Sprintf("[%d]", index+1) }

func linksInUse(book *cells.Book) map[string]bool {
	used := map[string]bool{}
	var (
		pool formula.Pool
		last *formula.Formula // copies of a formula come in runs
	)
	note := func(f *formula.Formula) {
		if f == last {
			return
		}
		last = f
		for _, ref := range f.Refs() {
			used[ref.Book] = true
		}
	}
	for _, s := range book.Sheets {
		for _, f := range s.Formulas(sheet.Everything()) {
			note(f)
		}
	}
	for _, name := range book.Names {
		note(pool.Intern(name.Formula, sheet.Addr{}, sheet.Dynamic))
	}
	return used
}

func (p *workbookParts) externalEntries() []*element {
	return p.root.child("externalReferences").all("externalReference")
}

func (p *workbookParts) externalLink(entry *element) link {
	return findLink(p.links, func(l link) bool { return l.id == entry.attr("id") })
}

func (e *export) isEmptied(l link) bool {
	rels, _ := e.archive.read(linksPart(l.part)) // one that cannot be read is not ours
	return bytes.Contains(rels, []byte(`Target="`+emptyLinkTarget+`"`))
}

func (e *export) emptyExternalLink(l link) {
	e.archive.put(l.part, fmt.Appendf([]byte(xmlDeclaration), emptyLink, e.namespace("spreadsheetml", "main"), e.linkNamespace()))
	e.archive.put(linksPart(l.part), fmt.Appendf([]byte(xmlDeclaration), emptyLinkRels, e.linkNamespace()))
}

func (e *export) restoreExternalLink(index int, kept cells.Link) error {
	for len(e.externalEntries()) <= index {
		name := path.Base(e.archive.unusedName(path.Join(path.Dir(e.main.part), "externalLinks/externalLink%d.xml")))
		added, err := e.addPart("externalLinks/"+name, "externalLink", "")
		if err != nil {
			return err
		}
		e.emptyExternalLink(added)
		e.setLinkID(e.root, e.root.ensure("externalReferences", workbookOrder).add("externalReference"), added.id)
	}
	l := e.externalLink(e.externalEntries()[index])
	if e.isEmptied(l) {
		e.archive.put(l.part, kept.Part)
		e.archive.put(linksPart(l.part), kept.Relationships)
	}
	return nil
}

// dropExternalLink takes out a link that no cell or name reads, unless a chart or a rule does, or nothing did before either.
func (e *export) dropExternalLink(index int, entry *element) error {
	l := e.externalLink(entry)
	if l.node == nil {
		return nil
	}
	if !e.isEmptied(l) {
		original := func(part string) ([]byte, error) { return inflate(e.archive.byName[part]) }
		readNow, nowErr := e.anyPartHolds(linkNumber(index), e.archive.has, e.archive.current)
		readBefore, beforeErr := e.anyPartHolds(linkNumber(index), func(part string) bool { return e.archive.byName[part] != nil }, original)
		if readNow || !readBefore {
			return cmp.Or(nowErr, beforeErr)
		}
	}
	if index < len(e.externalEntries())-1 {
		e.emptyExternalLink(l)
		return nil
	}
	e.root.child("externalReferences").removeIf(func(other *element) bool { return other == entry })
	if index == 0 {
		e.root.remove("externalReferences")
	}
	return e.removePart(l)
}

// anyPartHolds reports whether any part that may hold formulas holds a text, in one version of the package.
func (e *export) anyPartHolds(text string, has func(part string) bool, read func(part string) ([]byte, error)) (bool, error) {
	parts := slices.Concat(slices.Collect(maps.Keys(e.archive.byName)), e.archive.added)
	for _, part := range parts {
		isXML := path.Ext(part) == ".xml" || path.Ext(part) == ".vml"
		if !isXML || !has(part) || part == partKey(e.linked("sharedStrings").part) {
			continue
		}
		content, err := read(part)
		if err != nil || bytes.Contains(content, []byte(text)) {
			return true, err
		}
	}
	return false, nil
}
