package functions

import "math"

func init() {
	register("Maths", []entry{
		{"CEILING(number, step)", "Rounds up to a multiple.", ceiling},
		{"CEILING.MATH(number, [step=1], [away_from_zero=0])", "Rounds up to a multiple, or a negative number away from zero.", toMultiple(math.Ceil)},
		{"CEILING.PRECISE(number, [step=1])", "Rounds up to a multiple, whatever the signs.", toMultiple(math.Ceil)},
		{"EVEN(number)", "Rounds away from zero to an even number.", unary(func(n float64) float64 { return 2 * awayFromZero(n/2) })},
		{"FLOOR(number, step)", "Rounds down to a multiple.", floor},
		{"FLOOR.MATH(number, [step=1], [towards_zero=0])", "Rounds down to a multiple, or a negative number towards zero.", toMultiple(math.Floor)},
		{"FLOOR.PRECISE(number, [step=1])", "Rounds down to a multiple, whatever the signs.", toMultiple(math.Floor)},
		{"INT(number)", "Rounds down to a whole number.", unary(func(n float64) float64 { return math.Floor(tidy(n)) })},
		{"MROUND(number, step) toolpak", "Rounds to the nearest multiple.", binary(nearestMultiple)},
		{"ODD(number)", "Rounds away from zero to an odd number.", unary(odd)},
		{"ROUND(number, digits)", "Rounds to a number of decimal places, halves away from zero.", rounding(math.Round)},
		{"ROUNDDOWN(number, digits)", "Rounds towards zero.", rounding(math.Trunc)},
		{"ROUNDUP(number, digits)", "Rounds away from zero.", rounding(awayFromZero)},
		{"TRUNC(number, [digits=0])", "Cuts a number off after a number of decimal places.", rounding(math.Trunc)},
	})
	registerOlderNames(map[string]string{"ISO.CEILING": "CEILING.PRECISE"})
}

func awayFromZero(n float64) float64 { return math.Copysign(math.Ceil(math.Abs(n)), n) }

func odd(n float64) float64 { return math.Copysign(2*math.Ceil((math.Abs(n)+1)/2)-1, n) }

func rounding(toWhole func(float64) float64) func(Call) Value {
	return func(c Call) Value { return number(roundTo(c.number(0), c.int(1), toWhole)) }
}

// roundTo rounds the number that Excel shows, to 15 digits, and not the binary one behind it.
func roundTo(n float64, digits int, toWhole func(float64) float64) float64 {
	if digits < 0 {
		scale := math.Pow10(min(-digits, 308))
		return toWhole(tidy(n/scale)) * scale
	}
	scale := math.Pow10(min(digits, 308))
	if math.Abs(n*scale) >= 1e15 {
		return n
	}
	return toWhole(tidy(n*scale)) / scale
}

func multiple(n, step float64, toWhole func(float64) float64) float64 {
	if step == 0 {
		return 0
	}
	return toWhole(tidy(n/step)) * step
}

func toMultiple(toWhole func(float64) float64) func(Call) Value {
	return func(c Call) Value {
		n, step := c.number(0), math.Abs(c.number(1))
		if n < 0 && c.bool(2) {
			step = -step
		}
		return number(multiple(n, step, toWhole))
	}
}

func ceiling(c Call) Value {
	if c.number(0) > 0 && c.number(1) < 0 {
		return errNum
	}
	return number(multiple(c.number(0), c.number(1), math.Ceil))
}

func floor(c Call) Value {
	switch n, step := c.number(0), c.number(1); {
	case n > 0 && step < 0:
		return errNum
	case n != 0 && step == 0:
		return errDiv0
	default:
		return number(multiple(n, step, math.Floor))
	}
}

func nearestMultiple(n, step float64) float64 {
	if sign(n)*sign(step) < 0 {
		return math.NaN()
	}
	return multiple(n, step, math.Round)
}
