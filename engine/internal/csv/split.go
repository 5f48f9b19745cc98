package csv

import (
	"strings"

	"cellroom/engine/sheet"
)

// A splitter cuts text into rows of fields. Unlike encoding/csv it keeps blank rows, takes any line end,
// and reads a quote that is not where a quote belongs as text. Spaces outside quotes are padding.
type splitter struct {
	rest      string
	delimiter string
	nextLine  int
	err       error

	// The last row.
	fields     []string
	raw        []string // the fields as the file spells them, with their quotes and padding
	lineEnd    string
	line       int // where it starts, from 1
	strayQuote bool
}

func newSplitter(text, delimiter string) *splitter {
	return &splitter{rest: text, delimiter: delimiter, nextLine: 1}
}

func (s *splitter) next() bool {
	if s.rest == "" || s.err != nil {
		return false
	}
	s.fields, s.raw, s.line, s.strayQuote = s.fields[:0], s.raw[:0], s.nextLine, false
	for more := true; more; s.rest, more = strings.CutPrefix(s.rest, s.delimiter) {
		if len(s.fields) > sheet.MaxCols {
			s.err = refuseLine(s.line, "over_limit", "Line %d has more than the limit of 16,384 columns. Check --delimiter, or split the file.", s.line)
			return false
		}
		from := s.rest
		s.fields = append(s.fields, s.field())
		s.raw = append(s.raw, from[:len(from)-len(s.rest)])
	}
	s.lineEnd, s.rest = cutAny(s.rest, "\r\n", "\n", "\r")
	s.nextLine++
	return s.err == nil
}

func (s *splitter) unpadded(text string) string {
	for text != "" && text[0] == ' ' && s.delimiter != " " {
		text = text[1:]
	}
	return text
}

func (s *splitter) field() string {
	text := s.unpadded(s.rest)
	if text != "" && text[0] == '"' {
		if field, ok := s.quoted(text[1:]); ok {
			return field
		}
		s.strayQuote = true
		// Tab-separated text often has no quoting at all.
		if s.delimiter != "\t" && closingQuote(text[1:]) < 0 {
			s.err = refuseLine(s.nextLine, "damaged_file",
				"The quote that opens on line %d is never closed, so the file may be cut off. Close or remove the quote.", s.nextLine)
		}
	}
	if strings.HasPrefix(text, `="`) {
		if field, ok := s.quoted(text[len(`="`):]); ok {
			return AsText(field)
		}
	}
	end := 0
	for first := s.delimiter[0]; end < len(text); end++ {
		if b := text[end]; (b == first || b <= '\r') && s.endsField(text[end:]) {
			break
		}
	}
	s.rest = text[end:]
	return strings.TrimRight(text[:end], " ")
}

func (s *splitter) endsField(rest string) bool {
	return rest == "" || rest[0] == '\n' || rest[0] == '\r' || strings.HasPrefix(rest, s.delimiter)
}

// quoted reads on from an opening quote, if its closing one ends a field.
func (s *splitter) quoted(text string) (field string, ok bool) {
	end := closingQuote(text)
	if end < 0 {
		return "", false
	}
	rest := s.unpadded(text[end+1:])
	if !s.endsField(rest) {
		return "", false
	}
	s.rest, s.nextLine = rest, s.nextLine+strings.Count(text[:end], "\n")
	return strings.ReplaceAll(strings.ReplaceAll(text[:end], `""`, `"`), "\r\n", "\n"), true
}

// closingQuote returns the place of the first quote that is not doubled, or -1.
func closingQuote(text string) int {
	for end := 0; ; end += len(`""`) {
		quote := strings.IndexByte(text[end:], '"')
		if quote < 0 {
			return -1
		}
		end += quote
		if !strings.HasPrefix(text[end:], `""`) {
			return end
		}
	}
}

func refuseLine(line int, code, format string, args ...any) error {
	refusal := sheet.Refuse(code, format, args...)
	refusal.Line = line
	return refusal
}
