package xlsx

import (
	"cmp"
	"maps"

	"cellroom/engine/sheet"
)

// A styleSheet is the file's list of cell formats, which OOXML calls xfs.
type styleSheet struct {
	root    *element // nil if the package has none
	palette palette
	codes   map[int]string // number formats by id
	styles  []sheet.Style  // one for each xf, and at least one
}

// builtInCodes are the number formats that files name by id alone, as US English Excel shows them.
var builtInCodes = map[int]string{
	0: "", 1: "0", 2: "0.00", 3: "#,##0", 4: "#,##0.00",
	5: `"$"#,##0_);\("$"#,##0\)`, 6: `"$"#,##0_);[Red]\("$"#,##0\)`,
	7: `"$"#,##0.00_);\("$"#,##0.00\)`, 8: `"$"#,##0.00_);[Red]\("$"#,##0.00\)`,
	9: "0%", 10: "0.00%", 11: "0.00E+00", 12: "# ?/?", 13: "# ??/??",
	14: "m/d/yyyy", 15: "d-mmm-yy", 16: "d-mmm", 17: "mmm-yy",
	18: "h:mm AM/PM", 19: "h:mm:ss AM/PM", 20: "h:mm", 21: "h:mm:ss", 22: "m/d/yyyy h:mm",
	37: "#,##0_);(#,##0)", 38: "#,##0_);[Red](#,##0)", 39: "#,##0.00_);(#,##0.00)", 40: "#,##0.00_);[Red](#,##0.00)",
	41: `_(* #,##0_);_(* \(#,##0\);_(* "-"_);_(@_)`, 42: `_("$"* #,##0_);_("$"* \(#,##0\);_("$"* "-"_);_(@_)`,
	43: `_(* #,##0.00_);_(* \(#,##0.00\);_(* "-"??_);_(@_)`, 44: `_("$"* #,##0.00_);_("$"* \(#,##0.00\);_("$"* "-"??_);_(@_)`,
	45: "mm:ss", 46: "[h]:mm:ss", 47: "mm:ss.0", 48: "##0.0E+0", 49: "@",
}

func readStyles(p *workbookParts) (*styleSheet, error) {
	root, err := p.linkedDocument("styles")
	if err != nil {
		return nil, err
	}
	theme, err := p.linkedDocument("theme")
	if err != nil {
		return nil, err
	}
	s := &styleSheet{root: root, palette: newPalette(theme, root), codes: maps.Clone(builtInCodes)}
	for _, e := range root.child("numFmts").all("numFmt") {
		if code := unescapeCodes(e.attr("formatCode")); code != "General" {
			s.codes[e.integer("numFmtId", 0)] = code
		}
	}
	fonts, fills, borders := root.child("fonts").all(""), root.child("fills").all(""), root.child("borders").all("")
	for i, xf := range root.child("cellXfs").all("") {
		xf = plainest(xf)
		s.styles = append(s.styles, sheet.Style{
			NumberFormat: s.code(xf.integer("numFmtId", 0)),
			Font:         s.font(item(fonts, xf.integer("fontId", 0))),
			Fill:         s.fill(item(fills, xf.integer("fillId", 0))),
			Borders:      s.borders(item(borders, xf.integer("borderId", 0))),
			Alignment:    readAlignment(xf.child("alignment")),
			Origin:       i,
		})
	}
	if s.styles == nil {
		s.styles = []sheet.Style{{}}
	}
	return s, nil
}

func item(list []*element, index int) *element {
	if index >= len(list) {
		return nil
	}
	return plainest(list[index])
}

// plainest returns e or, if e offers alternatives, the one that every reader understands.
func plainest(e *element) *element {
	if fallback := e.child("Fallback").all(""); len(fallback) > 0 {
		return fallback[0]
	}
	return e
}

func (s *styleSheet) code(id int) string {
	code, known := s.codes[id]
	switch {
	case known:
		return code
	case id == 32 || id == 33: // East Asian times
		return s.codes[id-12]
	case id >= 27 && id <= 36 || id >= 50 && id <= 58: // East Asian dates
		return "yyyy-mm-dd"
	}
	return ""
}

func (s *styleSheet) font(e *element) sheet.Font {
	on := func(name string) bool {
		value := e.child(name).attr("val")
		return e.child(name) != nil && value != "0" && value != "false" && value != "none"
	}
	return sheet.Font{
		Name: e.child("name").attr("val"), Size: e.child("sz").number("val"), Color: s.palette.resolve(e.child("color")),
		Bold: on("b"), Italic: on("i"), Underline: on("u"), Strike: on("strike"),
	}
}

// fill gives a gradient as its first colour, and a pattern as the colour behind it.
func (s *styleSheet) fill(e *element) string {
	switch pattern := e.child("patternFill"); pattern.attr("patternType") {
	case "solid":
		return s.palette.resolve(pattern.child("fgColor"))
	case "", "none":
		return s.palette.resolve(e.child("gradientFill", "stop", "color"))
	default:
		return s.palette.resolve(pattern.child("bgColor"))
	}
}

func (s *styleSheet) borders(e *element) sheet.Borders {
	side := func(e *element) sheet.Border {
		if line := e.attr("style"); line != "" && line != "none" {
			return sheet.Border{Line: line, Color: s.palette.resolve(e.child("color"))}
		}
		return sheet.Border{}
	}
	return sheet.Borders{
		Top: side(e.child("top")), Left: side(cmp.Or(e.child("left"), e.child("start"))),
		Bottom: side(e.child("bottom")), Right: side(cmp.Or(e.child("right"), e.child("end"))),
	}
}

func readAlignment(e *element) sheet.Alignment {
	unless := func(usual, value string) string {
		if value == usual {
			return ""
		}
		return value
	}
	return sheet.Alignment{
		Horizontal: unless("general", e.attr("horizontal")), Vertical: unless("bottom", e.attr("vertical")),
		Wrap: e.flag("wrapText"), Indent: e.integer("indent", 0),
	}
}

// xf returns a cell format's index, or the default's if the file has no such format.
func (s *styleSheet) xf(index int) int {
	if index < 0 || index >= len(s.styles) {
		return 0
	}
	return index
}

// id returns the style of a row or column.
func (s *styleSheet) id(index int) sheet.StyleID {
	if s.xf(index) == 0 {
		return 0
	}
	return sheet.StyleID(index + 1)
}
