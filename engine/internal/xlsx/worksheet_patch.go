package xlsx

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"slices"
	"strconv"

	"cellroom/engine/internal/cells"
	"cellroom/engine/sheet"
)

// patchSheet replaces a sheet's part, unless nothing in it differs from s.
func (e *export) patchSheet(ctx context.Context, part string, s *cells.Sheet) error {
	w, err := openWorksheet(e.archive, part)
	if err != nil {
		return err
	}
	headers := map[sheet.Addr]bool{}
	rows, err := e.patchRows(ctx, s, w.rows, headers)
	if errors.Is(err, errDisorder) {
		e.chainBroken.Store(true)
		rows, err = e.patchRows(ctx, s, []byte("<"+w.prefix+"sheetData/>"), headers)
	}
	if err != nil {
		return err
	}
	e.patchLayout(w, s.Layout)
	if rows != nil || e.moved[s.ID] {
		widenDimension(w.frame.root.child("dimension"), s)
		if err := cmp.Or(e.dropClearedLinks(ctx, w, s), e.dropUnusedAddresses(part, w)); err != nil {
			return err
		}
	}
	tables, err := tableParts(e.archive, part)
	if err != nil {
		return err
	}
	patchFilter(w.frame.root, tables, s)
	if rows != nil {
		e.archive.put(part, w.join(rows...)...)
	} else if !bytes.Equal(w.frame.bytes(), w.frame.source) {
		e.archive.put(part, w.join(w.rows)...)
	}
	return e.patchTables(tables, s, headers)
}

// widenDimension matters to readers that trust it and stop there.
func widenDimension(dimension *element, s *cells.Sheet) {
	old, stated := sheet.ParseRect(dimension.attr("ref"))
	if used, filled := s.Used(); stated && filled && !old.Covers(used) {
		dimension.set("ref", refText(old.Union(used)))
	}
}

// refText spells an area by its corners, the only way that a ref attribute allows.
func refText(area sheet.Rect) string {
	if area.Size() == 1 {
		return area.Corner().String()
	}
	return area.Corner().String() + ":" + sheet.Addr{Row: area.Bottom, Col: area.Right}.String()
}

// Excel's usual sizes, for the attributes that cannot be left out.
const (
	usualWidth  = 9.140625
	usualHeight = 15
)

func (e *export) patchLayout(w *worksheet, l sheet.Layout) {
	root, old := w.frame.root, w.layout(e.styles)
	if l.ColWidth != old.ColWidth || l.RowHeight != old.RowHeight {
		format := root.ensure("sheetFormatPr", worksheetOrder)
		format.set("defaultColWidth", sizeText(l.ColWidth), "defaultRowHeight", sizeText(cmp.Or(l.RowHeight, usualHeight)))
		if l.RowHeight != old.RowHeight {
			format.set("customHeight", flagText(l.RowHeight != 0))
		}
	}
	if l.NoGrid != old.NoGrid {
		firstView(root).set("showGridLines", map[bool]string{true: "0"}[l.NoGrid])
	}
	if l.FrozenRows != old.FrozenRows || l.FrozenCols != old.FrozenCols {
		freeze(firstView(root), sheet.Addr{Row: l.FrozenRows, Col: l.FrozenCols})
	}
	if !slices.Equal(l.Merges, old.Merges) {
		if root.remove("mergeCells"); len(l.Merges) > 0 {
			list := root.ensure("mergeCells", worksheetOrder)
			for _, area := range l.Merges {
				list.add("mergeCell", "ref", refText(area))
			}
			list.recount()
		}
	}
	e.patchColumns(w, l)
}

func firstView(root *element) *element {
	view := root.ensure("sheetViews", worksheetOrder).ensure("sheetView", "sheetView")
	return view.set("workbookViewId", cmp.Or(view.attr("workbookViewId"), "0"))
}

// freeze fixes all above and to the left of a cell.
func freeze(view *element, corner sheet.Addr) {
	view.remove("pane")
	view.remove("selection") // each names a pane
	active := "bottomRight"
	switch {
	case corner == sheet.Addr{}:
		return
	case corner.Col == 0:
		active = "bottomLeft"
	case corner.Row == 0:
		active = "topRight"
	}
	view.ensure("pane", "pane").
		set("xSplit", indexText(corner.Col), "ySplit", indexText(corner.Row), "topLeftCell", corner.String(), "activePane", active, "state", "frozen")
}

// patchColumns cuts the col elements wherever a band starts or ends, so that outline levels and the like stay.
func (e *export) patchColumns(w *worksheet, l sheet.Layout) {
	old := w.columns(e.styles)
	var cuts []int
	for _, col := range old {
		cuts = append(cuts, col.First, col.Last+1)
	}
	for _, band := range l.Cols {
		cuts = append(cuts, band.First, band.Last+1)
	}
	slices.Sort(cuts)
	cuts = slices.Compact(cuts)

	root := w.frame.root
	list, changed := &element{name: root.name}, false
	for i := 1; i < len(cuts); i++ {
		for len(old) > 0 && old[0].Last < cuts[i-1] {
			old = old[1:]
		}
		was, band := fileColumns{}, cells.BandAt(l.Cols, cuts[i-1])
		var node *element
		switch {
		case len(old) > 0 && old[0].First <= cuts[i-1]:
			was, node = old[0], old[0].node.clone()
			list.children = append(list.children, node)
		case isUsual(band):
			continue
		default:
			node = list.add("col")
		}
		node.set("min", strconv.Itoa(cuts[i-1]+1), "max", strconv.Itoa(cuts[i]))
		changed = e.patchColumn(node, was.Band, band, cmp.Or(l.ColWidth, usualWidth)) || changed
	}
	if changed {
		root.remove("cols")
		root.ensure("cols", worksheetOrder).children = list.children
	}
}

// patchColumn always leaves a width, since Excel hides a column that has none.
func (e *export) patchColumn(node *element, old, band sheet.Band, usual float64) (changed bool) {
	width, xf := cmp.Or(band.Size, usual), e.bandXF(band)
	node.set("width", sizeText(width), "style", indexText(xf), "hidden", flagText(band.Hidden))
	resized := width != cmp.Or(old.Size, usual)
	if resized {
		node.set("customWidth", flagText(band.Size != 0), "bestFit", "")
	}
	return resized || band.Hidden != old.Hidden || xf != max(int(old.Style)-1, 0)
}
