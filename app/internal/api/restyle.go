package api

import (
	"context"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"cellroom/engine/room"
	"cellroom/engine/sheet"
	"cellroom/engine/workbook"
)

type restyleRequest struct {
	target
	Part string `json:"part" oneof:"bold italic underline strike font size color fill horizontal vertical wrap indent numberFormat decimals borders clear"`
	// Value is "on" or "" for a switch, a count to add for indent and decimals, and "all" for a clear that takes the contents too.
	Value string `json:"value"`
}

func (s *session) restyle(ctx context.Context, request restyleRequest) (editReply, error) {
	return s.edit(ctx, request.target, func(_ *room.View, book *workbook.Workbook) (p plan, err error) {
		r := request.Range
		switch request.Part {
		case "clear":
			if p.changes = []sheet.Change{sheet.Format{Range: r}}; request.Value == "all" {
				p.changes = append(p.changes, sheet.Fill(r, sheet.Input{}))
			}
		case "borders":
			p.changes, err = bordered(book, r, request.Value)
		case "decimals":
			request.Part, request.Value = "numberFormat", withDecimals(leadingCell(book, r), request.Value != "-1")
			fallthrough
		default:
			edit, err := styleEdit(request.Part, request.Value)
			if err != nil {
				return p, err
			}
			// The layout comes first, since the styles of whole rows and columns are kept in it.
			p.changes = append(makeSpace(book, r, request.Part, edit), book.Restyle(r, func(style sheet.Style) sheet.Style {
				edit(&style)
				return style
			})...)
		}
		return planOf(book.SparingFiltered(p.changes)...), err
	})
}

// leadingCell returns the first number in r, or else its corner.
func leadingCell(book *workbook.Workbook, r sheet.Range) workbook.Cell {
	for cell := range book.Cells(r) {
		if cell.Value().Kind() == sheet.KindNumber {
			return cell
		}
	}
	return book.Cell(sheet.Cell{Sheet: r.Sheet, Addr: r.Corner()})
}

var hexColor = regexp.MustCompile(`^(#[0-9A-F]{6})?$`)

// Excel's limits.
const (
	largestFont     = 409
	deepestIndent   = 250
	longestFontName = 31
)

func styleEdit(part, value string) (func(*sheet.Style), error) {
	on, color := value == "on", strings.ToUpper(value)
	number, _ := strconv.ParseFloat(value, 64)
	choice, known := map[string]struct {
		valid bool
		edit  func(*sheet.Style)
	}{
		"bold":         {true, func(s *sheet.Style) { s.Font.Bold = on }},
		"italic":       {true, func(s *sheet.Style) { s.Font.Italic = on }},
		"underline":    {true, func(s *sheet.Style) { s.Font.Underline = on }},
		"strike":       {true, func(s *sheet.Style) { s.Font.Strike = on }},
		"wrap":         {true, func(s *sheet.Style) { s.Alignment.Wrap = on }},
		"font":         {len(value) <= longestFontName, func(s *sheet.Style) { s.Font.Name = value }},
		"size":         {number >= 1 && number <= largestFont, func(s *sheet.Style) { s.Font.Size = number }},
		"color":        {hexColor.MatchString(color), func(s *sheet.Style) { s.Font.Color = color }},
		"fill":         {hexColor.MatchString(color), func(s *sheet.Style) { s.Fill = color }},
		"horizontal":   {slices.Contains([]string{"", "left", "center", "right"}, value), func(s *sheet.Style) { s.Alignment.Horizontal = value }},
		"vertical":     {slices.Contains([]string{"", "top", "center"}, value), func(s *sheet.Style) { s.Alignment.Vertical = value }},
		"indent":       {number == 1 || number == -1, func(s *sheet.Style) { indent(&s.Alignment, int(number)) }},
		"numberFormat": {workbook.CheckNumberFormat(value) == nil, func(s *sheet.Style) { s.NumberFormat = value }},
	}[part]
	switch {
	case !known:
		return nil, unknownCommand(part)
	case !choice.valid && part == "numberFormat":
		return nil, workbook.CheckNumberFormat(value)
	case !choice.valid:
		return nil, sheet.Refuse("bad_format", "A cell's %s cannot be %q.", part, value)
	}
	return choice.edit, nil
}

func indent(a *sheet.Alignment, by int) {
	if a.Indent = min(max(a.Indent+by, 0), deepestIndent); a.Indent > 0 && a.Horizontal != "right" {
		a.Horizontal = "left"
	}
}

