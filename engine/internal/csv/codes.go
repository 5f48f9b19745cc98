package csv

import (
	"slices"
	"strconv"
	"strings"
)

// A column is a place in one of a file's tables. Tables that repeat a heading share their column,
// and what stands above a table, such as a statement's account number, is no part of it.
type column struct {
	index   int
	heading string
}

// headings follows which table each row belongs to.
type headings struct {
	names      []string
	widest     int
	afterBlank bool
	isFirst    bool // the last row opens the file or a table
}

// see takes the next row.
func (h *headings) see(fields []string) {
	filled, words := 0, 0
	for _, field := range fields {
		if field == "" {
			continue
		}
		filled++
		if !strings.ContainsAny(field[:1], "0123456789-+(=") {
			words++
		}
	}
	wider := filled > h.widest
	allWords := words == filled && filled > 1
	opens := allWords && (wider || h.afterBlank || h.names == nil) || wider && h.afterBlank
	if opens {
		h.names = slices.Clone(fields)
	}
	h.isFirst = opens || wider && h.widest < 2
	h.widest = max(h.widest, filled)
	h.afterBlank = filled == 0
}

func (h *headings) column(index int) column {
	if index < len(h.names) {
		return column{index, h.names[index]}
	}
	return column{index: index}
}

// numbersColumns reports whether a field of the last row is one of a series of headings, such as the months 01, 02, 03.
func (h *headings) numbersColumns(fields []string, index int) bool {
	if !h.isFirst {
		return false
	}
	n, _ := strconv.Atoi(fields[index])
	holds := func(i, want int) bool {
		if i < 0 || i >= len(fields) {
			return false
		}
		found, err := strconv.Atoi(fields[i])
		return err == nil && found == want
	}
	return holds(index-1, n-1) || holds(index+1, n+1)
}

// hasLeadingZero reports whether a field is a string of digits such as 0410, which makes codes of its column's others.
func hasLeadingZero(field string) bool {
	if text, ok := cutTextFormula(field); ok {
		field = text
	}
	return len(field) > 1 && field[0] == '0' && allDigits(field)
}

// cutTextFormula reads ="00123", which is how programs keep Excel from making a number of text.
func cutTextFormula(field string) (text string, ok bool) {
	if len(field) < len(`=""`) || !strings.HasPrefix(field, `="`) || !strings.HasSuffix(field, `"`) {
		return "", false
	}
	inner := field[len(`="`) : len(field)-1]
	if strings.Contains(strings.ReplaceAll(inner, `""`, ""), `"`) {
		return "", false
	}
	return strings.ReplaceAll(inner, `""`, `"`), true
}

// AsText returns the field that is read as exactly this text.
func AsText(text string) string { return `="` + strings.ReplaceAll(text, `"`, `""`) + `"` }
