package functions

import (
	"strings"

	"cellroom/engine/internal/numfmt"
)

func init() {
	register("Date and time", []entry{
		{"DATEDIF(start, end, unit:text)", "The whole years (Y), months (M) or days (D) between dates, or what is left over (YM, YD, MD).", dateDifference},
		{"DAYS(end, start)", "The days between two dates.", daysBetween},
		{"DAYS360(start, end, [european:bool=FALSE])", "The days between two dates, in months of 30.", days360},
		{"YEARFRAC(start, end, [basis=0]) toolpak", "The years between two dates, by a day-count basis.", yearsBetween},
	})
}

// The day-count bases of YEARFRAC and of bonds.
const (
	basisUS30 = iota
	basisActual
	basisActual360
	basisActual365
	basisEuropean30
)

func daysBetween(c Call) Value {
	c.serial(0)
	c.serial(1)
	return integer(c.int(0) - c.int(1))
}

func dateDifference(c Call) Value {
	start, end := c.date(0), c.date(1)
	if c.serial(0) > c.serial(1) {
		return errNum
	}
	months := (end.year-start.year)*12 + end.month - start.month
	if end.day < start.day {
		months--
	}
	switch strings.ToUpper(c.text(2)) {
	case "Y":
		return integer(months / 12)
	case "M":
		return integer(months)
	case "D":
		return integer(c.serial(1) - c.serial(0))
	case "YM":
		return integer(months % 12)
	case "MD":
		return integer(c.serial(1) - c.serialOf(date{start.year, start.month + months, start.day}))
	case "YD":
		end.year -= months / 12
		return integer(c.serialOf(end) - c.serial(0))
	}
	return errNum
}

// thirtyDayMonths counts the days between dates whose days of the month have been adjusted.
func thirtyDayMonths(start, end date) int {
	return (end.year-start.year)*360 + (end.month-start.month)*30 + end.day - start.day
}

func days360(c Call) Value {
	start, end := c.date(0), c.date(1)
	if c.bool(2) {
		return integer(c.daysByBasis(c.serial(0), c.serial(1), basisEuropean30))
	}
	if start.isMonthEnd() {
		start.day = 30
	}
	if start.day == 30 {
		end.day = min(end.day, 30)
	}
	return integer(thirtyDayMonths(start, end))
}

// daysByBasis counts the days from one serial number to another.
func (c *Context) daysByBasis(first, last, basis int) int {
	start, end := c.dateOf(first), c.dateOf(last)
	switch endsFebruary := start.month == 2 && start.isMonthEnd(); {
	case basis != basisUS30 && basis != basisEuropean30:
		return last - first
	case basis == basisEuropean30 || start.day >= 30:
		start.day, end.day = min(start.day, 30), min(end.day, 30)
	case endsFebruary:
		if start.day = 30; end.month == 2 && end.isMonthEnd() {
			end.day = 30
		}
	}
	return thirtyDayMonths(start, end)
}

// yearLength returns the days in a year, for the time from one serial number to a later one.
func (c *Context) yearLength(first, last, basis int) float64 {
	switch basis {
	case basisActual365:
		return 365
	case basisActual:
	default:
		return 360
	}
	start, end := c.dateOf(first), c.dateOf(last)
	if start.year == end.year || last > c.serialOf(start.addMonths(12)) {
		days := c.serialOf(date{end.year + 1, 1, 1}) - c.serialOf(date{start.year, 1, 1})
		return float64(days) / float64(end.year-start.year+1)
	}
	for _, year := range []int{start.year, end.year} {
		if leapDay := c.serialOf(date{year, 2, 29}); numfmt.DaysIn(year, 2) == 29 && first <= leapDay && leapDay <= last {
			return 366
		}
	}
	return 365
}

// yearFraction is YEARFRAC.
func (c *Context) yearFraction(first, last, basis int) float64 {
	first, last = min(first, last), max(first, last)
	return float64(c.daysByBasis(first, last, basis)) / c.yearLength(first, last, basis)
}

func yearsBetween(c Call) Value {
	return number(c.yearFraction(c.serial(0), c.serial(1), c.basis(2)))
}
