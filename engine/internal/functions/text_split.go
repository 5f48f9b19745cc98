package functions

import (
	"slices"
	"strings"
	"unicode/utf8"

	"cellroom/engine/sheet"
)

func init() {
	const around = "(text:text, delimiter:array, [instance=1], [any_case:bool=FALSE], [match_end:bool=FALSE], [if_missing:any])"
	register("Text", []entry{
		{"TEXTAFTER" + around, "The text after a delimiter.", beside(func(s string, at span) string { return s[at.end:] })},
		{"TEXTBEFORE" + around, "The text before a delimiter.", beside(func(s string, at span) string { return s[:at.start] })},
		{
			"TEXTSPLIT(text:text, [column_delimiter:array], [row_delimiter:array], [skip_empty:bool=FALSE], [any_case:bool=FALSE], [padding:any]) spills",
			"Text split into columns and rows.", textSplit,
		},
	})
}

// span is a stretch of bytes in a text.
type span struct{ start, end int }

// occurrences returns where any of the delimiters stands in s, none overlapping.
func occurrences(s string, delimiters []string, anyCase bool) []span {
	var found []span
	for i := 0; i < len(s); {
		length := 0
		for _, d := range delimiters {
			if part := s[i:min(i+len(d), len(s))]; d != "" && (part == d || (anyCase && strings.EqualFold(part, d))) {
				length = len(d)
				break
			}
		}
		if length > 0 {
			found = append(found, span{i, i + length})
		} else {
			_, length = utf8.DecodeRuneInString(s[i:])
		}
		i += length
	}
	return found
}

func beside(part func(s string, at span) string) func(Call) Value {
	return func(c Call) Value {
		s, delimiters, instance := c.text(0), c.texts(1), c.int(2)
		nth := max(instance, -instance)
		if nth == 0 || (nth > textLength(s) && nth > 1) {
			return errValue
		}
		found, start, end := occurrences(s, delimiters, c.bool(3)), span{0, 0}, span{len(s), len(s)}
		if instance < 0 {
			slices.Reverse(found)
			start, end = end, start
		}
		if c.bool(4) {
			found = append(found, end)
		}
		switch {
		case slices.Contains(delimiters, ""):
			return text(part(s, start))
		case nth > len(found):
			return Scalar(c.padding(5))
		}
		return text(part(s, found[nth-1]))
	}
}

func textSplit(c Call) Value {
	if c.text(0) == "" || (!c.given(1) && !c.given(2)) {
		return errValue
	}
	splitter := func(arg int) func(string) []string {
		delimiters := c.texts(arg)
		if c.given(arg) && slices.Contains(delimiters, "") {
			c.fail(sheet.ErrValue)
		}
		return func(s string) (parts []string) {
			start := 0
			for _, at := range append(occurrences(s, delimiters, c.bool(4)), span{len(s), len(s)}) {
				if at.start > start || !c.bool(3) {
					parts = append(parts, s[start:at.start])
				}
				start = at.end
			}
			return parts
		}
	}
	var rows [][]string
	widest, intoColumns := 0, splitter(1)
	for _, line := range splitter(2)(c.text(0)) {
		if row := intoColumns(line); len(row) > 0 {
			rows, widest = append(rows, row), max(widest, len(row))
		}
	}
	return c.tabulate(len(rows), widest, func(row, col int) sheet.Value {
		if col >= len(rows[row]) {
			return c.padding(5)
		}
		return sheet.Text(rows[row][col])
	})
}
