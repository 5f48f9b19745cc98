package csv

import (
	"regexp"
	"strconv"
	"strings"
	"unicode/utf8"

	"cellroom/engine/internal/numfmt"
)

var clockPattern = regexp.MustCompile(`^(\d{1,2}):(\d\d)(?::(\d\d)(\.\d{1,9})?)?( ?[AaPp][Mm])?$`)

// A date is a field in the shape of one. It needs all of year, month and day, so that 1/2 and SEPT2 stay text.
type date struct {
	fields     [3]string
	separators [2]string
	clock      number // with the marks around it in its format
}

// cutDate takes apart a field that has the shape of a date, with or without a time.
func cutDate(field string) (d date, ok bool) {
	for i := range d.fields {
		if d.fields[i], field = cutWord(field); d.fields[i] == "" {
			return d, false
		}
		if i < len(d.separators) {
			if d.separators[i], field = cutAny(field, ". ", ", ", "-", "/", ".", " "); d.separators[i] == "" {
				return d, false
			}
		}
	}
	if !isDigit(d.fields[2][0]) || len(d.fields[2]) > 4 {
		return d, false
	}
	if field == "" {
		return d, true
	}
	joint, clock := cutAny(field, "T", ", ", " ")
	clock, inUTC := strings.CutSuffix(clock, "Z")
	d.clock, ok = parseTime(clock)
	d.clock.format = strings.Replace(joint, "T", `"T"`, 1) + d.clock.format
	if inUTC {
		d.clock.format += `"Z"`
	}
	return d, ok && joint != "" && d.clock.value < 1
}

// cutWord takes a run of digits, or of letters, off the front of text.
func cutWord(text string) (word, rest string) {
	isLetter := func(b byte) bool { return 'a' <= b && b <= 'z' || 'A' <= b && b <= 'Z' || b >= utf8.RuneSelf }
	end := 0
	for end < len(text) && (isDigit(text[0]) && isDigit(text[end]) || isLetter(text[0]) && isLetter(text[end])) {
		end++
	}
	return text[:end], text[end:]
}

func cutAny(text string, prefixes ...string) (prefix, rest string) {
	for _, prefix := range prefixes {
		if rest, ok := strings.CutPrefix(text, prefix); ok {
			return prefix, rest
		}
	}
	return "", text
}

// order returns which of the fields is the year, the month and the day, as "ymd", "dmy" or "mdy".
// It is "either" when only the values or the neighbours can tell, and "" for what is no date.
func (d date) order() string {
	a, b, c := d.fields[0], d.fields[1], d.fields[2]
	separator := d.separators[0]
	isDivided := separator == d.separators[1] && len(separator) == 1 && separator != " "
	switch {
	case !isDigit(a[0]):
		return monthFirst
	case len(a) == 4 && (!isDigit(b[0]) || isDivided):
		return "ymd"
	case !isDigit(b[0]):
		return dayFirst
	case !isDivided,
		separator != "/" && len(c) != 4 && len(a)+len(b) != 4: // 1.2.24 is more likely a version
		return ""
	}
	return either
}

const either = "either"

// isNumeric reports whether the date names no month.
func (d date) isNumeric() bool { return isDigit(d.fields[0][0]) && isDigit(d.fields[1][0]) }

// namedMonth returns the month that a date names, or 0, and the first language that has the name.
// Only English is believed with a short year between spaces, since "2 set 10" is no date.
func (d date) namedMonth() (month int, language string) {
	name := d.fields[1]
	if !isDigit(d.fields[0][0]) {
		name = d.fields[0]
	}
	languages := numfmt.Languages
	if len(d.fields[2]) < 4 && d.separators[1] == " " {
		languages = languages[:1]
	}
	for i := range languages {
		if month := languages[i].Month(name); month > 0 {
			return month, languages[i].Code
		}
	}
	return 0, ""
}

// isLikely reports whether a date is before 2200, or is one such as 9999-12-31 that stands for never.
func isLikely(serial float64) bool {
	year, month, day := numfmt.Date(int(serial), false)
	return year < 2200 || month == 12 && day == 31 || month == 1 && day == 1 && year%1000 == 999
}

// in reads the date in an order. Its format keeps the field's spelling.
func (d date) in(order string) (n number, ok bool) {
	if len(order) != len(d.fields) {
		return n, false
	}
	yearAt, monthAt, dayAt := strings.IndexByte(order, 'y'), strings.IndexByte(order, 'm'), strings.IndexByte(order, 'd')
	yearText, monthText, dayText := d.fields[yearAt], d.fields[monthAt], d.fields[dayAt]
	day, _ := strconv.Atoi(dayText)
	month, err := strconv.Atoi(monthText)
	monthCode, dayCode := "mm", "dd"
	switch {
	case err != nil:
		month, _ = d.namedMonth()
		monthCode, dayCode = "mmmm"[:min(utf8.RuneCountInString(monthText), 4)], "dd"[:min(len(dayText), 2)]
	case len(monthText) == 1 || len(dayText) == 1:
		monthCode, dayCode = "m", "d"
	}
	serial, ok := numfmt.ValidSerial(numfmt.FullYear(yearText), month, day, false)
	if !ok || len(yearText)%2 != 0 || len(dayText) > 2 || monthCode == "mm" && len(monthText) > 2 {
		return n, false
	}
	var codes [3]string
	codes[yearAt], codes[monthAt], codes[dayAt] = "yyyy"[:len(yearText)], monthCode, dayCode
	format := codes[0] + d.separators[0] + codes[1] + d.separators[1] + codes[2] + d.clock.format
	return number{value: float64(serial) + d.clock.value, format: format}, true
}

// parseTime reads 9:30, 17:45:10.250, 6:00 PM or a duration such as 36:00.
func parseTime(field string) (n number, ok bool) {
	if colon := strings.IndexByte(field, ':'); colon != 1 && colon != 2 {
		return n, false
	}
	groups := clockPattern.FindStringSubmatch(field)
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
