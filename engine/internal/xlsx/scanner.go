package xlsx

import (
	"bytes"
	"errors"
	"fmt"
)

const maxDepth = 256

var (
	errTooDeep = errors.New("the XML is nested too deep")
	errCutOff  = errors.New("the XML is cut off")
)

// A scanner walks the large parts, sheets and shared strings, without allocating. It knows where
// in the source each tag lies, which is what lets a sheet be patched.
type scanner struct {
	data []byte
	pos  int      // just past the last tag
	open [][]byte // the names of the elements that the scanner is in
	err  error

	// The last tag.
	start int
	name  []byte // without its prefix
	attrs []attribute
	empty bool // it closed itself
}

// An attribute's value is still escaped.
type attribute struct{ name, value []byte }

// level returns what to give child in order to walk the element that was just opened.
func (s *scanner) level() int {
	if s.empty {
		return -1
	}
	return len(s.open)
}

// child moves to an element's next child, past all that is left of the previous one.
// When there is none, the last tag is the element's end.
func (s *scanner) child(level int) bool {
	for level >= 0 && len(s.open) >= level && s.err == nil {
		depth := len(s.open)
		if s.next() && depth == level {
			return true
		}
	}
	return false
}

// skip moves past the end of the element that was just opened.
func (s *scanner) skip() {
	for level := s.level(); s.child(level); {
		continue
	}
}

// content is skip, and returns the source between the element's tags.
func (s *scanner) content() []byte {
	from, empty := s.pos, s.empty
	if s.skip(); empty || s.err != nil {
		return nil
	}
	return s.data[from:s.start]
}

func (s *scanner) is(name string) bool { return string(s.name) == name }

// prefix returns what stands before the last tag's name, with its colon.
func (s *scanner) prefix() string {
	tag := s.data[s.start+1:]
	return string(tag[:bytes.IndexByte(tag[:nameEnd(tag, 0)], ':')+1])
}

func (s *scanner) fail(err error) bool {
	if s.err == nil {
		s.err = err
	}
	return false
}

// next reads one tag, and reports whether it opens an element.
func (s *scanner) next() bool {
	data, i := s.data, s.pos
	if i >= len(data) || data[i] != '<' {
		gap := bytes.IndexByte(data[i:], '<')
		if gap < 0 {
			return s.fail(errCutOff)
		}
		i += gap
	}
	if i+1 == len(data) {
		return s.fail(errCutOff)
	}
	s.start = i
	switch data[i+1] {
	case '/':
		return s.endTag(i + 2)
	case '!', '?':
		_, size := aside(data[i:])
		if s.pos = i + size; size == 0 {
			return s.fail(errCutOff)
		}
		return false
	}
	return s.startTag(i + 1)
}

// aside measures the CDATA section, comment or instruction that opens data. Only the first has text.
func aside(data []byte) (text []byte, size int) {
	for _, marks := range [][2]string{{"<![CDATA[", "]]>"}, {"<!--", "-->"}, {"<", ">"}} {
		rest, opens := bytes.CutPrefix(data, []byte(marks[0]))
		if !opens {
			continue
		}
		end := bytes.Index(rest, []byte(marks[1]))
		if end < 0 {
			break
		}
		if marks[1] == "]]>" {
			text = rest[:end]
		}
		return text, len(marks[0]) + end + len(marks[1])
	}
	return nil, 0
}

func (s *scanner) endTag(from int) bool {
	end := nameEnd(s.data, from)
	last, name := len(s.open)-1, s.data[from:end]
	end = skipSpace(s.data, end)
	switch {
	case end == len(s.data):
		return s.fail(errCutOff)
	case last < 0 || s.data[end] != '>' || string(name) != string(s.open[last]):
		return s.fail(fmt.Errorf("</%.20s> closes the wrong element", name))
	}
	s.open, s.pos = s.open[:last], end+1
	return false
}

func (s *scanner) startTag(from int) bool {
	data, i := s.data, nameEnd(s.data, from)
	name := data[from:i]
	s.name, s.attrs = name, s.attrs[:0]
	for j, b := range name {
		if b == ':' {
			s.name = name[j+1:]
		}
	}
	for i = skipSpace(data, i); i < len(data) && data[i] != '>' && data[i] != '/'; i = skipSpace(data, i) {
		if i = s.attribute(i); s.err != nil {
			return false
		}
	}
	if s.empty = i < len(data) && data[i] == '/'; s.empty {
		i++
	} else {
		s.open = append(s.open, name)
	}
	switch {
	case i >= len(data):
		return s.fail(errCutOff)
	case data[i] != '>' || len(name) == 0:
		return s.fail(fmt.Errorf("<%.20s> is malformed", name))
	case len(s.open) > maxDepth:
		return s.fail(errTooDeep)
	}
	s.pos = i + 1
	return true
}

// attribute reads the attribute at from, and returns where it ends.
func (s *scanner) attribute(from int) int {
	data := s.data
	end := nameEnd(data, from)
	equals := skipSpace(data, end)
	quote := skipSpace(data, equals+1)
	if quote >= len(data) || data[equals] != '=' || data[quote] != '"' && data[quote] != '\'' {
		s.fail(fmt.Errorf("<%.20s> is malformed", s.name))
		return from
	}
	i := quote + 1
	for i < len(data) && data[i] != data[quote] {
		i++
	}
	s.attrs = append(s.attrs, attribute{data[from:end], data[quote+1 : i]})
	return i + 1
}

var endsName = [256]bool{' ': true, '\t': true, '\r': true, '\n': true, '=': true, '/': true, '>': true, '<': true}

func nameEnd(data []byte, i int) int {
	for i < len(data) && !endsName[data[i]] {
		i++
	}
	return i
}

func skipSpace(data []byte, i int) int {
	for i < len(data) && data[i] <= ' ' {
		i++
	}
	return i
}
