// Package csv reads delimited text as people really save it, and writes it so that no spreadsheet will run it.
package csv

import (
	"cmp"
	"slices"
	"strings"
	"unicode/utf8"

	"cellroom/engine/sheet"
)

// Options override what Read would detect. Each is named after its flag, and "" means detect.
type Options struct {
	Encoding  string `json:"encoding,omitempty"`  // any name that a browser knows, such as utf-8, utf-16, windows-1252 or shift_jis
	Delimiter string `json:"delimiter,omitempty"` // one character, or comma, semicolon, tab or bar
	Decimal   string `json:"decimal,omitempty"`   // "." or ",", or point or comma
	Dates     string `json:"dates,omitempty"`     // dmy or mdy

	// Usual is the locale of a file that shows none. It settles nothing in how a file is read.
	Usual sheet.Locale `json:"-"`
}

// Dialect is how a file was written. The zero Dialect is UTF-8 with commas, bare numbers and ISO dates.
type Dialect struct {
	Encoding     string `json:"encoding,omitempty"`
	BOM          bool   `json:"bom,omitempty"`
	Delimiter    string `json:"delimiter,omitempty"`
	SepLine      bool   `json:"sepLine,omitempty"` // the first line names the delimiter
	CRLF         bool   `json:"crlf,omitempty"`
	DecimalComma bool   `json:"decimalComma,omitempty"`
	DayFirst     bool   `json:"dayFirst,omitempty"`
	Language     string `json:"language,omitempty"` // of its month names
	AsShown      bool   `json:"asShown,omitempty"`  // numbers keep their formats wherever that loses nothing
	Page         bool   `json:"page,omitempty"`     // the file is a web page, whose text was read as if delimited

	// Sheet is the one that was last saved in the file. Until then it is 0, and the file holds the sheet that it was read as.
	Sheet sheet.ID `json:"sheet,omitempty"`
}

const (
	dayFirst   = "dmy"
	monthFirst = "mdy"
)

var markNames = map[string]string{"comma": ",", "semicolon": ";", "tab": "\t", `\t`: "\t", "bar": "|", "pipe": "|", "point": "."}

// normalized returns o with names turned into the marks that they stand for.
func (o Options) normalized() (Options, error) {
	o.Delimiter = cmp.Or(markNames[strings.ToLower(o.Delimiter)], o.Delimiter)
	o.Decimal = cmp.Or(markNames[strings.ToLower(o.Decimal)], o.Decimal)
	o.Dates = strings.ToLower(o.Dates)
	switch {
	case o.Delimiter != "" && !isDelimiter(o.Delimiter):
		return o, sheet.Refuse("bad_option", "--delimiter takes one character, or comma, semicolon, tab or bar, and not %q.", o.Delimiter)
	case !slices.Contains([]string{"", ".", ","}, o.Decimal):
		return o, sheet.Refuse("bad_option", "--decimal takes point or comma, and not %q.", o.Decimal)
	case !slices.Contains([]string{"", dayFirst, monthFirst}, o.Dates):
		return o, sheet.Refuse("bad_option", "--dates takes dmy or mdy, and not %q.", o.Dates)
	}
	return o, nil
}

// Over returns a locale with what the options say of dates and the decimal mark.
func (o Options) Over(locale sheet.Locale) (sheet.Locale, error) {
	o, err := o.normalized()
	if o.Decimal != "" {
		locale.DecimalComma = o.Decimal == ","
	}
	if o.Dates != "" {
		locale.DayFirst = o.Dates == dayFirst
	}
	return locale, err
}

func isDelimiter(text string) bool {
	return utf8.RuneCountInString(text) == 1 && !strings.ContainsAny(text, "\"\r\n")
}

// cutSepLine takes off the first line if it is Excel's sep=; hint.
func cutSepLine(text string) (delimiter, rest string) {
	line, rest := text, ""
	if end := strings.IndexAny(text, "\r\n"); end >= 0 {
		line, rest = text[:end], strings.TrimPrefix(strings.TrimPrefix(text[end:], "\r"), "\n")
	}
	if line = strings.Trim(line, `"`); len(line) > 4 && strings.EqualFold(line[:4], "sep=") && isDelimiter(line[4:]) {
		return line[4:], rest
	}
	return "", text
}

// detectDelimiter picks the mark that gives the most rows one and the same number of fields.
// A comma loses ties, since it also stands in numbers and prose.
func detectDelimiter(text string) string {
	best, most := ",", 0
	for _, delimiter := range []string{"\t", ";", "|", ","} {
		if agreeing, rows := agreement(text, delimiter); agreeing > most && (agreeing*3 >= rows || delimiter == ",") {
			best, most = delimiter, agreeing
		}
	}
	if best == "," && most > 0 && isOneColumnOfDecimals(text) {
		return ";"
	}
	return best
}

const sampleRows = 200

func agreement(text, delimiter string) (agreeing, rows int) {
	widths := map[int]int{}
	for s := newSplitter(text, delimiter); rows < sampleRows && s.next(); {
		if len(s.fields) > 1 && !s.strayQuote {
			widths[len(s.fields)]++
			agreeing = max(agreeing, widths[len(s.fields)])
		}
		if len(s.fields) > 1 || s.fields[0] != "" {
			rows++
		}
	}
	return agreeing, rows
}

// isOneColumnOfDecimals recognises a single heading over lines such as 12,5, which a comma would cut in two.
func isOneColumnOfDecimals(text string) bool {
	s := newSplitter(text, ";")
	if !s.next() || s.fields[0] == "" || strings.Contains(s.fields[0], ",") {
		return false
	}
	decimals, others := 0, 0
	for rows := 0; rows < sampleRows && s.next(); rows++ {
		_, isNumber := parseNumber(s.fields[0], true)
		switch {
		case !strings.Contains(s.fields[0], ","): // a whole number, or a word such as n/a
		case isNumber:
			decimals++
		default:
			others++
		}
	}
	return decimals > 4*others
}
