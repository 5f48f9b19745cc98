package plan

import (
	"fmt"
	"strings"

	"cellroom/agent/plan/internal/expr"
)

var operatorWords = map[string]string{"*": "×", "/": "÷", "-": "−", "=": "is", "<>": "is not", ">=": "≥", "<=": "≤"}

var functionWords = map[string]string{
	"RUNNING": "the running total of %s", "SHARE": "%s as a share of its total", "GROWTH": "the growth of %s on the one before",
	"CHANGE": "the change in %s on the one before", "PREVIOUS": "the previous %s", "RANK": "the rank of %s, highest first",
	"FIRSTWORD": "the first word of %s", "LASTWORD": "the last word of %s", "NOT": "not (%s)",
	"YEAR": "the year of %s", "MONTH": "the month of %s", "QUARTER": "the quarter of %s", "MONTHNAME": "the month of %s", "DAYNAME": "the weekday of %s",
}

var pairWords = map[string]string{
	"CONTAINS": "%s contains %s", "STARTSWITH": "%s starts with %s", "ENDSWITH": "%s ends with %s",
	"RUNNINGWITHIN": "the running total of %s within each %s", "SHAREWITHIN": "%s as a share of the total for its %s", "RANKWITHIN": "the rank of %s within its %s, highest first",
	"BEFORE": "the part of %s before %s", "AFTER": "the part of %s after %s",
}

// inWords returns a formula as a person reads it: Profit ÷ Revenue.
func (d *draft) inWords(n *expr.Node) string {
	args := make([]string, len(n.Args))
	for i, arg := range n.Args {
		args[i] = d.inWords(arg)
		if n.Kind == expr.KindOperator && (n.Brackets(i) || arg.IsCall("IF")) || n.IsCall("AND", "OR") && arg.IsCall("AND", "OR") {
			args[i] = "(" + args[i] + ")"
		}
	}
	switch {
	case n.Kind == expr.KindField:
		return n.Name
	case n.Kind == expr.KindText && n.Name == "":
		return "blank"
	case n.Kind == expr.KindText:
		return "“" + n.Name + "”"
	case n.Kind == expr.KindOperator && len(args) == 1:
		return "−" + args[0]
	case n.Kind == expr.KindOperator:
		return args[0] + " " + wordsOr(operatorWords, n.Name) + " " + args[1]
	case n.Kind == expr.KindCall:
		return callInWords(n, args)
	}
	return n.String()
}

func wordsOr(words map[string]string, name string) string {
	text, ok := words[name]
	if !ok {
		return name
	}
	return text
}

func callInWords(n *expr.Node, args []string) string {
	switch {
	case n.IsCall("AND", "OR"):
		return strings.Join(args, " "+strings.ToLower(n.Name)+" ")
	case n.IsCall("IF") && len(args) == 3:
		return fmt.Sprintf("%s if %s, otherwise %s", args[1], args[0], args[2])
	case n.IsCall("DATE") && len(args) == 3 && n.Args[0].Kind == expr.KindNumber:
		return fmt.Sprintf("%s-%02s-%02s", args[0], args[1], args[2])
	case n.IsCall("DATEDIF") && len(args) == 3 && n.Args[1].IsCall("TODAY") && strings.EqualFold(n.Args[2].Name, "Y"):
		return "the whole years since " + args[0]
	case n.IsCall("RANK") && len(args) > 1:
		return "the rank of " + args[0] + ", lowest first"
	case n.IsCall("RANKWITHIN") && len(args) > 2:
		return "the rank of " + args[0] + " within its " + args[1] + ", lowest first"
	case functionWords[n.Name] != "" && len(args) == 1:
		return fmt.Sprintf(functionWords[n.Name], args[0])
	case pairWords[n.Name] != "" && len(args) == 2:
		return fmt.Sprintf(pairWords[n.Name], args[0], args[1])
	}
	return n.Name + "(" + strings.Join(args, ", ") + ")"
}

// whereInWords returns a condition as the end of a sentence, or "".
func (d *draft) whereInWords(where *expr.Node) string {
	if where == nil {
		return ""
	}
	return " where " + d.inWords(where)
}

// listInWords joins "a, b and c".
func listInWords(items []string) string {
	if len(items) < 2 {
		return strings.Join(items, "")
	}
	return strings.Join(items[:len(items)-1], ", ") + " and " + items[len(items)-1]
}

func capitalised(text string) string {
	for i := range text {
		if i > 0 {
			return strings.ToUpper(text[:i]) + text[i:]
		}
	}
	return strings.ToUpper(text)
}
