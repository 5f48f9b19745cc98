package formula

import (
	"strings"

	"cellroom/engine/sheet"
)

// Pool makes copies of a formula share one Formula, and parses only what is new.
// The zero Pool is ready for use, by one goroutine.
type Pool struct {
	known  map[string]*Formula
	above  []*Formula // the last formula seen in each column
	last   *Formula
	tokens []token
	refs   []Ref
	key    []byte
}

// Intern returns the formula that text, without its "=", stands for in the cell at. It keeps no hold on text.
// What does not parse becomes an opaque formula, which has an Err and no Root, and keeps its text.
func (p *Pool) Intern(text string, at sheet.Addr, mode sheet.Mode) *Formula {
	if at.Col >= len(p.above) {
		p.above = append(p.above, make([]*Formula, at.Col+1-len(p.above))...)
	}
	switch above := p.above[at.Col]; {
	case above.wasReadFrom(text, at, mode):
		p.last = above
	case !p.last.wasReadFrom(text, at, mode):
		p.last = p.find(text, at, mode)
	}
	p.above[at.Col] = p.last
	return p.last
}

func (p *Pool) find(text string, at sheet.Addr, mode sheet.Mode) *Formula {
	p.tokens, p.refs = lex(text, at, p.tokens[:0], p.refs[:0])
	p.key = append(p.key[:0], byte(mode))
	for _, t := range p.tokens {
		p.key = append(append(p.key, t.space...), t.text[:len(t.text)-t.tail]...)
		if t.tail > 0 {
			p.key = p.refs[t.ref].appendKey(append(p.key, 0, byte(p.refs[t.ref].Shape)))
		}
	}
	f := p.known[string(p.key)]
	if f == nil {
		if p.known == nil {
			p.known = map[string]*Formula{}
		}
		f = read(strings.Clone(text), at, mode)
		p.known[string(p.key)] = f
	}
	return f
}

// wasReadFrom reports whether text differs from the text that f was read from only by being a copy in another cell.
// That is what most formulas are, and it is far cheaper to find out than lexing.
func (f *Formula) wasReadFrom(text string, at sheet.Addr, mode sheet.Mode) bool {
	if f == nil || f.mode != mode || f.err != nil {
		return false
	}
	for i := range f.tokens {
		t := &f.tokens[i]
		fixed := t.text[:len(t.text)-t.tail]
		if !strings.HasPrefix(text, t.space) || !strings.HasPrefix(text[len(t.space):], fixed) {
			return false
		}
		if text = text[len(t.space)+len(fixed):]; t.tail == 0 {
			continue
		}
		var got Ref
		end, want := scanCoordinates(text, 0, at, &got), &f.refs[t.ref]
		if end == 0 || got.Shape != want.Shape ||
			got.Top != want.Top || got.Left != want.Left || got.Bottom != want.Bottom || got.Right != want.Right {
			return false
		}
		text = text[end:]
	}
	return text == ""
}
