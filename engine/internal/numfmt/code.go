package numfmt

import (
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"
)

// A format is a compiled code.
type format struct {
	numbers []*section // one to three
	texts   *section   // nil when text is shown as it is
}

// A section is the part of a code between semicolons.
type section struct {
	spelling
	tokens    []token
	condition condition
	color     string
	isDate    bool
	foreign   bool // it names a language other than English
	grouped   bool // thousands are separated
	scale     int  // the power of ten that percent signs and trailing commas multiply by
}

type token struct {
	kind kind
	text string
}

type kind uint8

const (
	literal kind = iota
	digit        // 0, # or ?
	point
	comma
	percent
	exponent
	slash
	textual // @
	general
	year // this and all below make a section a date
	month
	day
	hour
	minute
	second
	subsecond
	elapsed
	meridiem
)

var symbols = map[byte]kind{'0': digit, '#': digit, '?': digit, '.': point, ',': comma, '%': percent, '/': slash, '@': textual}

var dateLetters = map[byte]kind{'y': year, 'e': year, 'm': month, 'd': day, 'h': hour, 's': second}

func compile(code string, spelling spelling) *format {
	if code == "" {
		code = "General"
	}
	var sections []*section
	for more := true; more && len(sections) < 4; {
		s := &section{spelling: spelling}
		code, more = s.read(code)
		s.resolve()
		sections = append(sections, s)
	}
	f := &format{numbers: sections}
	if last := len(sections) - 1; last == 3 || sections[last].has(textual) {
		f.numbers, f.texts = sections[:last], sections[last]
	}
	if len(f.numbers) == 0 {
		f.numbers = []*section{{spelling: spelling, tokens: []token{{kind: general}}}}
	}
	return f
}

func (s *section) has(kinds ...kind) bool { return s.find(kinds...) < len(s.tokens) }

// find returns the index of the first token of one of these kinds, or the number of tokens.
func (s *section) find(kinds ...kind) int {
	for i, t := range s.tokens {
		if slices.Contains(kinds, t.kind) {
			return i
		}
	}
	return len(s.tokens)
}

func (s *section) add(k kind, text string) { s.tokens = append(s.tokens, token{k, text}) }

