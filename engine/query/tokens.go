package query

import (
	"regexp"
	"strings"
)

// sqlToken is a comment, a quotation, a word or number, or an operator.
var sqlToken = regexp.MustCompile("(?s)--[^\\n]*|/\\*.*?(?:\\*/|$)|[xX]?(?:'[^']*')+|(?:\"[^\"]*\")+|`[^`]*`|\\[[^\\]]*\\]|[\\w$.\\x{80}-\\x{10FFFF}]+|[<>=!]=|<>|\\|\\||\\S")

// token is one of a statement's words or signs, in lower case, and the bytes that it takes.
type token struct {
	text       string
	start, end int
}

type tokens []token

// tokensOf leaves out comments.
func tokensOf(statement string) (all tokens) {
	for _, span := range sqlToken.FindAllStringIndex(statement, -1) {
		text := strings.ToLower(statement[span[0]:span[1]])
		if !strings.HasPrefix(text, "--") && !strings.HasPrefix(text, "/*") {
			all = append(all, token{text, span[0], span[1]})
		}
	}
	return all
}

// at returns a token's text, or "" past either end.
func (t tokens) at(i int) string {
	if i < 0 || i >= len(t) {
		return ""
	}
	return t[i].text
}

// calledBefore returns the name of the function whose call ends just before a token, or "".
func (t tokens) calledBefore(i int) string {
	depth := 0
	for i--; i >= 0; i-- {
		switch t.at(i) {
		case ")":
			depth++
		case "(":
			depth--
		}
		if depth == 0 && t.at(i) == "(" {
			return t.at(i - 1)
		}
		if depth <= 0 {
			break
		}
	}
	return ""
}
