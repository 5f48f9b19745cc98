package functions

import (
	"math"
	"strconv"
	"strings"

	"cellroom/engine/sheet"
)

func init() {
	entries := []entry{
		{"BESSELI(x, order) toolpak", "The modified Bessel function of the first kind.", bessel(besselI)},
		{"BESSELJ(x, order) toolpak", "The Bessel function of the first kind.", bessel(math.Jn)},
		{"BESSELK(x, order) toolpak", "The modified Bessel function of the second kind.", bessel(besselK)},
		{"BESSELY(x, order) toolpak", "The Bessel function of the second kind.", bessel(math.Yn)},
		{"BITAND(first, second)", "The bits that are set in both numbers.", bitwise(func(a, b uint64) uint64 { return a & b })},
		{"BITLSHIFT(number, bits)", "A number with its bits moved left.", shifting(1)},
		{"BITOR(first, second)", "The bits that are set in either number.", bitwise(func(a, b uint64) uint64 { return a | b })},
		{"BITRSHIFT(number, bits)", "A number with its bits moved right.", shifting(-1)},
		{"BITXOR(first, second)", "The bits that are set in only one of two numbers.", bitwise(func(a, b uint64) uint64 { return a ^ b })},
		{"DELTA(number, [other=0]) toolpak", "1 if two numbers are equal, and otherwise 0.", binary(func(a, b float64) float64 { return sheet.Bool(a == b).Number() })},
		{"ERF(lower, [upper]) toolpak", "The error function, from 0 or between two limits.", errorFunction},
		{"ERF.PRECISE(x) toolpak", "The error function.", unary(math.Erf)},
		{"ERFC.PRECISE(x) toolpak", "The complementary error function.", unary(math.Erfc)},
		{"GESTEP(number, [step=0]) toolpak", "1 if a number reaches a step, and otherwise 0.", binary(func(a, b float64) float64 { return sheet.Bool(a >= b).Number() })},
	}
	for _, from := range radixes {
		for _, to := range radixes {
			params := "(number:value, [places]) toolpak"
			if to.base == 10 {
				params = "(number:value) toolpak"
			}
			if from != to {
				entries = append(entries, entry{from.short + "2" + to.short + params, "A number in " + from.name + " as " + to.name + ".", converting(from, to)})
			}
		}
	}
	register("Engineering", entries)
	registerOlderNames(map[string]string{"ERFC": "ERFC.PRECISE"})
}

func errorFunction(c Call) Value {
	if c.given(1) {
		return number(math.Erf(c.number(1)) - math.Erf(c.number(0)))
	}
	return number(math.Erf(c.number(0)))
}

func bessel(f func(order int, x float64) float64) func(Call) Value {
	return func(c Call) Value {
		if c.number(1) < 0 || c.number(1) > 1e6 {
			return errNum
		}
		return number(f(c.int(1), c.number(0)))
	}
}

// besselI adds up its power series, whose terms never cancel.
func besselI(order int, x float64) (total float64) {
	n := float64(order)
	term := math.Exp(logPower(math.Abs(x)/2, n) - logGamma(n+1))
	for k := 1.0; term > total*0x1p-56; k++ {
		total += term
		term *= x * x / 4 / (k * (k + n))
	}
	if x < 0 && order%2 == 1 {
		return -total
	}
	return total
}

// besselK integrates exp(-x cosh t) cosh(nt), for which the trapezium rule converges exponentially.
func besselK(order int, x float64) float64 {
	if x <= 0 {
		return math.NaN()
	}
	n := float64(order)
	step, total := 0.1/math.Sqrt(max(min(x, 1e3), n, 1)), math.Exp(-x)/2
	for t := step; !math.IsInf(total, 0); t += step {
		term := (math.Exp(n*t-x*math.Cosh(t)) + math.Exp(-n*t-x*math.Cosh(t))) / 2
		if total += term; term <= total*0x1p-60 && x*math.Sinh(t) > n {
			break
		}
	}
	return total * step
}

const bitLimit = 1 << 48

func (c Call) bits(i int) uint64 {
	n := c.number(i)
	c.require(0 <= n && n < bitLimit && n == math.Trunc(n))
	return uint64(n)
}

func bitwise(f func(a, b uint64) uint64) func(Call) Value {
	return func(c Call) Value { return number(float64(f(c.bits(0), c.bits(1)))) }
}

func shifting(direction int) func(Call) Value {
	return func(c Call) Value {
		result := math.Floor(math.Ldexp(float64(c.bits(0)), direction*c.int(1)))
		c.require(result < bitLimit && math.Abs(c.number(1)) < 54)
		return number(result)
	}
}

// radix is a base in which numbers have ten digits, and negative ones are in two's complement.
type radix struct {
	short, name string
	base        int
	modulus     int64
}

var radixes = []radix{{"BIN", "binary", 2, 1 << 10}, {"OCT", "octal", 8, 1 << 30}, {"DEC", "decimal", 10, 0}, {"HEX", "hexadecimal", 16, 1 << 40}}

func converting(from, to radix) func(Call) Value {
	return func(c Call) Value {
		if c.scalar(0).Kind() == sheet.KindBool {
			return errValue
		}
		n := from.read(c, c.scalar(0))
		if to.base == 10 {
			return number(float64(n))
		}
		c.require(-to.modulus/2 <= n && n < to.modulus/2)
		digits := strings.ToUpper(strconv.FormatInt((n+to.modulus)%to.modulus, to.base))
		places := c.intOr(1, len(digits))
		if places < 1 || places > 10 || (n >= 0 && places < len(digits)) {
			return errNum
		}
		return text(strings.Repeat("0", max(places-len(digits), 0)) + digits)
	}
}

func (r radix) read(c Call, v sheet.Value) int64 {
	if r.base == 10 {
		return int64(max(min(c.asNumber(v), maxInteger), -maxInteger))
	}
	digits := c.asText(v)
	n, err := strconv.ParseInt("0"+digits, r.base, 64)
	if c.require(err == nil && len(digits) <= 10); n >= r.modulus/2 {
		n -= r.modulus
	}
	return n
}
