package functions

import (
	"cmp"
	"math"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"cellroom/engine/sheet"
)

// compare orders values as Excel sorts them: numbers, text, booleans, errors, blanks. Case counts for nothing.
func compare(a, b sheet.Value) int {
	switch {
	case a.Kind() != b.Kind():
		return cmp.Compare(a.Kind()-1, b.Kind()-1) // blank, which is 0, wraps round to last
	case a.Kind() == sheet.KindText:
		return compareText(a.Text(), b.Text())
	}
	return cmp.Compare(a.Number(), b.Number())
}

// same reports whether compare would return 0.
func same(a, b sheet.Value) bool {
	return a.Kind() == b.Kind() && a.Number() == b.Number() && strings.EqualFold(a.Text(), b.Text())
}

// compareOperands is compare for the operators: a blank is the other side's zero, and only 15 digits count.
func compareOperands(a, b sheet.Value) int {
	a, b = blankAs(a, b.Kind()), blankAs(b, a.Kind())
	if a.Kind() != sheet.KindNumber || b.Kind() != sheet.KindNumber {
		return compare(a, b)
	}
	x, y := a.Number(), b.Number()
	if x != y && math.Abs(x-y) < 1e-14*math.Abs(x) {
		x, y = fifteenDigits(x), fifteenDigits(y)
	}
	return cmp.Compare(x, y)
}

func blankAs(v sheet.Value, kind sheet.Kind) sheet.Value {
	switch {
	case !v.IsBlank():
		return v
	case kind == sheet.KindText:
		return sheet.Text("")
	case kind == sheet.KindBool:
		return sheet.Bool(false)
	}
	return sheet.Number(0)
}

// compareText follows Windows: symbols, digits, then letters. Accents, hyphens and apostrophes only break ties.
func compareText(a, b string) int {
	for x, y := a, b; x != "" || y != ""; {
		var first, second rune
		first, x = nextWeight(x)
		second, y = nextWeight(y)
		if first != second {
			return cmp.Compare(first, second)
		}
	}
	if strings.EqualFold(a, b) {
		return 0
	}
	return cmp.Or(cmp.Compare(len(a), len(b)), strings.Compare(strings.ToLower(a), strings.ToLower(b)), strings.Compare(a, b))
}

const symbolOrder = " !\"#$%&()*,./:;?@[\\]^_`{|}~+<=>"

// nextWeight takes the next character that counts off s, and returns its place in the order, or 0 at the end.
func nextWeight(s string) (rune, string) {
	for s != "" && (s[0] == '-' || s[0] == '\'') {
		s = s[1:]
	}
	if s == "" {
		return 0, ""
	}
	r, size := utf8.DecodeRuneInString(s)
	if r >= utf8.RuneSelf {
		if parts := norm.NFD.PropertiesString(s).Decomposition(); parts != nil {
			r, _ = utf8.DecodeRune(parts)
		}
	}
	switch {
	case r < ' ':
		return r + 1, s[size:]
	case r < utf8.RuneSelf && !unicode.IsLetter(r) && !unicode.IsDigit(r):
		return ' ' + 2 + rune(strings.IndexRune(symbolOrder, r)), s[size:]
	}
	return utf8.RuneSelf + unicode.ToLower(r), s[size:]
}
