package plan

import (
	"context"
	"encoding/json"
	"slices"
	"strings"
)

func routePrefix() string {
	lines := []string{"Choose the action for a request about a spreadsheet."}
	var examples []string
	for _, a := range actions {
		lines = append(lines, a.name+": "+a.purpose)
	}
	// Samples of one action lie apart, so that the last few do not all pull one way.
	for round := 2; round >= 0; round-- {
		for _, a := range actions {
			if round < len(a.samples) {
				examples = append(examples, a.samples[round], `{"action":"`+a.name+`"}`)
			}
		}
	}
	return prefix(strings.Join(lines, "\n"), examples...)
}

// route chooses the action from the request alone, so nothing in the workbook has a say in it.
func (p Planner) route(ctx context.Context, request string) (*action, error) {
	var names []string
	for _, a := range actions {
		names = append(names, a.name)
	}
	reply, err := p.Ask(ctx, Prompt{Name: "route", Prefix: routePrefix(), Text: "Request: " + request, Schema: object(choiceSlot("action", names...))})
	if err != nil {
		return nil, err
	}
	var chosen struct{ Action string }
	if json.Unmarshal(reply, &chosen) != nil || !slices.Contains(names, chosen.Action) {
		return nil, ErrUnreadable
	}
	return actionNamed(chosen.Action), nil
}

// rerouted corrects the choice of an action by what the router could not see: which words are fields, values and cells.
func (d *draft) rerouted(chosen *action) *action {
	is := func(among ...*action) bool { return slices.Contains(among, chosen) }
	_, hasTarget := d.targetCell()
	isGrouped := len(d.spokenGroups()) > 0
	switch {
	case is(formatAction) && d.hasCondition():
		return highlightAction
	case is(addFieldAction, totalsAction, summaryAction, enterAction, changeAction) && hasTarget && !isGrouped && d.asksForFigure():
		return figureAction
	case is(figureAction, totalsAction, extractAction) && isGrouped && !hasTarget:
		return summaryAction
	case is(summaryAction) && !isGrouped && d.isQuestion() && len(d.namedLabels()) == 0:
		return figureAction
	case is(figureAction, extractAction, summaryAction) && d.asksWhich() && d.spokenEnd() != "":
		return topAction
	case is(topAction) && d.spokenEnd() == "":
		return extractAction
	case is(enterAction) && !d.hasAddress():
		return changeAction
	case is(changeAction, enrichAction) && d.emptyField() != nil && len(d.namedFigures()) > 0:
		return addFieldAction
	}
	return chosen
}

func (d *draft) isQuestion() bool {
	opens := func(word string) bool { return len(d.request.Words) > 0 && d.request.Words[0].Text == word }
	return slices.ContainsFunc([]string{"what", "whats", "how", "which", "who", "when", "where", "is", "are", "do", "does", "did"}, opens) ||
		d.request.Has("tell me")
}

func (d *draft) asksWhich() bool { return d.says("which", "who", "whose") && d.isQuestion() }

func (d *draft) asksForFigure() bool {
	return !strings.Contains(d.request.Text, "=") && (d.spokenKind() != "" || len(d.namedFigures()) > 0) && !d.hasQuotation()
}

// hasCondition reports whether the request chooses records by what they hold.
func (d *draft) hasCondition() bool {
	for _, number := range d.request.Numbers() {
		if d.request.Comparison(number.Span) != "" {
			return true
		}
	}
	namesValue := slices.ContainsFunc(d.mentions, func(m mention) bool { return m.value != "" && !m.field.isPeriod && d.isFirm(m) })
	return namesValue || d.says("if", "where", "whenever")
}
