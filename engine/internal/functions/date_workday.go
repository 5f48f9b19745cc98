package functions

import (
	"math"
	"strings"

	"cellroom/engine/internal/numfmt"
	"cellroom/engine/sheet"
)

func init() {
	saturdayAndSunday := func(Call) sheet.Value { return sheet.Number(1) }
	third := func(c Call) sheet.Value { return c.scalar(2) }
	register("Date and time", []entry{
		{"NETWORKDAYS(start, end, [holidays:array]) toolpak", "The working days between two dates, both included.", working(workdaysBetween, saturdayAndSunday, 2)},
		{"NETWORKDAYS.INTL(start, end, [weekend:value=1], [holidays:array]) toolpak", "NETWORKDAYS with a choice of weekend.", working(workdaysBetween, third, 3)},
		{"WORKDAY(start, days, [holidays:array]) toolpak", "The date some working days later.", working(workdaysLater, saturdayAndSunday, 2)},
		{"WORKDAY.INTL(start, days, [weekend:value=1], [holidays:array]) toolpak", "WORKDAY with a choice of weekend.", working(workdaysLater, third, 3)},
	})
}

// calendar knows which days are worked.
type calendar struct {
	Call
	weekend  [7]bool // from Monday
	holidays map[int]bool
}

func working(f func(calendar) Value, weekend func(Call) sheet.Value, holidaysAt int) func(Call) Value {
	return func(c Call) Value {
		k := calendar{c, c.readWeekend(weekend(c)), map[int]bool{}}
		if c.given(holidaysAt) {
			for _, day := range c.strictNumbers(c.arg(holidaysAt)) {
				c.fail(c.day(truncate(day)).Code())
				k.holidays[truncate(day)] = true
			}
		}
		return f(k)
	}
}

// readWeekend takes seven digits such as "0000011", or Excel's number for one or two days.
func (c Call) readWeekend(v sheet.Value) (weekend [7]bool) {
	switch n := truncate(v.Number()); {
	case v.Kind() == sheet.KindText && len(v.Text()) == 7 && strings.Trim(v.Text(), "01") == "":
		for i := range weekend {
			weekend[i] = v.Text()[i] == '1'
		}
	case v.Kind() == sheet.KindText || v.Kind() == sheet.KindBool:
		c.fail(sheet.ErrValue)
	case 1 <= n && n <= 7:
		weekend[(n+4)%7], weekend[(n+5)%7] = true, true
	case 11 <= n && n <= 17:
		weekend[(n+2)%7] = true
	default:
		c.fail(sheet.ErrNum)
	}
	return weekend
}

func (k calendar) isWeekend(serial int) bool { return k.weekend[k.daysSince(serial, monday)] }

// count returns the working days from first to last.
func (k calendar) count(first, last int) (days int) {
	for day := first; day <= min(last, first+6); day++ {
		if !k.isWeekend(day) {
			days += (last-day)/7 + 1
		}
	}
	for day := range k.holidays {
		if first <= day && day <= last && !k.isWeekend(day) {
			days--
		}
	}
	return days
}

func workdaysBetween(k calendar) Value {
	start, end := k.serial(0), k.serial(1)
	if start > end {
		return integer(-k.count(end, start))
	}
	return integer(k.count(start, end))
}

func workdaysLater(k calendar) Value {
	if k.weekend == [7]bool{true, true, true, true, true, true, true} {
		return errValue
	}
	// Each stride is as long as the days that are still wanted, so it cannot go too far.
	day := k.serial(0)
	for wanted := truncate(math.Floor(k.number(1))); wanted != 0; {
		next := day + wanted
		switch {
		case next < 0 || next > numfmt.MaxSerial(k.date1904()):
			return errNum
		case wanted > 0:
			wanted -= k.count(day+1, next)
		default:
			wanted += k.count(next, day-1)
		}
		day = next
	}
	return integer(day)
}
