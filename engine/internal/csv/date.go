package csv

import (
	"regexp"
	"strconv"
	"strings"

	"cellroom/engine/internal/numfmt"
)

const clockPattern = `(\d{1,2}):(\d\d)(?::(\d\d)(\.\d{1,9})?)?( ?[AaPp][Mm])?`

var (
	timeOnly = regexp.MustCompile(`^` + clockPattern + `$`)
	fullDate = regexp.MustCompile(`^(\d{1,4}|[A-Za-z]{3,9})([-/. ]|\. )(\d{1,2}|[A-Za-z]{3,9})([-/. ]|[,.] )(\d{1,4})(?:(T|,? )(` + clockPattern + `)(Z)?)?$`)
)

// A date is a field in the shape of one. It needs all of year, month and day, so that 1/2 and SEPT2 stay text.
type date struct {
	fields     [3]string
	separators [2]string
	clock      number // with the marks around it in its format
}

// cutDate takes apart a field that has the shape of a date, with or without a time.
func cutDate(field string) (d date, ok bool) {
	const shortest, longest = len("1/1/24"), 45
	if last := len(field) - 1; len(field) < shortest || len(field) > longest || !isDigit(field[last]) && !isDigit(field[last-1]) && !strings.Contains(field, ":") ||
		strings.Count(field, "-")+strings.Count(field, "/")+strings.Count(field, ".")+strings.Count(field, " ") < 2 {
		return d, false
	}
	groups := fullDate.FindStringSubmatch(field)
	if groups == nil {
		return d, false
	}
	d = date{fields: [3]string{groups[1], groups[3], groups[5]}, separators: [2]string{groups[2], groups[4]}}
	if groups[7] != "" {
		if d.clock, ok = parseTime(groups[7]); !ok || d.clock.value >= 1 {
			return d, false
		}
		d.clock.format = strings.Replace(groups[6], "T", `"T"`, 1) + d.clock.format + strings.Replace(groups[len(groups)-1], "Z", `"Z"`, 1)
	}
	return d, true
}

// order returns which of the fields is the year, the month and the day, as "ymd", "dmy" or "mdy".
// It is "either" when only the values or the neighbours can tell, and "" for what is no date.
func (d date) order() string {
	a, b, c := d.fields[0], d.fields[1], d.fields[2]
	separator := d.separators[0]
	switch {
	case !isDigit(a[0]):
		return monthFirst
	case len(a) == 4 && (!isDigit(b[0]) || separator == d.separators[1] && separator != " "):
		return "ymd"
	case !isDigit(b[0]):
		return dayFirst
	case separator != d.separators[1] || separator == " ",
		separator != "/" && len(c) != 4 && len(a)+len(b) != 4: // 1.2.24 is more likely a version
		return ""
	}
	return either
}

const either = "either"

// in reads the date in an order. Its format keeps the field's spelling.
func (d date) in(order string) (n number, ok bool) {
	if len(order) != len(d.fields) {
		return n, false
	}
	field := func(letter byte) string { return d.fields[strings.IndexByte(order, letter)] }
	yearText, monthText, dayText := field('y'), field('m'), field('d')
	day, _ := strconv.Atoi(dayText)
	month, err := strconv.Atoi(monthText)
	codes := map[byte]string{'y': "yyyy"[:len(yearText)], 'm': "mm", 'd': "dd"}
	switch {
	case err != nil && len(monthText) > 3:
		month, codes['m'], codes['d'] = numfmt.MonthNamed(monthText), "mmmm", "dd"[:min(len(dayText), 2)]
	case err != nil:
		month, codes['m'], codes['d'] = numfmt.MonthNamed(monthText), "mmm", "dd"[:min(len(dayText), 2)]
	case len(monthText) == 1 || len(dayText) == 1:
		codes['m'], codes['d'] = "m", "d"
	}
	serial, ok := numfmt.ValidSerial(numfmt.FullYear(yearText), month, day, false)
	if !ok || len(yearText)%2 != 0 || len(dayText) > 2 {
		return n, false
	}
	format := codes[order[0]] + d.separators[0] + codes[order[1]] + d.separators[1] + codes[order[2]]
	return number{float64(serial) + d.clock.value, format + d.clock.format}, true
}

// parseTime reads 9:30, 17:45:10.250, 6:00 PM or a duration such as 36:00.
func parseTime(field string) (n number, ok bool) {
	if colon := strings.IndexByte(field, ':'); colon != 1 && colon != 2 {
		return n, false
	}
	groups := timeOnly.FindStringSubmatch(field)
	if groups == nil || groups[2] > "59" || groups[3] > "59" {
		return n, false
	}
	if n.value, _, ok = numfmt.ParseNumber(field, false); n.value >= 1 {
		n.format = "[h]:mm"
	} else {
		n.format = "hh"[:len(groups[1])] + ":mm"
	}
	if groups[3] != "" {
		n.format += ":ss" + ".000"[:min(len(groups[4]), 4)]
	}
	if groups[5] != "" {
		n.format += " AM/PM"
	}
	return n, ok
}
