package csv

import (
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/width"

	"cellroom/engine/internal/numfmt"
)

// A number is a field that was read as one, with the format that shows it as it was written.
type number struct {
	value  float64
	format string
	places int // after the decimal mark
}

// An amount is what stands around a number's digits.
type amount struct {
	sign          byte // '-', '+', '(', debit, credit or 0
	before, after string
	percent       bool
}

const (
	debit  = 'D'
	credit = 'C'

	exactDigits = 15 // as many as every number holds
)

// parseNumber reads 1234.5, 1,234.50, 1 234,5, $3.50, 12 €, 5%, (12), 12-, 5.00 DR and 1.2E+05.
// What would lose a digit as a number is not one: 05150, +4915112345678, a 16-digit card number.
func parseNumber(field string, decimalComma bool) (n number, ok bool) {
	a, digits := cutAmount(plainCharacters(field))
	if digits == "" || digits[0] > '9' || !isDigit(digits[len(digits)-1]) {
		return n, false
	}
	mark := "."
	if decimalComma {
		mark = ","
	}
	mantissa, power := digits, ""
	if i := max(strings.IndexByte(digits, 'e'), strings.IndexByte(digits, 'E')); i >= 0 {
		mantissa, power = digits[:i], digits[i:]
	}
	whole, fraction, _ := strings.Cut(mantissa, mark)
	whole, grouped := ungroup(whole)
	const shortestPhoneNumber = 7
	switch {
	case !allDigits(whole) || !allDigits(fraction) || mantissa == mark || mantissa == "",
		len(whole) > 1 && whole[0] == '0',
		power != "" && len(whole) > 1, // 2310009E13 is an identifier
		power == "" && losesDigits(whole, fraction),
		a.sign == '+' && fraction == "" && len(whole) >= shortestPhoneNumber && !strings.ContainsAny(mantissa, ",."):
		return n, false
	}
	if grouped || decimalComma {
		digits = whole + "." + fraction + power
	}
	value, err := strconv.ParseFloat(digits, 64)
	if err != nil || strings.Contains(power, "_") {
		return n, false
	}
	if a.percent {
		value = numfmt.Hundredth(value)
	}
	if (a.sign == '-' || a.sign == '(' || a.sign == debit) && value != 0 {
		value = -value
	}
	return number{value, a.format(grouped, whole, fraction, power), len(fraction)}, true
}

// losesDigits allows a fraction the 17 digits with which programs print a number in full.
func losesDigits(whole, fraction string) bool {
	return len(whole) > exactDigits || len(whole)+len(fraction) > 17 && len(strings.Trim(whole+fraction, "0")) > 17
}

var lookalikes = strings.NewReplacer("\u2212", "-", "\u00A0", " ", "\u202F", " ", "\u2009", " ", "\u2019", "'")

// plainCharacters replaces typographic minus signs and spaces, and full-width digits.
func plainCharacters(field string) string {
	if utf8.RuneCountInString(field) == len(field) {
		return field
	}
	return lookalikes.Replace(width.Fold.String(field))
}

// cutAmount takes a sign, and a currency or percent sign, off either end.
func cutAmount(text string) (a amount, digits string) {
	text, a.sign = cutDebitOrCredit(text)
	for {
		text = strings.Trim(text, " ")
		first, head := utf8.DecodeRuneInString(text)
		if head == len(text) || isDigit(text[0]) && isDigit(text[len(text)-1]) {
			return a, text
		}
		last, tail := utf8.DecodeLastRuneInString(text)
		bare, end := !a.percent && a.before == "" && a.after == "", len(text)-tail
		wordEnd, wordStart := max(strings.IndexByte(text, ' '), 0), strings.LastIndexByte(text, ' ')+1
		switch {
		case a.sign == 0 && first == '(' && last == ')':
			a.sign, text = '(', text[head:end]
		case a.sign == 0 && (first == '-' || first == '+'):
			a.sign, text = text[0], text[head:]
		case a.sign == 0 && last == '-':
			a.sign, text = '-', text[:end]
		case bare && isCurrency(text[:wordEnd]):
			a.before, text = text[:wordEnd]+" ", text[wordEnd:]
		case bare && wordStart > 0 && isCurrency(text[wordStart:]):
			a.after, text = " "+text[wordStart:], text[:wordStart]
		case bare && last == '%':
			a.percent, text = true, text[:end]
		case bare && unicode.Is(unicode.Sc, first):
			if text[head] == ' ' {
				head++
			}
			a.before, text = text[:head], text[head:]
		case bare && unicode.Is(unicode.Sc, last):
			if text[end-1] == ' ' {
				end--
			}
			a.after, text = text[end:], text[:end]
		default:
			return a, text
		}
	}
}

