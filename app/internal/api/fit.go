package api

import (
	"cmp"
	"maps"
	"math"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/width"

	"cellroom/engine/sheet"
	"cellroom/engine/workbook"
)

// Text is measured here and not on the page, which holds only the cells in sight. So its size is an estimate.
const (
	usualCharacter = 7                     // pixels
	usualWidth     = 64.0 / usualCharacter // characters
	usualHeight    = 15                    // points
	usualPoints    = 11
	widestColumn   = 255
	tallestRow     = 409

	cellPadding  = 1.0 // characters
	mostMeasured = 100_000
)

func widthOf(layout sheet.Layout, col int) float64 {
	return cmp.Or(bandAt(layout.Cols, col).Size, layout.ColWidth, usualWidth)
}

// characterWidth returns the pixels in a column's unit, which is a digit of the workbook's usual font.
func characterWidth(book *workbook.Workbook) float64 {
	return max(math.Floor(textWidth("0", book.Style(0).Font)*usualCharacter+0.3), 1)
}

// textWidth returns the width of a line of text in the usual unit of a column, going by Calibri's letters.
func textWidth(text string, font sheet.Font) (total float64) {
	for _, r := range text {
		switch {
		case strings.ContainsRune("ijlI.,:;'|` ", r):
			total += 0.5
		case strings.ContainsRune(`ftrJ!()[]-"/\`, r):
			total += 0.7
		case strings.ContainsRune("mwMW@%&", r):
			total += 1.65
		case r > unicode.MaxASCII && width.LookupRune(r).Kind() == width.EastAsianWide:
			total += 2.1
		case unicode.IsUpper(r):
			total += 1.22
		default:
			total += 1.06
		}
	}
	if font.Bold {
		total *= 1.04
	}
	if font.Name != "" && font.Name != "Calibri" && !strings.Contains(font.Name, "Narrow") {
		total *= 1.12
	}
	return total * cmp.Or(font.Size, usualPoints) / usualPoints
}

// heightFor returns the height in points that text needs in a column of some width.
func heightFor(book *workbook.Workbook, cell workbook.Cell, style sheet.Style, space float64) float64 {
	lines := 1
	if style.Alignment.Wrap && cell.Value().Kind() == sheet.KindText {
		lines, space = 0, max(space*characterWidth(book)/usualCharacter-cellPadding/2, 1)
		for paragraph := range strings.SplitSeq(cell.Text(), "\n") {
			lines++
			used := 0.0
			for word := range strings.SplitAfterSeq(paragraph, " ") {
				bare := textWidth(strings.TrimSuffix(word, " "), style.Font)
				if used > 0 && used+bare > space {
					lines, used = lines+1, 0
				}
				lines += int(bare / space)
				used += textWidth(word, style.Font) - space*math.Floor(bare/space)
			}
		}
	}
	return min(math.Ceil(float64(lines)*cmp.Or(style.Font.Size, usualPoints)*1.25), tallestRow)
}

// largestNeeds returns, for each row or column, the most that any of the first cells of r needs. As in Excel, merged cells need nothing.
func largestNeeds(book *workbook.Workbook, r sheet.Range, axis sheet.Axis, need func(workbook.Cell) float64) map[int]float64 {
	on, _ := book.Sheet(r.Sheet)
	needs, measured := map[int]float64{}, 0
	for cell := range book.Cells(r) {
		if measured++; measured > mostMeasured {
			break
		}
		line, _ := axis.Of(cell.At.Rect())
		isMerged := func(merge sheet.Rect) bool { return merge.Contains(cell.At.Addr) }
		if size := need(cell); size > needs[line] && !slices.ContainsFunc(on.Layout.Merges, isMerged) {
			needs[line] = size
		}
	}
	return needs
}

// withSizes returns bands in which some lines have other sizes.
func withSizes(bands []sheet.Band, sizes map[int]float64) (result []sheet.Band) {
	bands = slices.Clone(bands)
	for _, line := range slices.Sorted(maps.Keys(sizes)) {
		for len(bands) > 0 && bands[0].Last < line {
			result, bands = append(result, bands[0]), bands[1:]
		}
		var sized sheet.Band
		if len(bands) > 0 && bands[0].First <= line {
			if sized = bands[0]; sized.First < line {
				sized.Last = line - 1
				result = append(result, sized)
			}
			if bands[0].First = line + 1; bands[0].First > bands[0].Last {
				bands = bands[1:]
			}
		}
		sized.First, sized.Last, sized.Size = line, line, sizes[line]
		result = append(result, sized)
	}
	return append(result, bands...)
}

// withGrownRows returns a sheet's rows as they show: one with no height of its own grows to hold large or wrapped text.
func withGrownRows(book *workbook.Workbook, on workbook.Sheet) []sheet.Band {
	usual, plain := cmp.Or(on.Layout.RowHeight, usualHeight), map[sheet.StyleID]bool{}
	return withSizes(on.Layout.Rows, largestNeeds(book, sheet.Range{Sheet: on.ID, Rect: sheet.Everything()}, sheet.Rows, func(cell workbook.Cell) float64 {
		if plain[cell.StyleID()] || bandAt(on.Layout.Rows, cell.At.Row).Size > 0 {
			return 0
		}
		style := cell.Style()
		if height := heightFor(book, cell, style, widthOf(on.Layout, cell.At.Col)); height > usual+1.5 {
			return height
		}
		plain[cell.StyleID()] = !style.Alignment.Wrap
		return 0
	}))
}

func widthFor(book *workbook.Workbook, text string, style sheet.Style) (widest float64) {
	for line := range strings.SplitSeq(text, "\n") {
		widest = max(widest, textWidth(line, style.Font))
	}
	return min(math.Ceil((widest+cellPadding+1.3*float64(style.Alignment.Indent))*usualCharacter)/characterWidth(book), widestColumn)
}

// fitted returns the change that makes the columns of r as wide as their cells need.
func fitted(book *workbook.Workbook, r sheet.Range) sheet.Arrange {
	const filterButton = 2.5
	r.Top, r.Bottom = 0, sheet.MaxRows-1
	return arranged(book, r.Sheet, func(layout *sheet.Layout) {
		layout.Cols = withSizes(layout.Cols, largestNeeds(book, r, sheet.Cols, func(cell workbook.Cell) float64 {
			style, area := cell.Style(), layout.Filter.Area
			need := widthFor(book, book.ShowLocally(cell.Value(), cell.Style().NumberFormat), style)
			if style.Alignment.Wrap && cell.Value().Kind() == sheet.KindText {
				need = min(need, widthOf(*layout, cell.At.Col))
			}
			if area != (sheet.Rect{}) && area.Contains(cell.At.Addr) && area.Top == cell.At.Row {
				need += filterButton
			}
			return need
		}))
	})
}

// makeSpace returns the change, if one is needed, that grows the rows and columns of r which a new style would overfill.
func makeSpace(book *workbook.Workbook, r sheet.Range, part string, edit func(*sheet.Style)) []sheet.Change {
	if part != "numberFormat" && part != "size" && part != "wrap" {
		return nil
	}
	on, _ := book.Sheet(r.Sheet)
	grow := func(axis sheet.Axis, present func(sheet.Addr) float64, need func(workbook.Cell, sheet.Style) float64) map[int]float64 {
		return largestNeeds(book, r, axis, func(cell workbook.Cell) float64 {
			style, size := cell.Style(), present(cell.At.Addr)
			before := need(cell, style)
			if edit(&style); size > 0 && need(cell, style) > max(size, before) {
				return need(cell, style)
			}
			return 0
		})
	}
	cols := grow(sheet.Cols, func(at sheet.Addr) float64 { return widthOf(on.Layout, at.Col) }, func(cell workbook.Cell, style sheet.Style) float64 {
		if cell.Value().Kind() != sheet.KindNumber || style.NumberFormat == "" {
			return 0
		}
		return widthFor(book, book.ShowLocally(cell.Value(), style.NumberFormat), style)
	})
	rows := grow(sheet.Rows, func(at sheet.Addr) float64 { return bandAt(on.Layout.Rows, at.Row).Size }, func(cell workbook.Cell, style sheet.Style) float64 {
		return heightFor(book, cell, style, widthOf(on.Layout, cell.At.Col))
	})
	if len(cols)+len(rows) == 0 {
		return nil
	}
	return []sheet.Change{arranged(book, r.Sheet, func(l *sheet.Layout) { l.Cols, l.Rows = withSizes(l.Cols, cols), withSizes(l.Rows, rows) })}
}