var (
	formatLiteral = regexp.MustCompile(`"[^"]*"|[\\_*].|\[[^\]]+\]`)
	formatToken   = regexp.MustCompile(formatLiteral.String() + `|;|([0#?](?:[0#?,]*[0#?])?)(\.[0#?]*)?`)
)

// withDecimals returns a cell's number format with one decimal more or fewer in each of its parts.
func withDecimals(cell workbook.Cell, more bool) string {
	code := cell.Style().NumberFormat
	if code == "" {
		code = "0"
		if _, decimals, ok := strings.Cut(cell.Text(), "."); ok && cell.Value().Kind() == sheet.KindNumber {
			code += "." + strings.Repeat("0", len(decimals))
		}
	}
	done := false
	return formatToken.ReplaceAllStringFunc(code, func(token string) string {
		parts := formatToken.FindStringSubmatch(token)
		whole, decimals := parts[1], strings.TrimPrefix(parts[2], ".")
		if done = done && token != ";"; done || strings.Trim(whole, "?") == "" {
			return token
		}
		if done = true; more {
			return whole + "." + decimals + "0"
		}
		return strings.TrimSuffix(whole+"."+decimals[:max(len(decimals)-1, 0)], ".")
	})
}

// borderKinds give the line for each side of a range, and for between its cells. "keep" leaves a side as it is.
var borderKinds = map[string][5]string{ // top, left, bottom, right, inside
	"none":    {"", "", "", "", ""},
	"all":     {"thin", "thin", "thin", "thin", "thin"},
	"outline": {"thin", "thin", "thin", "thin", "keep"},
	"thick":   {"medium", "medium", "medium", "medium", "keep"},
	"top":     {"thin", "keep", "keep", "keep", "keep"},
	"left":    {"keep", "thin", "keep", "keep", "keep"},
	"bottom":  {"keep", "keep", "thin", "keep", "keep"},
	"right":   {"keep", "keep", "keep", "thin", "keep"},
	"total":   {"thin", "keep", "double", "keep", "keep"},
}

func bordered(book *workbook.Workbook, r sheet.Range, kind string) (changes []sheet.Change, err error) {
	lines, known := borderKinds[kind]
	if !known {
		return nil, unknownCommand(kind)
	}
	// Each of the nine parts has other sides on the edge. A neighbour's own line on that edge has to go, or it would show instead.
	draw := func(part sheet.Rect, lines [4]string) {
		if part.Valid() {
			changes = append(changes, book.Restyle(sheet.Range{Sheet: r.Sheet, Rect: part}, func(s sheet.Style) sheet.Style {
				for i, side := range []*sheet.Border{&s.Borders.Top, &s.Borders.Left, &s.Borders.Bottom, &s.Borders.Right} {
					if lines[i] != "keep" {
						*side = sheet.Border{Line: lines[i]}
					}
				}
				return s
			})...)
		}
	}
	for _, rows := range thirds(r.Rect, sheet.Rows) {
		for _, part := range thirds(rows, sheet.Cols) {
			sides := [4]string(lines[:4])
			for i, onEdge := range []bool{part.Top == r.Top, part.Left == r.Left, part.Bottom == r.Bottom, part.Right == r.Right} {
				if !onEdge {
					sides[i] = lines[4]
				}
			}
			draw(part, sides)
		}
	}
	for i, beside := range []sheet.Rect{
		sheet.Rows.With(r.Rect, r.Top-1, r.Top-1), sheet.Cols.With(r.Rect, r.Left-1, r.Left-1),
		sheet.Rows.With(r.Rect, r.Bottom+1, r.Bottom+1), sheet.Cols.With(r.Rect, r.Right+1, r.Right+1),
	} {
		if facing := [4]string{"keep", "keep", "keep", "keep"}; lines[i] != "keep" {
			facing[(i+2)%4] = ""
			draw(beside, facing)
		}
	}
	return changes, nil
}

// thirds parts a rectangle into its first line, its last and those between. Whole columns or rows stay whole.
func thirds(r sheet.Rect, axis sheet.Axis) []sheet.Rect {
	first, last := axis.Of(r)
	if first == last || last-first+1 == axis.Length() {
		return []sheet.Rect{r}
	}
	return []sheet.Rect{axis.With(r, first, first), axis.With(r, first+1, last-1), axis.With(r, last, last)}
}
