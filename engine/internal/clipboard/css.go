package clipboard

import (
	"cmp"
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"unicode"

	"cellroom/engine/internal/numfmt"
	"cellroom/engine/sheet"
)

// declarations are CSS properties with their values, unquoted.
type declarations map[string]string

const numberFormat = "mso-number-format"

var (
	cssRule        = regexp.MustCompile(`([.\w-]+)\s*\{([^{}]*)\}`)
	cssDeclaration = regexp.MustCompile(`([\w-]+)\s*:\s*((?:"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|\\.|[^;])*)`)
	cssEscape      = regexp.MustCompile(`\\(?:[0-9A-Fa-f]{4}|.)`) // Office always writes four digits
	cssColor       = regexp.MustCompile(`#([0-9A-Fa-f]{6}|[0-9A-Fa-f]{3})\b|rgb\((\d+), *(\d+), *(\d+)\)|\b[a-z]+\b`)
	cssWidth       = regexp.MustCompile(`([\d.]+)(pt|px)`)
)

// readRules reads the rules that select by one tag or one class, which are all that spreadsheets write.
func readRules(text string) map[string]declarations {
	rules := map[string]declarations{}
	for _, rule := range cssRule.FindAllStringSubmatch(text, -1) {
		rules[strings.TrimLeft(rule[1], "-")] = readDeclarations(rule[2]) // the first follows "<!--"
	}
	return rules
}

func readDeclarations(text string) declarations {
	found := declarations{}
	for _, pair := range cssDeclaration.FindAllStringSubmatch(text, -1) {
		value := strings.TrimSpace(pair[2])
		if n := len(value); n > 1 && value[0] == value[n-1] && strings.ContainsAny(value[:1], `"'`) {
			value = value[1 : n-1]
		}
		found[strings.ToLower(pair[1])] = cssEscape.ReplaceAllStringFunc(value, func(escape string) string {
			if code, err := strconv.ParseUint(escape[1:], 16, 16); err == nil && len(escape) == len(`\0022`) {
				return string(rune(code))
			}
			return escape[1:]
		})
	}
	return found
}

var namedFormats = map[string]string{
	"General": "", "Fixed": "0.00", "Standard": "#,##0.00", "Percent": "0.00%", "Scientific": "0.00E+00", "Currency": `"$"#,##0.00`, "BOOLEAN": "",
	"Short Date": "m/d/yyyy", "Medium Date": "d-mmm-yy", "Long Date": "dddd, mmmm d, yyyy", "General Date": "m/d/yyyy h:mm",
	"Short Time": "h:mm", "Medium Time": "h:mm AM/PM", "Long Time": "h:mm:ss AM/PM",
}

func (d declarations) style() sheet.Style {
	weight, _ := strconv.Atoi(d["font-weight"])
	family, _, _ := strings.Cut(d["font-family"], ",")
	s := sheet.Style{
		NumberFormat: d[numberFormat], Fill: readColor(cmp.Or(d["background-color"], d["background"])),
		Font: sheet.Font{
			Color: readColor(d["color"]), Bold: d["font-weight"] == "bold" || weight >= 600, Italic: d["font-style"] == "italic",
			Underline: strings.Contains(d["text-decoration"], "underline"), Strike: strings.Contains(d["text-decoration"], "line-through"),
		},
		Borders: sheet.Borders{Top: d.border(0), Right: d.border(1), Bottom: d.border(2), Left: d.border(3)},
		Alignment: sheet.Alignment{
			Horizontal: map[string]string{"left": "left", "center": "center", "right": "right"}[d["text-align"]],
			Vertical:   map[string]string{"top": "top", "middle": "center"}[d["vertical-align"]],
			Wrap:       d["white-space"] == "normal" || d["white-space"] == "pre-wrap",
		},
	}
	if code, named := namedFormats[s.NumberFormat]; named {
		s.NumberFormat = code
	}
	if !numfmt.IsValid(s.NumberFormat) { // Excel would not open a file that held it
		s.NumberFormat = ""
	}
	// A size in points comes from a document. A web page's typeface would look foreign on a sheet.
	if size, inPoints := strings.CutSuffix(d["font-size"], "pt"); inPoints {
		if points, _ := strconv.ParseFloat(size, 64); points >= 1 && points <= 409 {
			s.Font.Size, s.Font.Name = points, strings.Trim(family, `"' `)
		}
	}
	return s
}

// namedColors are those that Office writes by name, less black, which is the automatic one.
var namedColors = map[string]string{
	"white": "#FFFFFF", "red": "#FF0000", "lime": "#00FF00", "blue": "#0000FF", "yellow": "#FFFF00", "fuchsia": "#FF00FF", "aqua": "#00FFFF", "maroon": "#800000",
	"green": "#008000", "navy": "#000080", "olive": "#808000", "purple": "#800080", "teal": "#008080", "silver": "#C0C0C0", "gray": "#808080",
}

