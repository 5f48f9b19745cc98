package functions

import "math"

func init() {
	register("Maths", []entry{
		{"ACOS(number)", "The angle with this cosine, in radians.", unary(math.Acos)},
		{"ACOSH(number)", "The inverse hyperbolic cosine.", unary(math.Acosh)},
		{"ACOT(number)", "The angle with this cotangent, in radians.", unary(func(n float64) float64 { return math.Atan2(1, n) })},
		{"ACOTH(number)", "The inverse hyperbolic cotangent.", unary(func(n float64) float64 { return math.Atanh(1 / n) })},
		{"ASIN(number)", "The angle with this sine, in radians.", unary(math.Asin)},
		{"ASINH(number)", "The inverse hyperbolic sine.", unary(math.Asinh)},
		{"ATAN(number)", "The angle with this tangent, in radians.", unary(math.Atan)},
		{"ATAN2(x, y)", "The angle of a point from the x axis, in radians.", angleOf},
		{"ATANH(number)", "The inverse hyperbolic tangent.", unary(math.Atanh)},
		{"COS(radians)", "The cosine.", unary(cosine)},
		{"COSH(number)", "The hyperbolic cosine.", unary(math.Cosh)},
		{"COT(radians)", "The cotangent.", reciprocal(tangent)},
		{"COTH(number)", "The hyperbolic cotangent.", reciprocal(math.Tanh)},
		{"CSC(radians)", "The cosecant.", reciprocal(sine)},
		{"CSCH(number)", "The hyperbolic cosecant.", reciprocal(math.Sinh)},
		{"DEGREES(radians)", "Radians as degrees.", unary(func(n float64) float64 { return n * 180 / math.Pi })},
		{"PI()", "The number pi.", constant(number(math.Pi))},
		{"RADIANS(degrees)", "Degrees as radians.", unary(func(n float64) float64 { return n * math.Pi / 180 })},
		{"SEC(radians)", "The secant.", reciprocal(cosine)},
		{"SECH(number)", "The hyperbolic secant.", reciprocal(math.Cosh)},
		{"SIN(radians)", "The sine.", unary(sine)},
		{"SINH(number)", "The hyperbolic sine.", unary(math.Sinh)},
		{"TAN(radians)", "The tangent.", unary(tangent)},
		{"TANH(number)", "The hyperbolic tangent.", unary(math.Tanh)},
	})
}

// sineAndCosine places an angle on the circle as Excel does, by a pi of 64 bits, and gives up where Excel does.
func sineAndCosine(radians float64) (sin, cos float64) {
	const quarter, quarterRest = float64(math.Pi / 2), 0x235p-63
	if math.Abs(radians) >= 1<<27 {
		return math.NaN(), math.NaN()
	}
	turns := math.Round(radians / quarter)
	sin, cos = math.Sincos(math.FMA(-turns, quarter, radians) - turns*quarterRest)
	for range int(turns) & 3 {
		sin, cos = cos, -sin
	}
	return sin, cos
}

func sine(radians float64) float64 {
	sin, _ := sineAndCosine(radians)
	return sin
}

func cosine(radians float64) float64 {
	_, cos := sineAndCosine(radians)
	return cos
}

func tangent(radians float64) float64 { return sine(radians) / cosine(radians) }

func reciprocal(f func(float64) float64) func(Call) Value {
	return func(c Call) Value { return quotient(1, f(c.number(0))) }
}

func angleOf(c Call) Value {
	if c.number(0) == 0 && c.number(1) == 0 {
		return errDiv0
	}
	return number(math.Atan2(c.number(1), c.number(0)))
}
