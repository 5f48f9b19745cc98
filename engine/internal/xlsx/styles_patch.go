package xlsx

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"strings"

	"cellroom/engine/sheet"
)

const (
	stylesOrder = "numFmts fonts fills borders cellStyleXfs cellXfs"
	fontOrder   = "b i strike condense extend outline shadow u vertAlign sz color name"
	borderOrder = "start end left right top bottom"

	firstCustomCode = 164
	maxFormats      = 65490
)

// placeStyles returns the xf for each StyleID, and appends those that the package lacks.
func placeStyles(p *workbookParts, styles []sheet.Style) (xfs []int, err error) {
	xfs = make([]int, len(styles)+1)
	var patch *stylePatch
	for i, style := range styles {
		if from := p.styles.xf(style.Origin); p.styles.styles[from] == style {
			xfs[i+1] = from
			continue
		}
		if patch == nil {
			if patch, err = newStylePatch(p); err != nil {
				return nil, err
			}
		}
		if xfs[i+1] = patch.derive(style); xfs[i+1] >= maxFormats {
			return nil, overLimit("The workbook has more than Excel's limit of 65,490 cell formats. Undo some of the formatting.")
		}
	}
	xfs[0] = xfs[1]
	return xfs, nil
}

// A stylePatch adds to a style sheet, and never what is already there. So saving again adds nothing.
type stylePatch struct {
	*styleSheet
	known map[string]map[string]int // for each list, the place of each item's XML
}

func newStylePatch(p *workbookParts) (*stylePatch, error) {
	if p.styles.root == nil {
		added, err := p.addPart("styles.xml", "styles", `<styleSheet xmlns="%s"/>`)
		if err == nil {
			p.styles.root, err = p.archive.document(added.part)
		}
		if err != nil {
			return nil, err
		}
	}
	s := &stylePatch{p.styles, map[string]map[string]int{}}
	s.completeLists()
	return s, nil
}

// completeLists gives each empty list the items that Excel expects at its head.
func (s *stylePatch) completeLists() {
	complete := func(name string, fill func(list *element)) {
		if list := s.root.ensure(name, stylesOrder); len(list.children) == 0 {
			fill(list)
			list.recount()
		}
	}
	usual := []string{"numFmtId", "0", "fontId", "0", "fillId", "0", "borderId", "0"}
	complete("fonts", func(list *element) { setFont(list.add("font"), sheet.Font{}, sheet.Font{Name: "Calibri", Size: 11}) })
	complete("fills", func(list *element) {
		list.add("fill").add("patternFill", "patternType", "none")
		list.add("fill").add("patternFill", "patternType", "gray125")
	})
	complete("borders", func(list *element) { list.add("border") })
	complete("cellStyleXfs", func(list *element) { list.add("xf", usual...) })
	complete("cellXfs", func(list *element) { list.add("xf", usual...).set("xfId", "0") })
}

// derive copies the xf that a style was made from, and changes what differs. All else, such as
// protection, rotation and theme colours, comes along.
func (s *stylePatch) derive(style sheet.Style) int {
	origin := s.xf(style.Origin)
	old, xf := s.styles[origin], s.copyOf("cellXfs", origin)
	style.Font.Name, style.Font.Size = cmp.Or(style.Font.Name, s.styles[0].Font.Name), cmp.Or(style.Font.Size, s.styles[0].Font.Size)
	if style.NumberFormat != old.NumberFormat {
		xf.set("numFmtId", strconv.Itoa(s.codeID(style.NumberFormat)), "applyNumberFormat", "1")
	}
	if style.Font != old.Font {
		font := s.copyOf("fonts", xf.integer("fontId", 0))
		setFont(font, old.Font, style.Font)
		xf.set("fontId", strconv.Itoa(s.place("fonts", font)), "applyFont", "1")
	}
	if style.Fill != old.Fill {
		fill := s.copyOf("fills", 0)
		if style.Fill != "" {
			fill.children = nil
			fill.add("patternFill", "patternType", "solid").add("fgColor", "rgb", argb(style.Fill))
		}
		xf.set("fillId", strconv.Itoa(s.place("fills", fill)), "applyFill", "1")
	}
	if style.Borders != old.Borders {
		border := s.copyOf("borders", xf.integer("borderId", 0))
		setBorders(border, old.Borders, style.Borders)
		xf.set("borderId", strconv.Itoa(s.place("borders", border)), "applyBorder", "1")
	}
	if a := style.Alignment; a != old.Alignment {
		xf.set("applyAlignment", "1").ensure("alignment", "alignment").
			set("horizontal", a.Horizontal, "vertical", a.Vertical, "wrapText", flagText(a.Wrap), "indent", indexText(a.Indent))
	}
	return s.place("cellXfs", xf)
}

func (s *stylePatch) copyOf(list string, index int) *element {
	items := s.root.child(list).children
	if index >= len(items) {
		index = 0
	}
	return item(items, index).clone()
}

// place returns an item's index in a list, to which it is added if it is new.
func (s *stylePatch) place(name string, e *element) int {
	list := s.root.child(name)
	if s.known[name] == nil {
		s.known[name] = map[string]int{}
		for i, old := range slices.Backward(list.children) {
			s.known[name][string(old.append(nil))] = i
		}
	}
	source := string(e.append(nil))
	index, known := s.known[name][source]
	if !known {
		index = len(list.children)
		s.known[name][source], list.children = index, append(list.children, e)
		list.recount()
	}
	return index
}

func (s *stylePatch) codeID(code string) int {
	ids := slices.Sorted(maps.Keys(s.codes))
	if i := slices.IndexFunc(ids, func(id int) bool { return s.codes[id] == code }); i >= 0 {
		return ids[i]
	}
	id := max(ids[len(ids)-1]+1, firstCustomCode)
	s.codes[id] = code
	list := s.root.ensure("numFmts", stylesOrder)
	list.add("numFmt", "numFmtId", strconv.Itoa(id), "formatCode", escapeCodes(code))
	list.recount()
	return id
}

func setFont(e *element, old, font sheet.Font) {
	update := func(name string, changed, present bool, attrs ...string) {
		if !changed {
			return
		}
		if e.remove(name); present {
			e.ensure(name, fontOrder).set(attrs...)
		}
	}
	update("b", font.Bold != old.Bold, font.Bold)
	update("i", font.Italic != old.Italic, font.Italic)
	update("strike", font.Strike != old.Strike, font.Strike)
	update("u", font.Underline != old.Underline, font.Underline)
	update("sz", font.Size != old.Size && font.Size != 0, true, "val", sizeText(font.Size))
	update("color", font.Color != old.Color, font.Color != "", "rgb", argb(font.Color))
	renamed := font.Name != old.Name && font.Name != ""
	update("name", renamed, true, "val", font.Name)
	update("scheme", renamed, false) // the theme's font would win over the name
}

func setBorders(e *element, old, borders sheet.Borders) {
	update := func(name, strictName string, old, border sheet.Border) {
		if border == old {
			return
		}
		if e.child(strictName) != nil {
			name = strictName
		}
		side := e.ensure(name, borderOrder).set("style", border.Line)
		if side.remove("color"); border.Line != "" && border.Color != "" {
			side.add("color", "rgb", argb(border.Color))
		}
	}
	update("left", "start", old.Left, borders.Left)
	update("right", "end", old.Right, borders.Right)
	update("top", "top", old.Top, borders.Top)
	update("bottom", "bottom", old.Bottom, borders.Bottom)
}

func argb(color string) string { return "FF" + strings.ToUpper(strings.TrimPrefix(color, "#")) }
