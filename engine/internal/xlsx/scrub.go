package xlsx

import (
	"context"
	"slices"
	"strings"

	"cellroom/engine/internal/cells"
	"cellroom/engine/sheet"
)

// The methods here take out of a package what it would go on saying about deleted links and sheets.

// dropClearedLinks removes the hyperlinks whose cells have been cleared, as Excel's Delete key does.
func (p *workbookParts) dropClearedLinks(ctx context.Context, w *worksheet, s *cells.Sheet) error {
	list := w.frame.root.child("hyperlinks")
	empty := map[*element]sheet.Rect{}
	for _, node := range list.all("hyperlink") {
		area, ok := sheet.ParseRect(node.attr("ref"))
		if ok && isEmpty(s, area) {
			empty[node] = area
		}
	}
	if len(empty) == 0 {
		return nil
	}
	was := cells.NewSheet(cells.Header{})
	r := newRowReader(ctx, p, s.Name, w.rows)
	for r.nextRow() {
		for r.nextCell() {
			was.Set(r.cell.at, cells.Cell{Value: r.cell.value, Formula: r.cell.formula})
		}
	}
	list.removeIf(func(node *element) bool {
		area, isNowEmpty := empty[node]
		return isNowEmpty && !isEmpty(was, area)
	})
	if len(list.children) == 0 {
		w.frame.root.remove("hyperlinks")
	}
	return r.err
}

func isEmpty(s *cells.Sheet, area sheet.Rect) bool {
	for _, c := range s.ByColumn(area) {
		if !c.IsEmpty() {
			return false
		}
	}
	return true
}

// dropUnusedAddresses removes the addresses that none of a sheet's hyperlinks leads to any more.
func (e *export) dropUnusedAddresses(part string, w *worksheet) error {
	if !e.archive.has(linksPart(part)) {
		return nil
	}
	used := map[string]bool{}
	for node := range w.frame.root.descendants("") {
		used[node.attr("id")] = true
	}
	root, err := e.archive.document(linksPart(part))
	root.removeIf(func(node *element) bool {
		unused := isHyperlink(node) && !used[node.attr("Id")]
		if unused {
			e.listsOutdated.Store(true)
		}
		return unused
	})
	return err
}

func isHyperlink(relationship *element) bool {
	return strings.HasSuffix(relationship.attr("Type"), "/hyperlink")
}

// followAddresses follows the links of a part that lead to a place in the workbook by an address such as #Plan!B2.
func (s *shifter) followAddresses(part string) {
	if !s.archive.has(linksPart(part)) {
		return
	}
	root, err := s.archive.document(linksPart(part))
	s.fail(err)
	for _, node := range root.all("Relationship") {
		place, isInternal := strings.CutPrefix(node.attr("Target"), "#")
		if isInternal && isHyperlink(node) {
			node.set("Target", "#"+s.formula(place))
		}
	}
}

// followPlace follows the place that a hyperlink leads to. Excel also keeps that as its label, though it shows the cell's text.
func (s *shifter) followPlace(hyperlink *element) {
	old := hyperlink.attr("location")
	hyperlink.set("location", s.formula(old))
	if hyperlink.attr("location") != old {
		hyperlink.set("display", "")
	}
}

// dropOutdatedLists removes the document's lists of its sheets, names and links once one of those is gone. Excel makes them anew.
func (e *export) dropOutdatedLists() error {
	if !e.listsOutdated.Load() {
		return nil
	}
	links, err := e.archive.links("")
	properties := findLink(links, func(l link) bool { return l.kind == "extended-properties" || l.kind == "extendedProperties" })
	if !e.archive.has(properties.part) {
		return err
	}
	root, _ := e.archive.document(properties.part) // one that cannot be read is copied as it is
	root.removeIf(func(node *element) bool {
		return slices.Contains([]string{"HeadingPairs", "TitlesOfParts", "HLinks"}, node.name.Local)
	})
	return nil
}
