package functions

import (
	"cmp"
	"math"
	"math/cmplx"
	"regexp"
	"strconv"
	"strings"

	"cellroom/engine/internal/numfmt"
	"cellroom/engine/sheet"
)

func init() {
	const one = "(number:value)"
	over := func(f func(complex128) complex128) func(Call) Value {
		return ofComplex(func(z complex128) complex128 { return 1 / f(z) })
	}
	logarithm := func(base float64) func(Call) Value {
		return ofComplex(func(z complex128) complex128 { return cmplx.Log(z) / complex(math.Log(base), 0) })
	}
	register("Engineering", []entry{
		{"COMPLEX(real, imaginary, [suffix:text]) toolpak", "A complex number, as text such as 3+4i.", makeComplex},
		{"IMABS" + one, "The modulus of a complex number.", partOfComplex(cmplx.Abs)},
		{"IMAGINARY" + one, "The imaginary part of a complex number.", partOfComplex(func(z complex128) float64 { return imag(z) })},
		{"IMARGUMENT" + one, "The angle of a complex number, in radians.", complexArgument},
		{"IMCONJUGATE" + one, "The complex conjugate.", ofComplex(cmplx.Conj)},
		{"IMCOS" + one, "The complex cosine.", ofComplex(cmplx.Cos)},
		{"IMCOSH" + one, "The complex hyperbolic cosine.", ofComplex(cmplx.Cosh)},
		{"IMCOT" + one, "The complex cotangent.", ofComplex(cmplx.Cot)},
		{"IMCSC" + one, "The complex cosecant.", over(cmplx.Sin)},
		{"IMCSCH" + one, "The complex hyperbolic cosecant.", over(cmplx.Sinh)},
		{"IMDIV(number:value, divisor:value)", "Divides complex numbers.", foldingComplex(func(a, b complex128) complex128 { return a / b })},
		{"IMEXP" + one, "e raised to a complex power.", ofComplex(cmplx.Exp)},
		{"IMLN" + one, "The complex natural logarithm.", ofComplex(cmplx.Log)},
		{"IMLOG10" + one, "The complex logarithm to base 10.", logarithm(10)},
		{"IMLOG2" + one, "The complex logarithm to base 2.", logarithm(2)},
		{"IMPOWER(number:value, exponent) toolpak", "A complex number raised to a power.", complexPower},
		{"IMPRODUCT({number:range})", "Multiplies complex numbers.", foldingComplex(func(a, b complex128) complex128 { return a * b })},
		{"IMREAL" + one, "The real part of a complex number.", partOfComplex(func(z complex128) float64 { return real(z) })},
		{"IMSEC" + one, "The complex secant.", over(cmplx.Cos)},
		{"IMSECH" + one, "The complex hyperbolic secant.", over(cmplx.Cosh)},
		{"IMSIN" + one, "The complex sine.", ofComplex(cmplx.Sin)},
		{"IMSINH" + one, "The complex hyperbolic sine.", ofComplex(cmplx.Sinh)},
		{"IMSQRT" + one, "The complex square root.", ofComplex(func(z complex128) complex128 { return raised(z, 0.5) })},
		{"IMSUB(number:value, subtracted:value)", "Subtracts complex numbers.", foldingComplex(func(a, b complex128) complex128 { return a - b })},
		{"IMSUM({number:range})", "Adds complex numbers.", foldingComplex(func(a, b complex128) complex128 { return a + b })},
		{"IMTAN" + one, "The complex tangent.", ofComplex(cmplx.Tan)},
	})
}

const unsignedNumber = `(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?`

var complexText = regexp.MustCompile(`^(?:([-+]?` + unsignedNumber + `)(?:([-+])(` + unsignedNumber + `)?([ij]))?|([-+]?)(` + unsignedNumber + `)?([ij]))$`)

// asComplex reads a value, or fails the call. It also returns the letter that it is written with, if any.
func (c Call) asComplex(v sheet.Value) (complex128, string) {
	if v.Kind() == sheet.KindBool {
		c.fail(sheet.ErrValue)
	}
	if c.fail(v.Code()); v.Text() == "" {
		return complex(v.Number(), 0), ""
	}
	parts := complexText.FindStringSubmatch(v.Text())
	if c.require(parts != nil); parts == nil {
		return 0, ""
	}
	x, _ := strconv.ParseFloat(cmp.Or(parts[1], "0"), 64)
	y, letter := 0.0, parts[4]+parts[7]
	if letter != "" {
		y, _ = strconv.ParseFloat(parts[2]+parts[5]+cmp.Or(parts[3], parts[6], "1"), 64)
	}
	return complex(x, y), letter
}

func complexResult(z complex128, letter string) Value {
	if cmplx.IsInf(z) || cmplx.IsNaN(z) {
		return errNum
	}
	x, y := numfmt.General(finite(real(z)).Number()), numfmt.General(finite(imag(z)).Number())
	switch y {
	case "0":
		return text(x)
	case "1", "-1":
		y = strings.TrimSuffix(y, "1")
	}
	switch {
	case x == "0":
		x = ""
	case imag(z) > 0:
		x += "+"
	}
	return text(x + y + cmp.Or(letter, "i"))
}

func makeComplex(c Call) Value {
	if letter := c.text(2); letter != "" && letter != "i" && letter != "j" {
		return errValue
	}
	return complexResult(complex(c.number(0), c.number(1)), c.text(2))
}

func ofComplex(f func(complex128) complex128) func(Call) Value {
	return func(c Call) Value {
		z, letter := c.asComplex(c.scalar(0))
		return complexResult(f(z), letter)
	}
}

func partOfComplex(f func(complex128) float64) func(Call) Value {
	return func(c Call) Value {
		z, _ := c.asComplex(c.scalar(0))
		return number(f(z))
	}
}

func complexArgument(c Call) Value {
	if z, _ := c.asComplex(c.scalar(0)); z != 0 {
		return number(cmplx.Phase(z))
	}
	return errDiv0
}

// raised goes by way of the angle, as Excel does, which leaves the same rounding noise.
func raised(z complex128, exponent float64) complex128 {
	if z == 0 && exponent <= 0 {
		return cmplx.NaN()
	}
	sin, cos := sineAndCosine(cmplx.Phase(z) * exponent)
	size := math.Pow(cmplx.Abs(z), exponent)
	return complex(size*cos, size*sin)
}

func complexPower(c Call) Value {
	return ofComplex(func(z complex128) complex128 { return raised(z, c.number(1)) })(c)
}

func foldingComplex(combine func(a, b complex128) complex128) func(Call) Value {
	return func(c Call) Value {
		var total complex128
		letter, started := "", false
		for v := range items(c.args...) {
			z, own := c.asComplex(v)
			if letter = cmp.Or(letter, own); own != "" && own != letter {
				return errValue
			}
			if started {
				z = combine(total, z)
			}
			total, started = z, true
		}
		return complexResult(total, letter)
	}
}
