package numfmt

import (
	"fmt"
	"math"
	"strconv"
	"strings"
)

// A decimal is a number's first 15 digits, which are all that Excel shows. Rounding these, and not the
// binary number, is what makes 1.005 show as 1.01.
type decimal struct {
	digits string // no zero at either end; empty for 0
	point  int    // how many digits stand before the decimal point; it may lie outside them
}

func newDecimal(size float64) decimal {
	if size == 0 {
		return decimal{}
	}
	mantissa, power, _ := strings.Cut(strconv.FormatFloat(size, 'e', 14, 64), "e")
	point, _ := strconv.Atoi(power)
	return decimal{strings.TrimRight(strings.Replace(mantissa, ".", "", 1), "0"), point + 1}
}

// shifted returns d times a power of ten.
func (d decimal) shifted(power int) decimal {
	if d.digits != "" {
		d.point += power
	}
	return d
}

// rounded returns d to so many decimal places, halves away from zero.
func (d decimal) rounded(places int) decimal {
	keep := d.point + places
	switch {
	case keep >= len(d.digits):
		return d
	case keep < 0 || keep == 0 && d.digits[0] < '5':
		return decimal{}
	case d.digits[keep] < '5':
		return decimal{strings.TrimRight(d.digits[:keep], "0"), d.point}
	}
	kept := []byte(strings.TrimRight(d.digits[:keep], "9"))
	if len(kept) == 0 {
		return decimal{"1", d.point + 1}
	}
	kept[len(kept)-1]++
	return decimal{string(kept), d.point}
}

// split returns the digits before and after the point. Either may be empty.
func (d decimal) split() (whole, fraction string) {
	switch {
	case d.point <= 0:
		return "", strings.Repeat("0", -d.point) + d.digits
	case d.point >= len(d.digits):
		return d.digits + strings.Repeat("0", d.point-len(d.digits)), ""
	}
	return d.digits[:d.point], d.digits[d.point:]
}

func (d decimal) plain() string {
	whole, fraction := d.split()
	if whole == "" {
		whole = "0"
	}
	if fraction == "" {
		return whole
	}
	return whole + "." + fraction
}

func (d decimal) scientific() string {
	return fmt.Sprintf("%sE%+03d", decimal{d.digits, 1}.plain(), d.point-1)
}

// General returns n as text the way that Excel's & operator does: to 15 digits, and with an exponent
// only when it would otherwise take more than 20 characters.
func General(n float64) string {
	switch {
	case n == math.Trunc(n) && math.Abs(n) < 1e15:
		return strconv.FormatInt(int64(n), 10)
	case math.IsNaN(n) || math.IsInf(n, 0):
		return unfit.Text
	case n < 0:
		return "-" + General(-n)
	}
	d := newDecimal(n)
	if text := d.plain(); len(text) <= 20 {
		return text
	}
	return d.scientific()
}

// shortGeneral is what the General format shows: at most 11 characters.
func shortGeneral(size float64) string {
	const width = 11
	d := newDecimal(size)
	if text := d.plain(); len(text) <= width {
		return text
	}
	if r := d.rounded(max(width-1-max(d.point, 1), 0)); d.point > -4 && r.point <= width {
		return r.plain()
	}
	return d.rounded(6 - d.point).scientific()
}
