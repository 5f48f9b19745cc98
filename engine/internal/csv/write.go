package csv

import (
	"cmp"
	"context"
	"io"
	"math"
	"strconv"
	"strings"

	"cellroom/engine/internal/cells"
	"cellroom/engine/internal/numfmt"
	"cellroom/engine/internal/progress"
	"cellroom/engine/sheet"
)

// Write writes the values of one of book's sheets. No format ever rounds a number, and text that a spreadsheet
// would run gets an apostrophe in front, which Read takes off again.
func Write(ctx context.Context, w io.Writer, book *cells.Book, s *cells.Sheet, d Dialect) error {
	d.Delimiter = cmp.Or(d.Delimiter, ",")
	f := fieldWriter{Dialect: d, date1904: book.Settings.Date1904, special: "\"\r\n" + d.Delimiter}
	lineEnd := "\n"
	if d.CRLF {
		lineEnd = "\r\n"
	}
	var out []byte
	if d.SepLine {
		out = []byte("sep=" + d.Delimiter + lineEnd)
	}
	used, _ := s.Used()
	meter := progress.Start(ctx, "Writing", used.Bottom+1)
	defer meter.Add(used.Bottom + 1)
	for row := 0; row <= used.Bottom; row++ {
		meter.Add(1)
		if err := ctx.Err(); err != nil {
			return err
		}
		end := len(out)
		for col := 0; col <= used.Right; col++ {
			if col > 0 {
				out = append(out, d.Delimiter...)
			}
			at := sheet.Addr{Row: row, Col: col}
			if v := s.Value(at); !v.IsBlank() {
				out = f.append(out, v, book.Style(s.StyleAt(at)).NumberFormat)
				end = len(out)
			}
		}
		// One stray cell in a far corner must not pad every row out to it.
		if used.Size() > 2*cells.MaxCells {
			out = out[:end]
		}
		out = append(out, lineEnd...)
	}
	_, err := w.Write(encode(out, d))
	return err
}

type fieldWriter struct {
	Dialect
	date1904 bool
	special  string // the characters that call for quotes
}

func (f fieldWriter) append(out []byte, v sheet.Value, format string) []byte {
	var text string
	if v.Kind() == sheet.KindNumber {
		text = f.number(v.Number(), format)
	} else if text = v.String(); needsGuard(text) {
		text = string(guard) + text
	}
	// Text is quoted for every mark that a reader might split at, or half of it could start a field with "=".
	if strings.ContainsAny(text, f.special) || v.Kind() == sheet.KindText && (strings.ContainsAny(text, ",;|\t") || strings.Trim(text, " ") != text) {
		return append(append(append(out, '"'), strings.ReplaceAll(text, `"`, `""`)...), '"')
	}
	return append(out, text...)
}

const guard = '\''

// needsGuard looks past apostrophes, so that text which already starts with one comes back whole.
func needsGuard(text string) bool {
	text = strings.TrimLeft(text, "' \t\r\n")
	return len(text) > 1 && strings.IndexAny(text, "=+-@") == 0
}

var swapMarks = strings.NewReplacer(".", ",", ",", ".")

func (f fieldWriter) localized(digits string) string {
	if f.DecimalComma {
		return swapMarks.Replace(digits)
	}
	return digits
}

func (f fieldWriter) number(n float64, format string) string {
	if format == "" {
		return f.localized(exact(n))
	}
	isDate := numfmt.IsDate(format)
	if f.AsShown {
		shown := numfmt.Format(sheet.Number(n), format, f.date1904).Text
		if !isDate {
			shown = f.localized(shown)
		}
		if again, ok := (convention{f.DecimalComma, f.DayFirst}).number(shown); ok && again.value == n {
			return shown
		}
	}
	if isDate {
		if text, ok := isoMoment(n, format, f.date1904); ok {
			return text
		}
	} else if text, ok := exactPercent(n); ok && numfmt.IsPercent(format) {
		return f.localized(text)
	}
	return f.localized(exact(n))
}

// exact spells n with the fewest digits that read back as n.
func exact(n float64) string {
	if size := math.Abs(n); size >= 1e15 || size < 1e-9 && size != 0 {
		return strconv.FormatFloat(n, 'E', -1, 64)
	}
	if whole := int64(n); float64(whole) == n {
		return strconv.FormatInt(whole, 10)
	}
	return strconv.FormatFloat(n, 'f', -1, 64)
}

// exactPercent moves the point in the digits, since multiplying would turn 0.07 into 7.000000000000001.
func exactPercent(n float64) (text string, ok bool) {
	moved, _ := strconv.ParseFloat(strconv.FormatFloat(n, 'f', -1, 64)+"e2", 64)
	return exact(moved) + "%", numfmt.Hundredth(moved) == n
}

// isoMoment spells a date or time as ISO 8601 does, to the millisecond, whatever its format leaves out.
func isoMoment(serial float64, format string, date1904 bool) (text string, ok bool) {
	const day, clock, longestDuration = "yyyy-mm-dd", "hh:mm:ss.000", 100.0 / 24
	code := day + " " + clock
	switch hasDay := numfmt.HasDay(format); {
	case serial < 0:
		return "", false
	case serial < 1 && (!hasDay || !date1904):
		code = clock
	case !hasDay && serial < longestDuration:
		code = "[h]:mm:ss.000"
	case !hasDay && strings.ContainsAny(format, "["):
		return "", false
	}
	shown := numfmt.Format(sheet.Number(serial), code, date1904)
	return strings.TrimSuffix(strings.TrimSuffix(shown.Text, ".000"), " 00:00:00"), !shown.Unfit
}