// readColor returns the first colour in a value, or "".
func readColor(value string) string {
	for _, found := range cssColor.FindAllStringSubmatch(value, -1) {
		switch hex := strings.ToUpper(found[1]); {
		case len(hex) == 6:
			return "#" + hex
		case len(hex) == 3:
			return fmt.Sprintf("#%[1]c%[1]c%[2]c%[2]c%[3]c%[3]c", hex[0], hex[1], hex[2])
		case found[2] != "":
			channel := func(i int) uint64 {
				n, _ := strconv.ParseUint(found[i], 10, 8)
				return n
			}
			return fmt.Sprintf("#%02X%02X%02X", channel(2), channel(3), channel(4))
		case namedColors[found[0]] != "":
			return namedColors[found[0]]
		}
	}
	return ""
}

var (
	sides    = []string{"top", "right", "bottom", "left"} // in CSS's order
	cssValue = regexp.MustCompile(`[^\s(]+(\([^)]*\))?`)
)

// border reads one of the sides. WebKit rewrites what is pasted, and gives a border's width, line and colour apart.
func (d declarations) border(side int) sheet.Border {
	value := cmp.Or(d["border-"+sides[side]], d["border"])
	for _, part := range []string{"-width", "-style", "-color"} {
		value += " " + d["border-"+sides[side]+part]
		if values := cssValue.FindAllString(d["border"+part], len(sides)); side < len(values) {
			value += " " + values[side]
		} else if len(values) > 0 {
			value += " " + values[side%2%len(values)] // that of the opposite side, or the only one
		}
	}
	return readBorder(value)
}

func readBorder(value string) sheet.Border {
	border := sheet.Border{Color: readColor(value)}
	for _, line := range []string{"double", "dashed", "dotted"} {
		if strings.Contains(value, line) {
			border.Line = line
			return border
		}
	}
	width := cssWidth.FindStringSubmatch(value)
	if width == nil || !strings.Contains(value, "solid") {
		return sheet.Border{}
	}
	pixels, _ := strconv.ParseFloat(width[1], 64)
	if width[2] == "pt" { // Excel writes a line of one pixel as half a point
		pixels *= 2
	}
	border.Line = []string{"", "thin", "medium", "thick"}[int(min(pixels+0.5, 3))]
	return border
}

func writeStyle(s sheet.Style) string {
	var out strings.Builder
	declare := func(wanted bool, property, value string) {
		if wanted {
			out.WriteString(property + ":" + value + ";")
		}
	}
	declare(s.NumberFormat != "", numberFormat, quoted(s.NumberFormat))
	declare(s.Font.Name != "", "font-family", quoted(s.Font.Name))
	declare(s.Font.Size > 0, "font-size", fmt.Sprintf("%gpt", s.Font.Size))
	declare(s.Font.Bold, "font-weight", "bold")
	declare(s.Font.Italic, "font-style", "italic")
	declare(s.Font.Underline, "text-decoration", "underline")
	declare(s.Font.Strike, "text-decoration", "line-through")
	declare(s.Font.Color != "", "color", s.Font.Color)
	declare(s.Fill != "", "background", s.Fill)
	horizontal := map[string]string{"left": "left", "center": "center", "centerContinuous": "center", "right": "right"}[s.Alignment.Horizontal]
	declare(horizontal != "", "text-align", horizontal)
	declare(s.Alignment.Vertical == "top", "vertical-align", "top")
	declare(s.Alignment.Vertical == "center", "vertical-align", "middle")
	declare(s.Alignment.Wrap, "white-space", "pre-wrap")
	declare(!s.Alignment.Wrap, "white-space", "pre")
	for i, border := range []sheet.Border{s.Borders.Top, s.Borders.Right, s.Borders.Bottom, s.Borders.Left} {
		line := cmp.Or(map[string]string{"medium": "1pt solid", "thick": "1.5pt solid", "double": "2pt double", "dashed": ".5pt dashed", "dotted": ".5pt dotted"}[border.Line], ".5pt solid")
		declare(border.Line != "", "border-"+sides[i], line+" "+cmp.Or(border.Color, "black"))
	}
	return out.String()
}

// quoted writes a CSS string as Office does, with every sign escaped.
func quoted(text string) string {
	var out strings.Builder
	for _, r := range text {
		switch {
		case r == '"' || r == '\'' || unicode.IsControl(r):
			fmt.Fprintf(&out, `\%04X`, r)
		case r > unicode.MaxASCII || r == ' ' || unicode.IsLetter(r) || unicode.IsDigit(r):
			out.WriteRune(r)
		default:
			out.WriteString(`\` + string(r))
		}
	}
	return `"` + out.String() + `"`
}
