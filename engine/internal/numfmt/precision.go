package numfmt

import (
	"math"
	"strconv"

	"cellroom/engine/sheet"
)

// AsDisplayed returns a number with only the digits that a format shows of it, as Excel's "Set precision as displayed"
// stores it. Dates, fractions and General keep all theirs, and other values are returned as they are.
func AsDisplayed(v sheet.Value, code string) sheet.Value {
	if v.Kind() != sheet.KindNumber || code == "" {
		return v
	}
	s, _ := compiled(code).choose(v.Number())
	if s == nil || s.isDate || !s.has(digit) || s.has(general, textual, slash) {
		return v
	}
	d := newDecimal(math.Abs(v.Number()))
	end := s.find(exponent)
	dot := min(s.find(point), end)
	places := countDigits(s.tokens[dot:end]) + s.scale
	if s.has(exponent) {
		places -= powerFor(d, countDigits(s.tokens[:dot]))
	}
	size, err := strconv.ParseFloat(d.rounded(places).plain(), 64)
	switch {
	case err != nil: // it rounds past the largest number
		return v
	case size == 0:
		return sheet.Number(0)
	}
	return sheet.Number(math.Copysign(size, v.Number()))
}