// isCurrency knows the commonest currencies that are written as a word beside the amount. Codes such as TOP and PHP have other uses.
func isCurrency(word string) bool {
	switch word {
	case "USD", "EUR", "GBP", "CHF", "JPY", "CAD", "AUD", "NZD", "SEK", "NOK", "DKK", "PLN", "CZK", "HUF", "INR", "CNY", "HKD", "SGD", "ZAR", "BRL", "MXN",
		"US$", "R$", "kr", "zł", "Kč":
		return true
	}
	return false
}

// cutDebitOrCredit takes a bank's DR or CR off an amount. 5DR and CR 12 are more likely codes, so a mark that
// comes first, or with no space, needs a decimal.
func cutDebitOrCredit(text string) (rest string, sign byte) {
	const length = len("DR")
	if len(text) <= length {
		return text, 0
	}
	bare := strings.TrimSuffix(text, ".")
	if sign := signMarked(bare[len(bare)-length:]); sign != 0 && strings.ContainsAny(bare, " .,") {
		return bare[:len(bare)-length], sign
	}
	if sign := signMarked(text[:length]); sign != 0 && text[length] == ' ' && strings.ContainsAny(text, ".,") {
		return text[length:], sign
	}
	return text, 0
}

func signMarked(letters string) byte {
	switch letters {
	case "DR", "Dr", "dr":
		return debit
	case "CR", "Cr", "cr":
		return credit
	}
	return 0
}

// ungroup takes out thousands separators, if they are all one mark and stand where they belong.
// Commas may also stand as they do in India: 12,34,567.
func ungroup(whole string) (digits string, grouped bool) {
	i := 0
	for i < len(whole) && isDigit(whole[i]) {
		i++
	}
	if i < 1 || i > 3 || i == len(whole) || strings.IndexByte(",. '", whole[i]) < 0 {
		return whole, false
	}
	groups := strings.Split(whole, whole[i:i+1])
	size := 3
	if whole[i] == ',' && i < 3 && len(groups) > 2 && len(groups[1]) == 2 {
		size = 2
	}
	for j, group := range groups[1:] {
		if j == len(groups)-2 {
			size = 3
		}
		if len(group) != size {
			return whole, false
		}
	}
	return strings.Join(groups, ""), true
}

// format returns the number format that shows the digits as they were written, or "" if General does.
func (a amount) format(grouped bool, whole, fraction, power string) string {
	marked := a.percent || a.before != "" || a.after != "" || a.sign == debit || a.sign == credit
	if !grouped && !marked && power == "" && generalShows(whole, fraction) {
		return ""
	}
	code := "0"
	if grouped {
		code = "#,##0"
	}
	code = fixedFormat(code, len(fraction))
	if power != "" {
		code += "E+00"
	}
	switch {
	case a.percent:
		code += "%"
	case a.before != "":
		code = `"` + a.before + `"` + code
	case a.after != "":
		code += `"` + a.after + `"`
	}
	switch a.sign {
	case '(':
		return code + ";(" + code + ")"
	case debit, credit:
		return code + `" CR";` + code + `" DR"`
	}
	return code
}

// generalShows reports whether a number needs no format. One with more digits than any format shows is left without.
func generalShows(whole, fraction string) bool {
	const width = 11
	if len(whole)+len(fraction) > exactDigits && len(strings.Trim(whole+fraction, "0")) > exactDigits {
		return true
	}
	if fraction == "" {
		return len(whole) <= width
	}
	return fraction[len(fraction)-1] != '0' && len(whole)+len(".")+len(fraction) <= width
}

func fixedFormat(whole string, places int) string {
	const maxPlaces = 30
	if places == 0 {
		return whole
	}
	return whole + "." + strings.Repeat("0", min(places, maxPlaces))
}

func isDigit(b byte) bool { return '0' <= b && b <= '9' }

func allDigits(text string) bool {
	for i := range len(text) {
		if !isDigit(text[i]) {
			return false
		}
	}
	return true
}
