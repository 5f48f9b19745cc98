package functions

import (
	"math"
	"strconv"
	"strings"
)

func init() {
	register("Maths", []entry{
		{"ARABIC(roman:text)", "A Roman numeral as a number.", arabic},
		{"BASE(number, radix, [length=0])", "A number written in another base.", toBase},
		{"COMBIN(number, chosen)", "The number of ways to choose some items from more.", binary(combinations)},
		{"COMBINA(number, chosen)", "The number of ways to choose items, with repeats.", binary(combinationsWithRepeats)},
		{"DECIMAL(digits:text, radix)", "The number that digits in another base stand for.", fromBase},
		{"FACT(number)", "The factorial.", unary(func(n float64) float64 { return steppedFactorial(n, 1) })},
		{"FACTDOUBLE(number) toolpak", "The double factorial.", unary(func(n float64) float64 { return steppedFactorial(n, 2) })},
		{"MULTINOMIAL({number:range})", "The factorial of a sum over the product of the factorials.", multinomial},
		{"ROMAN(number, [form:value=0])", "A number as a Roman numeral, from classic (0) to shortest (4).", roman},
	})
}

func steppedFactorial(n, step float64) float64 {
	if n < 1-step || n > 300 {
		return math.NaN()
	}
	result := 1.0
	for n = math.Trunc(n); n > 1; n -= step {
		result *= n
	}
	return result
}

// combinations returns NaN outside its domain.
func combinations(n, k float64) float64 {
	if n < 0 || k < 0 || math.Trunc(n) < math.Trunc(k) {
		return math.NaN()
	}
	n, k = math.Trunc(n), math.Trunc(k)
	k, result := min(k, n-k), 1.0
	for i := 1.0; i <= k && !math.IsInf(result, 0); i++ {
		result *= (n - k + i) / i
	}
	return math.Round(result)
}

func combinationsWithRepeats(n, k float64) float64 {
	switch {
	case n < 0 || k < 0:
		return math.NaN()
	case k < 1:
		return 1
	}
	return combinations(math.Trunc(n)+math.Trunc(k)-1, k)
}

func multinomial(c Call) Value {
	total, result := 0.0, 1.0
	for _, n := range c.strictNumbers(c.args...) {
		total += math.Trunc(n)
		result *= combinations(total, n)
	}
	return number(result)
}

func toBase(c Call) Value {
	n, radix, length := c.number(0), c.int(1), c.int(2)
	if n < 0 || n > maxInteger || radix < 2 || radix > 36 || c.number(2) < 0 || length > 255 {
		return errNum
	}
	digits := strings.ToUpper(strconv.FormatInt(int64(n), radix))
	return text(strings.Repeat("0", max(length-len(digits), 0)) + digits)
}

func fromBase(c Call) Value {
	radix, n := c.int(1), 0.0
	if radix < 2 || radix > 36 {
		return errNum
	}
	for _, r := range strings.TrimSpace(c.text(0)) {
		digit, err := strconv.ParseUint(string(r), radix, 8)
		if err != nil {
			return errNum
		}
		n = n*float64(radix) + float64(digit)
	}
	return number(n)
}

const romanLetters = "MDCLXVI"

var romanValues = [...]int{1000, 500, 100, 50, 10, 5, 1}

func arabic(c Call) Value {
	letters, negative := strings.CutPrefix(strings.ToUpper(strings.TrimSpace(c.text(0))), "-")
	total, largest := 0, 0
	for i := len(letters) - 1; i >= 0; i-- {
		place := strings.IndexByte(romanLetters, letters[i])
		switch {
		case place < 0 || len(letters) > 255:
			return errValue
		case romanValues[place] < largest:
			total -= romanValues[place]
		default:
			total, largest = total+romanValues[place], romanValues[place]
		}
	}
	if negative {
		total = -total
	}
	return integer(total)
}

func roman(c Call) Value {
	n, form := c.int(0), truncate(c.asNumber(c.scalar(1)))
	if b, ok := parseBool(c.scalar(1).String()); ok {
		form = map[bool]int{true: 0, false: 4}[b]
	}
	if c.number(0) < 0 || n > 3999 || form < 0 || form > 4 {
		return errValue
	}
	var numeral []byte
	for i, value := range romanValues {
		for ; n >= value; n -= value {
			numeral = append(numeral, romanLetters[i])
		}
		// Classic form takes away only the next power of ten down. Each further form allows one letter more.
		classic := i + 2 - i%2
		for less := min(classic+form, len(romanValues)-1); less >= classic; less-- {
			if n >= value-romanValues[less] {
				numeral, n = append(numeral, romanLetters[less], romanLetters[i]), n-(value-romanValues[less])
				break
			}
		}
	}
	return text(string(numeral))
}
