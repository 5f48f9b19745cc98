// Package numfmt turns values into text by Excel's number formats, and typed text back into numbers.
// It follows Excel's US English conventions unless it is given a locale, and all of it is safe for concurrent use.
package numfmt

import (
	"math"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"cellroom/engine/sheet"
)

// Rendered is a value as a cell shows it.
type Rendered struct {
	Text  string
	Color string // "#RRGGBB" when the format names one
	Unfit bool   // the format cannot show the value, such as a negative date, and Text is a row of #
}

var unfit = Rendered{Text: "########", Unfit: true}

// Format shows v by a format code. "" is General. What makes no sense in a code is shown as it stands.
func Format(v sheet.Value, code string, date1904 bool) Rendered {
	return FormatIn(sheet.Locale{}, v, code, date1904)
}

// FormatIn is Format with a locale's marks and names. The code is in English, as files hold it.
func FormatIn(locale sheet.Locale, v sheet.Value, code string, date1904 bool) Rendered {
	switch v.Kind() {
	case sheet.KindNumber:
		return compiledIn(locale, code).number(v.Number(), date1904)
	case sheet.KindText, sheet.KindBool:
		return compiled(code).text(v.String())
	default:
		return Rendered{Text: v.String()}
	}
}

// IsDate reports whether code shows a number as a date, a time of day or an elapsed time.
func IsDate(code string) bool { return compiled(code).numbers[0].isDate }

// HasDay reports whether code shows a year, a month or a day, and not only a time.
func HasDay(code string) bool { return compiled(code).numbers[0].has(year, month, day) }

// NeedsLanguage reports whether code names a month or a day in a language other than English, which Format cannot.
func NeedsLanguage(code string) bool {
	s := compiled(code).numbers[0]
	return s.foreign && slices.ContainsFunc(s.tokens, func(t token) bool { return (t.kind == month || t.kind == day) && len(t.text) > 2 })
}

// IsPercent reports whether code shows a number as a percentage.
func IsPercent(code string) bool { return compiled(code).numbers[0].has(percent) }

// TEXT can make up a new code for every cell, so the cache starts again when it is full.
const maxCached = 4096

var (
	cache  sync.Map
	cached atomic.Int64
)

type cacheKey struct {
	locale sheet.Locale
	code   string
}

func compiled(code string) *format { return compiledIn(sheet.Locale{}, code) }

func compiledIn(locale sheet.Locale, code string) *format {
	key := cacheKey{locale, code}
	if f, ok := cache.Load(key); ok {
		return f.(*format)
	}
	if cached.Add(1)%maxCached == 0 {
		cache.Clear()
	}
	f := compile(code, spellingOf(locale))
	cache.Store(key, f)
	return f
}

func (f *format) text(text string) Rendered {
	if f.texts == nil {
		return Rendered{Text: text}
	}
	var out strings.Builder
	for _, t := range f.texts.tokens {
		if t.kind == textual || t.kind == general {
			out.WriteString(text)
		} else {
			out.WriteString(t.text)
		}
	}
	return Rendered{Text: out.String(), Color: f.texts.color}
}

func (f *format) number(n float64, date1904 bool) Rendered {
	s, signed := f.choose(n)
	if s == nil || math.IsNaN(n) || math.IsInf(n, 0) {
		return unfit
	}
	negative, size := n < 0 && signed, math.Abs(n)
	var text string
	switch {
	case s.isDate:
		var fits bool
		if text, fits = s.date(size, date1904); !fits || negative && !date1904 {
			return unfit
		}
	case s.has(general, textual):
		text = s.general(size)
	case s.has(slash):
		text = s.fraction(size)
	case s.has(exponent):
		text = s.scientific(size)
	default:
		var zero bool
		text, zero = s.fixed(size)
		negative = negative && !zero
	}
	if negative && text != "" {
		text = "-" + text
	}
	return Rendered{Text: text, Color: s.color}
}

// choose picks the section for n. A section that is meant for negative numbers writes their sign itself.
func (f *format) choose(n float64) (s *section, signed bool) {
	sections := f.numbers
	first := sections[0].condition
	if len(sections) == 1 {
		return sections[0], !first.onlyNegative() || !first.holds(n)
	}
	second := sections[1].condition
	if first.operator == "" {
		first.operator = ">"
		if len(sections) == 2 && second.operator == "" {
			first.operator = ">="
		}
	}
	if second.operator == "" && len(sections) == 3 {
		second.operator = "<"
	}
	switch {
	case first.holds(n):
		return sections[0], !first.onlyNegative()
	case second.operator == "":
		return sections[1], first.operator[0] != '>' || first.limit > 0
	case second.holds(n):
		return sections[1], !second.onlyNegative()
	case len(sections) == 3:
		return sections[2], true
	}
	return nil, false
}

// A condition is the [>=100] that may open a section.
type condition struct {
	operator string
	limit    float64
}

func (c condition) holds(n float64) bool {
	switch {
	case n < c.limit:
		return strings.Contains(c.operator, "<")
	case n > c.limit:
		return strings.Contains(c.operator, ">")
	}
	return strings.Contains(c.operator, "=")
}

func (c condition) onlyNegative() bool {
	return c.operator == "<" && c.limit <= 0 || (c.operator == "<=" || c.operator == "=") && c.limit < 0
}
