package numfmt

import (
	"math"
	"slices"
	"strconv"
	"strings"
)

// The methods here show a number's size. Its sign is their caller's business.

func (s *section) general(size float64) string {
	var out strings.Builder
	for _, t := range s.tokens {
		if t.kind == general || t.kind == textual {
			t.text = strings.Replace(shortGeneral(size), ".", s.point, 1)
		}
		out.WriteString(t.text)
	}
	return out.String()
}

// fixed also reports whether the digits that it shows are all zero.
func (s *section) fixed(size float64) (text string, zero bool) {
	d := newDecimal(size).shifted(s.scale).rounded(countDigits(s.tokens[s.find(point):]))
	return s.fill(s.tokens, d), d.digits == "" && s.has(digit)
}

func (s *section) scientific(size float64) string {
	at := s.find(exponent)
	mantissa, dot := s.tokens[:at], min(s.find(point), at)
	width, places := countDigits(mantissa[:dot]), countDigits(mantissa[dot:])
	d := newDecimal(size)
	// Rounding may carry into a new digit, which moves the exponent.
	d = d.rounded(places - powerFor(d, width))
	power := powerFor(d, width)

	if d.digits == "" { // zero fills every place before the point
		d = decimal{strings.Repeat("0", width), width}
	}
	letter, sign := s.tokens[at].text[:1], strings.Trim(s.tokens[at].text[1:], "-")
	if power < 0 {
		sign = "-"
	}
	digits := at + 1 // the sign goes with them
	for digits < len(s.tokens) && s.tokens[digits].kind != digit {
		digits++
	}
	return s.fill(mantissa, d.shifted(-power)) + letter + fillFraction(s.tokens[at+1:digits], "") +
		sign + fillWhole(s.tokens[digits:], strconv.Itoa(max(power, -power)), "")
}

// powerFor returns the exponent to show. It is a multiple of the digits before the point, as in ##0.0E+0.
func powerFor(d decimal, width int) int {
	if d.digits == "" || width == 0 {
		return d.point
	}
	return int(math.Floor(float64(d.point-1)/float64(width))) * width
}

// fill puts d into the placeholders on both sides of the point.
func (s *section) fill(tokens []token, d decimal) string {
	whole, fraction := d.split()
	dot := min(s.find(point), len(tokens))
	text := fillWhole(tokens[:dot], whole, s.separator())
	if dot < len(tokens) && countDigits(tokens[:dot]) == 0 {
		text += whole
	}
	return text + fillFraction(tokens[dot:], fraction)
}

// separator returns what stands between thousands, or "".
func (s *section) separator() string {
	if s.grouped {
		return s.group
	}
	return ""
}

// fillWhole sets digits flush right. The first placeholder takes all that the others have no room for.
func fillWhole(tokens []token, digits, separator string) string {
	var out strings.Builder
	left, first := countDigits(tokens), true
	put := func(text string, place int) {
		out.WriteString(text)
		switch {
		case separator == "" || place == 1 || place%3 != 1 || text == "":
		case text == " ":
			out.WriteByte(' ')
		default:
			out.WriteString(separator)
		}
	}
	for _, t := range tokens {
		if t.kind != digit {
			out.WriteString(t.text)
			continue
		}
		place := left
		if first {
			place = max(left, len(digits))
		}
		for ; place >= left; place-- {
			if i := len(digits) - place; i >= 0 {
				put(digits[i:i+1], place)
			} else {
				put(padding(t), place)
			}
		}
		left, first = left-1, false
	}
	return out.String()
}

// fillFraction sets digits flush left.
func fillFraction(tokens []token, digits string) string {
	var out strings.Builder
	for _, t := range tokens {
		switch {
		case t.kind != digit:
			out.WriteString(t.text)
		case digits == "":
			out.WriteString(padding(t))
		default:
			out.WriteByte(digits[0])
			digits = digits[1:]
		}
	}
	return out.String()
}

// padding is what a placeholder shows when there is no digit for it.
func padding(t token) string {
	switch t.text {
	case "0":
		return "0"
	case "?":
		return " "
	}
	return ""
}

func countDigits(tokens []token) (n int) {
	for _, t := range tokens {
		if t.kind == digit {
			n++
		}
	}
	return n
}

func (s *section) fraction(size float64) string {
	bar := s.find(slash)
	start, end := bar, bar+1
	for s.kindAt(start-1) == digit {
		start--
	}
	for s.kindAt(end) == digit {
		end++
	}
	before, above, below := s.tokens[:start], s.tokens[start:bar], s.tokens[bar+1:end]

	size *= math.Pow10(s.scale)
	mixed, whole := countDigits(before) > 0, 0.0
	if mixed {
		whole, size = math.Modf(size)
	}
	denominator, err := strconv.ParseFloat(s.tokens[bar].text[1:], 64)
	fixed := err == nil
	if !fixed {
		denominator = bestDenominator(size, math.Pow10(min(len(below), 7))-1)
	}
	numerator := math.Round(size * denominator)
	if mixed && numerator == denominator {
		whole, numerator = whole+1, 0
	}

	text := fillWhole(above, wholeDigits(numerator), "") + s.tokens[bar].text
	if !fixed {
		text += fillFraction(below, wholeDigits(denominator))
	}
	digits := wholeDigits(whole)
	switch {
	case mixed && numerator == 0 && !slices.Contains(above, token{digit, "0"}):
		text = strings.Repeat(" ", len(text))
	case whole == 0:
		digits = ""
	}
	return fillWhole(before, digits, s.separator()) + text + fillFraction(s.tokens[end:], "")
}

func wholeDigits(n float64) string { return strconv.FormatFloat(n, 'f', 0, 64) }

// bestDenominator follows the continued fraction of x for as long as its denominator fits, as Excel does.
func bestDenominator(x, limit float64) float64 {
	previous, current := 0.0, 1.0
	for _, rest := math.Modf(x); rest > 1e-10; {
		var term float64
		term, rest = math.Modf(1/rest + 1e-11)
		next := term*current + previous
		if next > limit {
			break
		}
		previous, current = current, next
	}
	return current
}
