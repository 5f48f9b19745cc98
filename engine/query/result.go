package query

import (
	"context"
	"database/sql"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"cellroom/engine/internal/numfmt"
	"cellroom/engine/sheet"
	"cellroom/engine/workbook"
)

func readResult(ctx context.Context, conn *sql.Conn, book *workbook.Workbook, sources []table, restore *strings.Replacer) (Result, error) {
	rows, err := conn.QueryContext(ctx, "SELECT * FROM "+resultTable+" ORDER BY rowid")
	if err != nil {
		return Result{}, err
	}
	defer rows.Close()
	names, err := rows.Columns()
	if err != nil {
		return Result{}, err
	}
	result := Result{Sources: map[string]sheet.Range{}}
	var known []Column
	for _, t := range sources {
		result.Sources[t.name], known = t.area, append(known, t.columns...)
	}
	for rows.Next() {
		if len(result.Rows) == sheet.MaxRows {
			return Result{}, sheet.Refuse("query_too_large", "The result has more rows than a sheet. Ask for less.")
		}
		row, fields := make([]sheet.Value, len(names)), make([]any, len(names))
		for i := range row {
			fields[i] = (*scanned)(&row[i])
		}
		if err := rows.Scan(fields...); err != nil {
			return Result{}, err
		}
		result.Rows = append(result.Rows, row)
	}
	for i, name := range names {
		result.Columns = append(result.Columns, result.restore(i, restore.Replace(name), known, book))
	}
	return result, rows.Err()
}

type scanned sheet.Value

func (s *scanned) Scan(field any) error {
	switch f := field.(type) {
	case int64:
		*s = scanned(sheet.Number(float64(f)))
	case float64:
		if *s = scanned(sheet.Number(f)); math.IsInf(f, 0) {
			*s = scanned(sheet.Error(sheet.ErrNum))
		}
	case string:
		*s = scanned(sheet.Text(f))
	case []byte:
		*s = scanned(sheet.Error(sheet.ErrValue))
	}
	return nil
}

var isoDate = regexp.MustCompile(`^\d{4}-\d\d-\d\d( \d\d:\d\d:\d\d)?$`)

// restore gives a column its source's number format, and turns its dates back into numbers.
// A column that the query made takes the format of the sources' first dates, if it holds dates.
func (r *Result) restore(col int, name string, known []Column, book *workbook.Workbook) Column {
	isDate := func(c Column) bool { return showsDay(c.NumberFormat) }
	column, source := Column{Name: name}, indexOf(known, name)
	if source >= 0 && !isDate(known[source]) {
		return Column{name, known[source].NumberFormat}
	} else if source < 0 {
		source = slices.IndexFunc(known, isDate)
	}
	for _, row := range r.Rows {
		if source < 0 || !isoDate.MatchString(row[col].Text()) {
			continue
		}
		if n, _, ok := numfmt.ParseNumber(row[col].Text(), book.Engine().Book().Settings.Date1904); ok {
			row[col], column.NumberFormat = sheet.Number(n), known[source].NumberFormat
		}
	}
	return column
}

// Shown returns one of the result's values for reading: a date as its column would show it, and a number to Excel's 15 digits.
func (c Column) Shown(v sheet.Value, book *workbook.Workbook) sheet.Value {
	if v.Kind() != sheet.KindNumber {
		return v
	}
	if showsDay(c.NumberFormat) {
		return sheet.Text(book.Show(v, c.NumberFormat))
	}
	rounded, err := strconv.ParseFloat(v.String(), 64)
	if err != nil { // it rounds past the largest number
		return v
	}
	return sheet.Number(rounded)
}
