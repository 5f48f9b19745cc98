package csv

import (
	"strings"

	"cellroom/engine/sheet"
)

// A Convention is how one column writes what can be read in two ways.
type Convention struct {
	DecimalComma bool
	DayFirst     bool

	dateCodes   bool // what looks like a date in digits is not one, as among the sort codes 20-45-67 and 10-11-12
	digitCodes  bool // a string of digits is not a number, as 6100 beside 0410
	fixedPlaces bool // all decimals have as many places, so 1.25 has the format of 1.20
}

// Read returns a field's value, and the number format that its spelling implies.
func (c Convention) Read(field string) (sheet.Value, string) {
	if field == "" {
		return sheet.Value{}, ""
	}
	if c.IsCode(field) {
		return sheet.Text(field), ""
	}
	if n, ok := c.number(field); ok {
		return sheet.Number(n.value), n.format
	}
	if text, ok := cutTextFormula(field); ok {
		return textOrBlank(text), ""
	}
	switch {
	case strings.EqualFold(field, "TRUE"), strings.EqualFold(field, "FALSE"):
		return sheet.Bool(len(field) == len("TRUE")), ""
	case field[0] == '#':
		if code, ok := sheet.ParseErrorCode(field); ok {
			return sheet.Error(code), ""
		}
	case field[0] == guard && needsGuard(field):
		field = field[1:]
	}
	return sheet.Text(field), ""
}

// IsCode reports whether a field is a string of digits that a number would spoil, or stands among such.
func (c Convention) IsCode(field string) bool {
	return field != "" && (c.digitCodes || field[0] == '0' && len(field) > 1 || len(field) > exactDigits) && allDigits(field)
}

func textOrBlank(text string) sheet.Value {
	if text == "" {
		return sheet.Value{}
	}
	return sheet.Text(text)
}

func (c Convention) number(field string) (number, bool) {
	if n, ok := parseNumber(field, c.DecimalComma); ok {
		if c.fixedPlaces && n.format == "" && n.places > 0 {
			n.format = fixedFormat("0", n.places)
		}
		return n, true
	}
	d, ok := cutDate(field)
	if !ok {
		return parseTime(field)
	}
	switch order := d.order(); {
	case c.dateCodes && d.isNumeric():
		return number{}, false
	case order != either:
		return d.in(order)
	case c.DayFirst:
		return d.in(dayFirst)
	}
	return d.in(monthFirst)
}

// Conventions are those of a whole file or paste.
type Conventions struct {
	columns  []Convention
	codes    map[column]bool
	headings headings
}

// NextRow must be given each row in turn, before At is asked about its fields.
func (c *Conventions) NextRow(fields []string) {
	if len(c.codes) > 0 {
		c.headings.see(fields)
	}
}

// At returns the convention of a field of the last row.
func (c *Conventions) At(col int) Convention {
	convention := c.columns[col]
	convention.digitCodes = len(c.codes) > 0 && c.codes[c.headings.column(col)]
	return convention
}
