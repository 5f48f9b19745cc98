package tools

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"cellroom/engine/room"
	"cellroom/engine/sheet"
	"cellroom/engine/workbook"
)

var formatRange = define(Tool{
	Name:        "format_range",
	Description: "Format whole cells. What you leave out stays as it is. Colours are #RRGGBB, a common name, or none.",
	ability:     "copy and format",
}, func(ctx context.Context, s *Session, a formatting) (Reply, error) {
	view, r, err := s.look(a.Range)
	if err != nil {
		return Reply{}, err
	}
	changes, err := a.changes(ctx, view.Workbook(), r)
	if err != nil {
		return Reply{}, err
	}
	return s.submit(ctx, view, a.writing, room.Edit{Changes: changes})
})

type formatting struct {
	Range string `json:"range"`
	Where string `json:"where,omitempty" jsonschema:"only the rows where this formula for the first row is true"`
	look
	writing
}

// look is what a call may change about cells.
type look struct {
	NumberFormat *string `json:"numberFormat,omitempty" jsonschema:"such as #,##0.00 or yyyy-mm-dd"`
	Font         struct {
		Bold      *bool    `json:"bold,omitempty"`
		Italic    *bool    `json:"italic,omitempty"`
		Underline *bool    `json:"underline,omitempty"`
		Strike    *bool    `json:"strike,omitempty"`
		Color     *colour  `json:"color,omitempty"`
		Name      *string  `json:"name,omitempty"`
		Size      *float64 `json:"size,omitempty"`
	} `json:"font,omitzero"`
	Fill      *colour `json:"fill,omitempty"`
	Border    string  `json:"border,omitempty" jsonschema:"all, outline, top, bottom, left, right or none; may add medium, thick or double"`
	Alignment struct {
		Horizontal *string `json:"horizontal,omitempty"`
		Vertical   *string `json:"vertical,omitempty"`
		Wrap       *bool   `json:"wrap,omitempty"`
	} `json:"alignment,omitzero"`
	Width *float64 `json:"width,omitempty" jsonschema:"of the columns, in characters"`
}

func (f formatting) changes(ctx context.Context, book *workbook.Workbook, r sheet.Range) (changes []sheet.Change, err error) {
	if err := f.check(); err != nil {
		return nil, err
	}
	parts := []sheet.Range{r}
	if f.Where != "" {
		rows, err := rowsWhere(ctx, book, r, f.Where)
		if err != nil {
			return nil, err
		}
		parts = runsOf(r, rows)
	}
	border, err := readBorder(f.Border)
	if err != nil {
		return nil, err
	}
	for _, part := range parts {
		for _, zone := range border.zones(part) {
			changes = append(changes, book.Restyle(zone, func(s sheet.Style) sheet.Style {
				s.Borders = border.over(s.Borders, zone.Rect, part.Rect)
				return f.over(s)
			})...)
		}
	}
	if f.Width == nil {
		return changes, nil
	}
	widened, err := book.WithWidth(r, *f.Width)
	return append(changes, widened), err
}

// check refuses what Excel would offer to repair.
func (f formatting) check() error {
	among := func(word *string, words ...string) bool { return word == nil || slices.Contains(words, *word) }
	switch size := f.Font.Size; {
	case f.look == look{}:
		return sheet.Refuse("bad_arguments", "Give at least one of numberFormat, font, fill, border, alignment and width.")
	case !among(f.Alignment.Horizontal, "", "general", "left", "center", "right", "justify"):
		return sheet.Refuse("bad_arguments", "horizontal is general, left, center, right or justify.")
	case !among(f.Alignment.Vertical, "", "top", "center", "bottom"):
		return sheet.Refuse("bad_arguments", "vertical is top, center or bottom.")
	case size != nil && (*size < 1 || *size > 409):
		return sheet.Refuse("bad_arguments", "A font's size is from 1 to 409 points.")
	case f.Font.Name != nil && len(*f.Font.Name) > 31:
		return sheet.Refuse("bad_arguments", "A font's name has at most 31 characters.")
	case f.NumberFormat != nil:
		return workbook.CheckNumberFormat(*f.NumberFormat)
	}
	return nil
}

func (f formatting) over(s sheet.Style) sheet.Style {
	if set(&s.NumberFormat, f.NumberFormat); strings.EqualFold(s.NumberFormat, "general") {
		s.NumberFormat = ""
	}
	set(&s.Font.Bold, f.Font.Bold)
	set(&s.Font.Italic, f.Font.Italic)
	set(&s.Font.Underline, f.Font.Underline)
	set(&s.Font.Strike, f.Font.Strike)
	set(&s.Font.Color, (*string)(f.Font.Color))
	set(&s.Font.Name, f.Font.Name)
	set(&s.Font.Size, f.Font.Size)
	set(&s.Fill, (*string)(f.Fill))
	set(&s.Alignment.Horizontal, f.Alignment.Horizontal)
	set(&s.Alignment.Vertical, f.Alignment.Vertical)
	set(&s.Alignment.Wrap, f.Alignment.Wrap)
	return s
}

func set[Field any](field, given *Field) {
	if given != nil {
		*field = *given
	}
}

// border is a line, and the sides of a range that get it.
type border struct {
	sides []string
	line  sheet.Border
}

func readBorder(text string) (b border, err error) {
	for _, word := range strings.FieldsFunc(strings.ToLower(text), func(r rune) bool { return r == ' ' || r == ',' }) {
		switch word {
		case "none":
			return border{sides: []string{"all"}}, nil
		case "all", "outline", "top", "bottom", "left", "right":
			b.sides = append(b.sides, word)
		case "thin", "medium", "thick", "double", "dashed", "dotted":
			b.line.Line = word
		default:
			return b, sheet.Refuse("bad_arguments", "A border is all, outline, top, bottom, left, right or none, and may add thin, medium, thick, double, dashed or dotted.")
		}
	}
	if b.sides == nil && b.line.Line != "" {
		b.sides = []string{"all"}
	}
	b.line.Line = cmp.Or(b.line.Line, "thin")
	return b, nil
}

// zones cuts r into the parts that get the same lines: its corners, its edges and its middle.
func (b border) zones(r sheet.Range) (zones []sheet.Range) {
	if b.sides == nil || slices.Contains(b.sides, "all") {
		return []sheet.Range{r}
	}
	thirds := func(first, last int) [][2]int {
		return slices.Compact([][2]int{{first, first}, {min(first+1, last), max(last-1, first)}, {last, last}})
	}
	for _, rows := range thirds(r.Top, r.Bottom) {
		for _, cols := range thirds(r.Left, r.Right) {
			if zone := (sheet.Rect{Top: rows[0], Bottom: rows[1], Left: cols[0], Right: cols[1]}); zone.Valid() {
				zones = append(zones, sheet.Range{Sheet: r.Sheet, Rect: zone})
			}
		}
	}
	return zones
}

func (b border) over(lines sheet.Borders, zone, whole sheet.Rect) sheet.Borders {
	draw := func(line *sheet.Border, side string, outermost bool) {
		if slices.Contains(b.sides, "all") || outermost && (slices.Contains(b.sides, side) || slices.Contains(b.sides, "outline")) {
			*line = b.line
		}
	}
	draw(&lines.Top, "top", zone.Top == whole.Top)
	draw(&lines.Bottom, "bottom", zone.Bottom == whole.Bottom)
	draw(&lines.Left, "left", zone.Left == whole.Left)
	draw(&lines.Right, "right", zone.Right == whole.Right)
	return lines
}
