// Package webpage reads the HTML and MHTML files that banks and ERP systems export as workbooks, by the rules of a CSV file.
package webpage

import (
	"cmp"
	"context"
	"regexp"
	"slices"
	"strings"

	"cellroom/engine/internal/cells"
	"cellroom/engine/internal/clipboard"
	"cellroom/engine/internal/csv"
	"cellroom/engine/sheet"
	"cellroom/engine/textfile"
)

var (
	htmlStart = regexp.MustCompile(`(?i)^\s*<(!doctype html|html|head|body|meta|table|style)[\s>]`)
	anyTag    = regexp.MustCompile(`^\s*<[!?a-zA-Z]`)
	tableCell = regexp.MustCompile(`(?i)<t[dh][\s>]`)
)

// Is reports whether text is a web page, or an archive of some.
func Is(text string) bool {
	return htmlStart.MatchString(text) || anyTag.MatchString(text) && tableCell.MatchString(text) || isArchive(text)
}

// A page is one HTML document.
type page struct {
	name   string // of its sheet, if the file gives one
	html   string
	styles string
}

// Read returns a sheet for each page that has a table. Name is given a sheet's name in the file, or "", and returns one to use.
func Read(ctx context.Context, data []byte, text string, name func(string) string, options csv.Options) (file csv.File, err error) {
	pages := []page{{html: text}}
	if isArchive(text) {
		if pages, err = unpack(data, options.Encoding); err != nil {
			return file, err
		}
	}
	file.Book = cells.NewBook()
	for _, p := range pages {
		table, ok, err := clipboard.ReadPage(p.html, p.styles)
		if err != nil {
			return file, err
		}
		if !ok {
			continue
		}
		read, err := readTable(ctx, table, options)
		if err != nil {
			return file, err
		}
		header := cells.Header{ID: sheet.ID(len(file.Book.Sheets) + 1), Name: name(p.name)}
		file.Book.Sheets = append(file.Book.Sheets, sheetOf(file.Book, header, table, read.Book))
		file.Book.Settings = cmp.Or(file.Book.Settings, read.Book.Settings)
		file.Dialect = cmp.Or(file.Dialect, read.Dialect)
		file.Notes = slices.Compact(append(file.Notes, read.Notes...))
	}
	if len(file.Book.Sheets) == 0 {
		return file, sheet.Refuse("unsupported_file",
			"The file is a web page with no table in it. If its sheets are in a folder beside it, open it in Excel and save it as .xlsx. Otherwise export it again.")
	}
	return file, nil
}

// readTable reads the cells' texts. Those whose value the page states are passed as text, so that they raise no doubt.
func readTable(ctx context.Context, table clipboard.Table, options csv.Options) (csv.File, error) {
	var text strings.Builder
	for _, row := range table.Rows {
		for col, cell := range row {
			if col > 0 {
				text.WriteByte('\t')
			}
			field := strings.TrimSpace(cell.Text)
			switch {
			case field == "":
			case !cell.Value.IsBlank() || cell.Style.NumberFormat == "@":
				text.WriteString(csv.AsText(cell.Text))
			default:
				text.WriteString(`"` + strings.ReplaceAll(field, `"`, `""`) + `"`)
			}
		}
		text.WriteByte('\n')
	}
	options.Delimiter = "\t"
	if table.DecimalComma {
		options.Decimal = cmp.Or(options.Decimal, ",")
	}
	read, err := csv.Read(ctx, textfile.Text{Content: text.String()}, "", options)
	read.Dialect.Page, read.Dialect.Delimiter = true, ""
	if read.Dialect.DecimalComma {
		read.Dialect.Delimiter = ";"
	}
	return read, err
}

// sheetOf gives the values that were read their looks, and puts in the numbers that the page states.
func sheetOf(book *cells.Book, header cells.Header, table clipboard.Table, read *cells.Book) *cells.Sheet {
	values := read.Sheets[0]
	header.Layout = sheet.Layout{Cols: values.Layout.Cols, Merges: slices.DeleteFunc(table.Merges, func(r sheet.Rect) bool { return !r.Valid() || r.Size() == 1 })}
	s := cells.NewSheet(header)
	styles := map[sheet.Style]sheet.StyleID{{}: 0}
	for at, c := range values.ByColumn(sheet.Everything()) {
		cell := table.At(at.Row, at.Col)
		style := cell.Style
		style.NumberFormat = cmp.Or(style.NumberFormat, read.Style(c.Style).NumberFormat)
		if cell.Value.Kind() == sheet.KindNumber && !(csv.Convention{}).IsCode(cell.Text) {
			c.Value = cell.Value
			style.NumberFormat = cmp.Or(style.NumberFormat, formatShowing(cell))
		}
		id, known := styles[style]
		if !known {
			id = book.StyleID(style)
			styles[style] = id
		}
		s.Set(at, cells.Cell{Value: c.Value, Style: id})
	}
	return s
}

// formatShowing returns the format that a cell's text implies, by the convention that reads it as the stated value.
func formatShowing(cell clipboard.Cell) string {
	for _, convention := range []csv.Convention{{}, {DecimalComma: true, DayFirst: true}} {
		value, format := convention.Read(strings.TrimSpace(cell.Text))
		if value == cell.Value {
			return format
		}
	}
	return ""
}
