package csv

import (
	"cmp"
	"regexp"
	"strings"
)

// A poll counts the fields that can be read only one way, and those that depend on the answer.
type poll struct {
	yes, no int
	doubts  int
	doubt   string // the first of them
	line    int    // of the doubt
}

func (p *poll) count(yes, no, differ bool, field string, line int) {
	switch {
	case yes && !no:
		p.yes++
	case no && !yes:
		p.no++
	case yes && differ:
		p.doubts++
		p.doubt, p.line = cmp.Or(p.doubt, field), cmp.Or(p.line, line)
	}
}

func (p *poll) add(other poll) {
	p.yes += other.yes
	p.no += other.no
	p.doubts += other.doubts
}

// A Survey gathers what the fields of a file or a paste say about their conventions.
type Survey struct {
	inCommaFile bool
	columns     []columnSurvey
	codes       map[column]bool
	headings    headings
}

// See takes the next row, which starts on a line.
func (s *Survey) See(fields []string, line int) {
	s.headings.see(fields)
	for col, field := range fields {
		if field == "" {
			continue
		}
		for col >= len(s.columns) {
			s.columns = append(s.columns, columnSurvey{})
		}
		s.columns[col].see(field, line, s.inCommaFile)
		if hasLeadingZero(field) && !s.headings.numbersColumns(fields, col) {
			if s.codes == nil {
				s.codes = map[column]bool{}
			}
			s.codes[s.headings.column(col)] = true
		}
	}
}

// totals drops the evidence of columns that hold codes, and adds up the rest.
func (s *Survey) totals() (all columnSurvey) {
	for i := range s.columns {
		c := &s.columns[i]
		if c.lists > c.cents && c.lists*10 >= c.decimalComma.yes {
			c.decimalComma.yes = 0
		}
		if c.holdsDateCodes() {
			c.dayFirst = poll{}
		}
		all.decimalComma.add(c.decimalComma)
		all.dayFirst.add(c.dayFirst)
		all.debitsOrCredits += c.debitsOrCredits
		all.language = cmp.Or(all.language, c.language)
	}
	return all
}

type columnSurvey struct {
	decimalComma, dayFirst poll
	lists                  int // fields of digits, points and commas that are no number: addresses, versions, lists
	cents                  int // numbers with two places
	threes                 int // numbers that can be read only one way, though they have a mark before three digits
	likely, unlikely       int // fields in the shape of a date in digits, by whether they could be meant as one
	debitsOrCredits        int
	language               string // of the first month name that is not English

	places       int // of the first decimal
	placesDiffer bool
	padded       bool // a decimal ends in 0
}

var markBeforeThree = regexp.MustCompile(`[.,]\d{3}(\D|$)`)

func (s *columnSurvey) see(field string, line int, inCommaFile bool) {
	var (
		withComma, withPoint number
		isComma, isPoint     bool
	)
	_, sign := cutDebitOrCredit(field)
	hasMark := strings.ContainsAny(field, ".,")
	if hasMark || sign != 0 {
		withComma, isComma = parseNumber(field, true)
		withPoint, isPoint = parseNumber(field, false)
	}
	if !isComma && !isPoint {
		if d, ok := cutDate(field); ok {
			s.seeDate(d, field, line)
			return
		}
	} else if sign != 0 {
		s.debitsOrCredits++
	}
	if !hasMark {
		return
	}
	if !isPoint && (!isComma || inCommaFile && !strings.Contains(field, ",")) {
		if strings.Trim(field, "0123456789.,") == "" && strings.Trim(field, ".,") != "" {
			s.lists++
		}
		return
	}
	s.decimalComma.count(isComma, isPoint, true, field, line)
	s.seePlaces(max(withComma.places, withPoint.places), field)
	// Only a lone witness needs to be told from an odd cell.
	if isComma != isPoint && s.decimalComma.yes+s.decimalComma.no == 1 && markBeforeThree.MatchString(field) {
		s.threes++
	}
}

func (s *columnSurvey) seePlaces(places int, field string) {
	if places == 2 {
		s.cents++
	}
	s.places = cmp.Or(s.places, places)
	s.placesDiffer = s.placesDiffer || places != s.places
	s.padded = s.padded || strings.HasSuffix(field, "0")
}

func (s *columnSurvey) seeDate(d date, field string, line int) {
	if !d.isNumeric() && s.language == "" {
		_, s.language = d.namedMonth()
	}
	if !d.isNumeric() || strings.Trim(field, "0-/.: ") == "" { // databases write no date as 0000-00-00
		return
	}
	var (
		read number
		ok   bool
	)
	if order := d.order(); order != either {
		read, ok = d.in(order)
	} else {
		first, isDMY := d.in(dayFirst)
		second, isMDY := d.in(monthFirst)
		// Nobody puts the month first between points.
		s.dayFirst.count(isDMY, isMDY && (d.separators[0] != "." || !isDMY), first.value != second.value, field, line)
		read, ok = cmp.Or(first, second), isDMY || isMDY
	}
	if ok && isLikely(read.value) {
		s.likely++
	} else {
		s.unlikely++
	}
}

func (s *columnSurvey) holdsDateCodes() bool { return s.unlikely > s.likely }

// convention returns all of the column's convention that needs no poll.
func (s *columnSurvey) convention() Convention {
	return Convention{dateCodes: s.holdsDateCodes(), fixedPlaces: s.padded && !s.placesDiffer}
}