// read takes one section off the front of code, and reports whether another follows.
func (s *section) read(code string) (rest string, more bool) {
	for code != "" {
		first, after := cutRune(code)
		letter := code[0] | ('a' - 'A')
		var text string
		switch {
		case first == ";":
			return after, true
		case first == `"`:
			text, after, _ = strings.Cut(after, `"`)
			s.add(literal, text)
		case first == `\`:
			text, after = cutRune(after)
			s.add(literal, text)
		case first == "_":
			_, after = cutRune(after)
			s.add(literal, " ")
		case first == "*":
			_, after = cutRune(after)
		case first == "[":
			text, after, _ = strings.Cut(after, "]")
			s.bracket(text)
		case symbols[code[0]] != literal:
			s.add(symbols[code[0]], first)
		default:
			k, size := word(code, letter)
			size = max(size, len(first))
			s.add(k, code[:size])
			after = code[size:]
		}
		code = after
	}
	return "", false
}

// word measures the keyword or the run of one date letter that opens code.
func word(code string, letter byte) (kind, int) {
	for _, keyword := range []token{{general, "General"}, {meridiem, "AM/PM"}, {meridiem, "A/P"}, {exponent, "E+"}, {exponent, "E-"}} {
		if n := len(keyword.text); len(code) >= n && strings.EqualFold(code[:n], keyword.text) {
			return keyword.kind, n
		}
	}
	k := dateLetters[letter]
	if k == literal {
		return literal, 0
	}
	return k, len(code) - len(strings.TrimLeft(code, string([]byte{letter, letter - ('a' - 'A')})))
}

func cutRune(text string) (first, rest string) {
	_, size := utf8.DecodeRuneInString(text)
	return text[:size], text[size:]
}

// No primary language, as in f800, means the computer's own.
const primaryLanguage, english = 0x3FF, 9

// isForeign reads a language given as a tag, such as es-es, or as Windows numbers it, such as c0a.
func isForeign(language string) bool {
	if id, err := strconv.ParseUint(language, 16, 32); err == nil {
		return id&primaryLanguage != 0 && id&primaryLanguage != english
	}
	return language != "" && !strings.HasPrefix(language, "en") && !strings.HasPrefix(language, "x-")
}

func isEnglish(language string) bool {
	if id, err := strconv.ParseUint(language, 16, 32); err == nil {
		return id&primaryLanguage == english
	}
	return strings.HasPrefix(language, "en")
}

// bracket takes in a currency, a condition, an elapsed time or a colour.
func (s *section) bracket(text string) {
	lower := strings.ToLower(text)
	switch {
	case text == "":
	case text[0] == '$':
		symbol, language, _ := strings.Cut(text[1:], "-")
		s.add(literal, symbol)
		s.foreign = isForeign(strings.ToLower(language))
		if isEnglish(strings.ToLower(language)) {
			s.language = &Languages[0]
		}
	case strings.IndexAny(text, "<=>") == 0:
		number := strings.TrimLeft(text, "<=>")
		limit, _ := strconv.ParseFloat(strings.TrimSpace(number), 64)
		s.condition = condition{text[:len(text)-len(number)], limit}
	case secondsIn[lower[0]] > 0 && strings.Trim(lower, lower[:1]) == "":
		s.add(elapsed, lower)
	case namedColor(lower) != "":
		s.color = namedColor(lower)
	}
}

// resolve settles the tokens whose meaning depends on their neighbours.
func (s *section) resolve() {
	s.isDate = slices.ContainsFunc(s.tokens, func(t token) bool { return t.kind >= year })
	if s.isDate {
		s.resolveSubseconds()
		s.resolveMinutes()
		s.resolveElapsed()
		return
	}
	s.resolveFraction()
	for i := range s.tokens {
		t := &s.tokens[i]
		switch {
		case t.kind == percent:
			s.scale += 2
		case t.kind == point && (s.kindAt(i-1) == digit || s.kindAt(i+1) == digit):
			t.text = s.point
		case t.kind != comma:
		case i == 0 || !slices.Contains([]kind{digit, point, comma}, s.tokens[i-1].kind):
			t.kind = literal
		case s.kindAt(i+1) == digit:
			s.grouped, t.text = s.grouped || i < s.find(point), ""
		default:
			s.scale, t.text = s.scale-3, ""
		}
	}
}

func (s *section) kindAt(i int) kind {
	if i < 0 || i >= len(s.tokens) {
		return literal
	}
	return s.tokens[i].kind
}

// resolveFraction keeps a slash that stands between digits. A fixed denominator becomes the slash's text.
func (s *section) resolveFraction() {
	for i := 0; i < len(s.tokens); i++ {
		if s.tokens[i].kind != slash {
			continue
		}
		end, fixed := i+1, ""
		for ; end < len(s.tokens) && len(s.tokens[end].text) == 1 && isDigit(s.tokens[end].text[0]); end++ {
			fixed += s.tokens[end].text
		}
		switch {
		case s.kindAt(i-1) != digit || s.find(slash) < i:
			s.tokens[i].kind = literal
		case fixed != "" && fixed[0] != '0':
			s.tokens = slices.Replace(s.tokens, i, end, token{slash, "/" + fixed})
		case s.kindAt(i+1) != digit:
			s.tokens[i].kind = literal
		}
	}
}

func (s *section) resolveSubseconds() {
	for i := 0; i < len(s.tokens); i++ {
		end := i + 1
		for end < len(s.tokens) && end-i <= 3 && s.tokens[end] == (token{digit, "0"}) {
			end++
		}
		if s.tokens[i].kind == point && end > i+1 {
			s.tokens = slices.Replace(s.tokens, i, end, token{subsecond, strings.Repeat("0", end-i-1)})
		}
	}
}

// resolveMinutes reads m and mm as minutes when they come right after hours, or next to seconds.
func (s *section) resolveMinutes() {
	var previous *token
	for i := range s.tokens {
		t := &s.tokens[i]
		if t.kind < year || t.kind == meridiem {
			continue
		}
		switch {
		case previous == nil:
		case t.kind == month && len(t.text) <= 2 && (previous.kind == hour || previous.kind == elapsed || previous.kind == second && !s.has(minute)):
			t.kind = minute
		case t.kind == second && previous.kind == month && len(previous.text) <= 2:
			previous.kind = minute
		}
		previous = t
	}
}

// resolveElapsed makes a unit that is elapsed in one place elapsed in all.
func (s *section) resolveElapsed() {
	first := s.find(elapsed)
	if first == len(s.tokens) {
		return
	}
	unit := map[byte]kind{'h': hour, 'm': minute, 's': second}[s.tokens[first].text[0]]
	for i, t := range s.tokens {
		if t.kind == unit {
			s.tokens[i] = token{elapsed, strings.ToLower(t.text)}
		}
	}
}

func isDigit(b byte) bool { return '0' <= b && b <= '9' }
