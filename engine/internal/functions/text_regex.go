package functions

import (
	"regexp"
	"strings"
	"time"

	"github.com/dlclark/regexp2"

	"cellroom/engine/sheet"
)

func init() {
	register("Text", []entry{
		{"REGEXEXTRACT(text:text, pattern:text, [mode=0], [any_case:bool=FALSE]) spills", "The first match (0), all matches (1) or the first match's groups (2).", regexExtract},
		{"REGEXREPLACE(text:text, pattern:text, replacement:text, [instance=0], [any_case:bool=FALSE])", "Text with the matches of a pattern replaced.", regexReplace},
		{"REGEXTEST(text:text, pattern:text, [any_case:bool=FALSE])", "Whether a pattern matches any part of text.", regexTest},
	})
}

// regexPatience is how long one match may backtrack. Running out of it ends the whole formula.
const regexPatience = time.Second

// regex compiles a pattern, or fails the call and returns nil. The standard library's engine has no look-around
// or back-references, which Excel's has.
func (c *Context) regex(pattern string, anyCase bool) *regexp2.Regexp {
	options := regexp2.RegexOptions(regexp2.RE2)
	if anyCase {
		options |= regexp2.IgnoreCase
	}
	if c.lastRegex == nil || c.lastRegex.String() != pattern || c.lastRegexOptions != options {
		compiled, err := regexp2.Compile(pattern, options)
		if err != nil {
			c.fail(sheet.ErrValue)
			return nil
		}
		compiled.MatchTimeout = regexPatience
		c.lastRegex, c.lastRegexOptions = compiled, options
	}
	return c.lastRegex
}

// nextMatch returns the match in s that follows another, or the first if that is nil.
func (c *Context) nextMatch(expression *regexp2.Regexp, s string, after *regexp2.Match) (match *regexp2.Match) {
	var err error
	switch {
	case expression == nil || !c.Spend(CallCost):
	case after == nil:
		match, err = expression.FindStringMatch(s)
	default:
		match, err = expression.FindNextMatch(after)
	}
	if err != nil {
		c.Spend(budget)
	}
	return match
}

func (c *Context) allMatches(expression *regexp2.Regexp, s string) []*regexp2.Match {
	var found []*regexp2.Match
	for m := c.nextMatch(expression, s, nil); m != nil; m = c.nextMatch(expression, s, m) {
		found = append(found, m)
	}
	return found
}

func regexTest(c Call) Value {
	return boolean(c.nextMatch(c.regex(c.text(1), c.bool(2)), c.text(0), nil) != nil)
}

func regexExtract(c Call) Value {
	const firstMatch, everyMatch, firstGroups = 0, 1, 2
	matches := c.allMatches(c.regex(c.text(1), c.bool(3)), c.text(0))
	switch mode := c.int(2); {
	case mode < firstMatch || mode > firstGroups:
		return errValue
	case len(matches) == 0:
		return errNA
	case mode == everyMatch:
		return c.tabulate(1, len(matches), func(_, i int) sheet.Value { return sheet.Text(matches[i].String()) })
	case mode == firstGroups && matches[0].GroupCount() > 1:
		groups := matches[0].Groups()[1:]
		return c.tabulate(1, len(groups), func(_, i int) sheet.Value { return sheet.Text(groups[i].String()) })
	}
	return text(matches[0].String())
}

var groupReference = regexp.MustCompile(`\$(\$|\d+|\{\w+\})`)

func regexReplace(c Call) Value {
	matches, instance := c.allMatches(c.regex(c.text(1), c.bool(4)), c.text(0)), c.int(3)
	if instance < 0 {
		instance += len(matches) + 1
	}
	var out strings.Builder
	source, done := []rune(c.text(0)), 0
	for i, m := range matches {
		if (c.int(3) == 0 || instance == i+1) && out.Len() <= maxTextBytes {
			out.WriteString(string(source[done:m.Index]))
			out.WriteString(c.expandGroups(c.text(2), m))
			done = m.Index + m.Length
		}
	}
	return text(out.String() + string(source[done:]))
}

// expandGroups fills in $1, ${name} and $$.
func (c Call) expandGroups(template string, m *regexp2.Match) string {
	length := 0
	return groupReference.ReplaceAllStringFunc(template, func(reference string) string {
		if reference == "$$" {
			return "$"
		}
		group := m.GroupByName(strings.Trim(reference, "${}"))
		if group == nil || length > maxTextBytes {
			c.fail(sheet.ErrValue)
			return ""
		}
		length += group.Length
		return group.String()
	})
}
