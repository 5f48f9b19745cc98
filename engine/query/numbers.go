package query

import (
	"math"
	"regexp"
	"slices"
	"strings"

	"cellroom/engine/sheet"
	"cellroom/engine/workbook"
)

// isWhole reports whether a number is an integer within the 15 digits that a cell shows.
func isWhole(n float64) bool { return n == math.Trunc(n) && math.Abs(n) < 1e15 }

// columnType makes a column of numbers NUMERIC, so that SQLite compares it with '6100' as with 6100.
// Any other has no type, so that its text stays text, even if that looks like a number.
func columnType(book *workbook.Workbook, column sheet.Range) string {
	declared := ""
	for c := range book.Cells(column) {
		switch c.Value().Kind() {
		case sheet.KindNumber:
			if showsDay(c.Style().NumberFormat) {
				return ""
			}
			declared = " NUMERIC"
		case sheet.KindText:
			if looksNumeric(c.Value().Text()) {
				return ""
			}
		}
	}
	return declared
}

func looksNumeric(text string) bool {
	text = strings.TrimSpace(text)
	return strings.ContainsAny(text, "0123456789") && strings.Trim(text, "0123456789.eE+-") == ""
}

var (
	// sqlToken is a comment, a quotation, a word or number, or an operator.
	sqlToken = regexp.MustCompile("(?s)--[^\\n]*|/\\*.*?(?:\\*/|$)|(?:'[^']*')+|\"[^\"]*\"|`[^`]*`|\\[[^\\]]*\\]|[\\w$.\\x{80}-\\x{10FFFF}]+|[<>=!]=|<>|\\|\\||\\S")
	// wholeLiteral is a whole number as it prints, with or without quotes.
	wholeLiteral = regexp.MustCompile(`^(?:(0|[1-9]\d{0,14})|'(0|-?[1-9]\d{0,14})')$`)
)

// tighterOperators take an operand away from an equals sign before it.
var tighterOperators = strings.Fields("|| * / % + - & | < > <= >= collate")

// adaptNumbers rewrites a statement to treat numbers as a sheet does: / never truncates, and a whole number equals
// its digits, since a column of codes may hold either. restore turns the result's column names back.
func adaptNumbers(statement string) (adapted string, restore *strings.Replacer) {
	var (
		out    strings.Builder
		pairs  []string
		copied int
		lists  []bool // for each open bracket, whether it follows IN
	)
	replace := func(start, end int, text string) {
		out.WriteString(statement[copied:start] + text)
		pairs, copied = append(pairs, text, statement[start:end]), end
	}
	spans := slices.DeleteFunc(sqlToken.FindAllStringIndex(statement, -1), func(span []int) bool {
		return strings.HasPrefix(statement[span[0]:], "--") || strings.HasPrefix(statement[span[0]:], "/*")
	})
	token := func(i int) string {
		if i < 0 || i >= len(spans) {
			return ""
		}
		return strings.ToLower(statement[spans[i][0]:spans[i][1]])
	}
	for i, span := range spans {
		before, after := token(i-1), token(i+1)
		switch {
		case token(i) == "/":
			replace(span[0], span[1], "*1.0/ ")
		case token(i) == "(":
			lists = append(lists, before == "in" && after != "select" && after != "with" && after != "values")
		case token(i) == ")":
			lists = lists[:max(len(lists)-1, 0)]
		case !wholeLiteral.MatchString(token(i)) || slices.Contains(tighterOperators, after):
		case before == "=" || before == "==":
			replace(spans[i-1][0], span[1], " IN ("+bothSpellings(token(i))+")")
		case before == "<>" || before == "!=":
			replace(spans[i-1][0], span[1], " NOT IN ("+bothSpellings(token(i))+")")
		case len(lists) > 0 && lists[len(lists)-1] && (before == "(" || before == ",") && (after == ")" || after == ","):
			replace(span[0], span[1], bothSpellings(token(i)))
		}
	}
	return out.String() + statement[copied:], strings.NewReplacer(pairs...)
}

// bothSpellings returns a literal as a number and as text, the way that it was written first.
func bothSpellings(literal string) string {
	digits := strings.Trim(literal, "'")
	if digits == literal {
		return digits + ",'" + digits + "'"
	}
	return literal + "," + digits
}
