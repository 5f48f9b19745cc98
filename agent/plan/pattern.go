package plan

import (
	"slices"
	"strings"

	"cellroom/agent/plan/internal/expr"
	"cellroom/engine/structure"
)

// patternFormulas returns the only formulas that a request can mean, if it asks for a running total, a rank, a growth,
// a share or a lookup. Small models write these wrongly, so the model only chooses. It returns nil for any other request.
func (d *draft) patternFormulas() (formulas []string) {
	named := slices.DeleteFunc(d.namedFigures(), func(f *field) bool { return f.origin == constant || f == d.emptyField() })
	beside, _ := d.spokenNeighbour()
	if len(named) > 1 {
		named = slices.DeleteFunc(named, func(f *field) bool { return f == beside && !d.isNamedTwice(f) })
	}
	isPart := d.request.Has("percent of", "share of", "proportion of", "fraction of")
	function := d.patternFunction()
	known, words, dateParts := d.knownFormula(), d.wordFormulas(), d.datePartFormulas()
	switch {
	case d.says("if", "when", "flag", "mark", "whether") || d.says(onlyWords...):
		return nil
	case function == "" && known != nil && !d.hasFreeNumber() && !d.hasCondition():
		return []string{known.String()}
	case d.says("plus", "minus", "times", "multiplied"):
		return nil
	case isPart && len(named) == 2 && len(d.request.Numbers()) == 0 && d.request.Has("as") && len(d.unreadWords()) == 0:
		return []string{expr.Binary(expr.Field(named[0].Name), "/", expr.Field(named[1].Name)).String()}
	case function == "" && words != nil:
		return words
	case function == "" && dateParts != nil:
		return dateParts
	case function == "":
		return d.lookupFormulas()
	case len(named) > 1:
		return nil
	case len(named) == 0:
		named = slices.DeleteFunc(d.offered(), func(f *field) bool { return !f.isFigure() || f.origin == constant })
	}
	for _, f := range named {
		formulas = append(formulas, d.withinGroup(expr.Call(function, expr.Field(f.Name))).String())
	}
	return formulas
}

// knownFormula returns the formula that the request spells out, or that a term in it stands for, or nil.
func (d *draft) knownFormula() *expr.Node {
	if d.spellsOutFormula() {
		if d.says("percent", "round", "average", "share") {
			return nil
		}
		return d.spokenArithmetic()
	}
	found := d.spokenTerm()
	isQualified := d.says("per", "after", "before", "over") && !d.isQuestion() && len(d.spokenGroups()) == 0 && !d.request.Has("per row", "per unit")
	namesOthers := slices.ContainsFunc(d.namedFigures(), func(f *field) bool { return !slices.Contains(d.fieldsIn(found.formula), f) && f != d.emptyField() })
	if found.formula == nil || isQualified || namesOthers {
		return nil
	}
	return found.formula
}

func (d *draft) isNamedTwice(f *field) bool { return len(d.request.Find(f.Name)) > 1 }

func (d *draft) patternFunction() string {
	onTheOneBefore := d.says("previous", "prior", "before", "yoy", "mom", "qoq", "on year", "over year", "on month", "over month", "on quarter", "over quarter", "last")
	isPercent := d.request.Has("percent", "rate")
	switch {
	case d.says("running total", "running sum", "running balance", "cumulative", "cumulated", "accumulated", "so far"):
		return "RUNNING"
	case d.says("rank", "ranking"):
		return "RANK"
	case d.says("growth") && (onTheOneBefore || d.isModel()), onTheOneBefore && isPercent && d.says("change", "increase"):
		return "GROWTH"
	case onTheOneBefore && d.says("change", "increase", "difference", "movement"):
		return "CHANGE"
	case d.request.Has("percent of", "share of", "proportion of", "fraction of") && d.says("total", "overall", "all", "whole") && len(d.unreadWords()) == 0:
		return "SHARE"
	}
	return ""
}

// withinGroup has a running total, a rank or a share start afresh for each group, if the request says so.
func (d *draft) withinGroup(call *expr.Node) *expr.Node {
	for _, m := range d.mentions {
		repeats := m.field.isLabel() && !m.field.isPeriod && len(m.field.profileIn(d.book).values) < countOf(d.isRecord())
		isGroup := m.value == "" && repeats && d.request.Precedes(m.Span, "within", "per", "by", "for each", "in each", "within each", "its", "their")
		if isGroup && call.IsCall("RUNNING", "RANK", "SHARE") {
			return expr.Call(call.Name+"WITHIN", call.Args[0], expr.Field(m.field.Name))
		}
	}
	return call
}

// wordFormulas returns the first or the last word of each text that the request may mean, if it asks for just that.
func (d *draft) wordFormulas() (formulas []string) {
	firstWords := []string{"first name", "forename", "given name", "first word"}
	lastWords := []string{"last name", "surname", "family name", "last word"}
	wantsFirst, wantsLast := d.says(firstWords...), d.says(lastWords...)
	namesBoth := d.request.Has(firstWords...) && d.request.Has(lastWords...)
	if wantsFirst == wantsLast || namesBoth || d.says("full name", "upper", "uppercase", "lower", "lowercase", "capital", "initial", "letter", "email", "join", "and", "length") {
		return nil
	}
	function := "LASTWORD"
	if wantsFirst {
		function = "FIRSTWORD"
	}
	texts := d.named(func(f *field) bool { return f.Kind == structure.Text })
	if texts == nil {
		texts = slices.DeleteFunc(d.offered(), func(f *field) bool {
			return f.Kind != structure.Text || !strings.Contains(strings.TrimSpace(f.Example), " ")
		})
	}
	for _, f := range texts {
		if strings.Contains(f.Example, ",") {
			return nil // "Lee, Ann"
		}
		formulas = append(formulas, expr.Call(function, expr.Field(f.Name)).String())
	}
	return formulas
}

// datePartFormulas returns the calendar quarter or the weekday of the list's date, if the request asks for nothing more.
func (d *draft) datePartFormulas() []string {
	namesFigure := slices.ContainsFunc(d.mentions, func(m mention) bool { return m.field.isFigure() && !m.partial && !d.isNoun(m) })
	asksMore := namesFigure || d.hasFreeNumber() || d.says("fiscal", "financial", "tax", "year", "start", "end", "first", "last", "number", "weekend", "between", "next")
	if asksMore || d.isModel() || d.dateField() == nil {
		return nil
	}
	date := expr.Field(d.dateField().Name)
	switch {
	case d.says("quarter"):
		return []string{expr.Call("QUARTER", date).String()}
	case d.says("weekday", "day of the week", "day of week"):
		return []string{expr.Call("DAYNAME", date).String()}
	}
	return nil
}

// lookupFormulas returns the one field of another list that the request names, if it names nothing to work out.
func (d *draft) lookupFormulas() []string {
	sought := d.named(func(f *field) bool { return f.origin == joined })
	isOnlyFigure := len(d.namedFigures()) == 0 || len(sought) == 1 && slices.Equal(d.namedFigures(), sought)
	if len(sought) != 1 || !isOnlyFigure || len(d.request.Numbers()) > 0 || d.says("join", "combine", "concatenate", "first", "last", "upper", "lower", "using", "based") {
		return nil
	}
	if sought[0].isFigure() && !d.says("look up", "lookup", "pull", "bring", "fetch", "from") {
		return nil
	}
	return []string{expr.Field(sought[0].Name).String()}
}
