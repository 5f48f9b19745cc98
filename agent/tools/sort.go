package tools

import (
	"context"
	"regexp"
	"strings"

	"cellroom/agent/internal/rowwise"
	"cellroom/engine/sheet"
	"cellroom/engine/structure"
	"cellroom/engine/workbook"
)

func sortRange(ctx context.Context, book *workbook.Workbook, a structuring) (sheet.Change, error) {
	r, err := book.Range(a.Range)
	if err != nil {
		return nil, err
	}
	used, ok := within(book, r)
	r.Bottom = used.Bottom // its columns stay as they were named, since a proposal may be waiting in an empty one
	if !ok || r.Rows() < 2 || len(a.Keys) == 0 {
		return nil, sheet.Refuse("bad_arguments", "sort needs a range with at least two rows of data, and keys such as [\"B\", \"C desc\"].")
	}
	keys, r, err := a.keysIn(ctx, book, r)
	if err != nil {
		return nil, err
	}
	return book.Sort(r, keys...), nil
}

// keyText parts a key from its direction.
var keyText = regexp.MustCompile(`(?is)^\s*(.*?)(?:\s+(?:asc(?:ending)?|(desc)(?:ending)?))?\s*$`)

// keysIn returns the keys, and r without its header. A key is a column's letters, its heading, or a formula.
func (a structuring) keysIn(ctx context.Context, book *workbook.Workbook, r sheet.Range) (keys []workbook.SortKey, rows sheet.Range, err error) {
	keys, headings := make([]workbook.SortKey, len(a.Keys)), -1
	formulas := map[int]string{}
	for i, text := range a.Keys {
		parts, row := keyText.FindStringSubmatch(text), -1
		if keys[i].Descending = parts[2] != ""; strings.HasPrefix(parts[1], "=") {
			formulas[i] = parts[1]
		} else if keys[i].Col, row, err = columnOf(book, r, parts[1]); err != nil {
			return nil, r, err
		}
		headings = max(headings, row)
	}
	r.Top += a.headerRows(book, r, headings)
	for i, formula := range formulas {
		if keys[i].Values, err = rowwise.Values(ctx, book, r, formula); err != nil {
			return nil, r, err
		}
	}
	return keys, r, nil
}

// headerRows returns how many rows at the top of r stay where they are. headings is the row in which a key was found by name, or -1.
func (a structuring) headerRows(book *workbook.Workbook, r sheet.Range, headings int) int {
	switch {
	case headings >= 0 && headings < r.Top, a.Header != nil && !*a.Header:
		return 0
	case headings > r.Top:
		return headings + 1 - r.Top
	case a.Header != nil:
		return 1
	case headings == r.Top:
		return max(structure.HeaderRows(book, r), 1)
	default:
		return structure.HeaderRows(book, r)
	}
}

// columnOf returns a key's column, and the row of the heading that it is, or -1. That may be just above r, or under a title.
func columnOf(book *workbook.Workbook, r sheet.Range, text string) (col, headingRow int, err error) {
	if area, ok := sheet.ParseRect(text + ":" + text); ok && area.Cols() == 1 && area.Overlaps(r.Rect) {
		return area.Left, -1, nil
	}
	for _, row := range []int{r.Top, max(r.Top-1, 0)} {
		for c := range book.Cells(sheet.Range{Sheet: r.Sheet, Rect: sheet.Rows.With(r.Rect, row, row)}) {
			if strings.EqualFold(strings.TrimSpace(c.Text()), text) {
				return c.At.Col, row, nil
			}
		}
	}
	header, found := structure.HeaderOf(book, r)
	for col := r.Left; found && col <= r.Right; col++ {
		if text != "" && strings.EqualFold(header.Name(col), text) {
			return col, header.Bottom, nil
		}
	}
	return 0, -1, sheet.Refuse("bad_arguments", "The key %q is neither the letter nor the heading of a column in %s.", text, r.Rect)
}
