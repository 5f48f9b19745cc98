package plan

import (
	"fmt"
	"slices"
	"strings"

	"cellroom/agent/plan/internal/expr"
	"cellroom/engine/sheet"
)

var whatIfAction = &action{
	name: "what_if", sign: whatIfSign, purpose: "say what a figure would be if another changed",
	form: changeForm, compile: withSlots((*draft).whatIf), computes: true, onlyAdds: true,
}

func whatIfSign(c cues) sign {
	return signOf(c.supposes, true)
}

// supposedFields returns the first field that is named after the "if" of a what-if, or nil.
func (d *draft) supposedFields() []*field {
	conditions := slices.Concat(d.request.Find("if"), d.request.Find("suppose"))
	if d.plan.Action != "what_if" || conditions == nil {
		return nil
	}
	for _, m := range d.mentions {
		if m.First >= conditions[0].Last && m.value == "" && !m.partial && m.field.isFigure() && m.field.origin != joined {
			return []*field{m.field}
		}
	}
	return nil
}

// whatIf tries a change, and says what becomes of the other figures that the request names. It writes nothing.
func (d *draft) whatIf(slots changeSlots) (Step, error) {
	f, formula, err := d.newValue(slots)
	if err != nil {
		return Step{}, err
	}
	where, err := d.condition(slots.Where)
	if err != nil {
		return Step{}, err
	}
	var change Step
	shown := where
	switch {
	case f.origin == constant:
		change, err = d.changeConstant(f, formula)
	case d.isModel():
		change, err = d.changeField(f, formula, where)
	default:
		change, err = d.changeField(f, formula, where)
		shown = nil
	}
	if err != nil {
		return Step{}, err
	}
	results := slices.DeleteFunc(d.namedFigures(), func(named *field) bool { return slices.Contains(d.used, named) || named.origin == joined })
	if len(results) == 0 {
		return Step{}, ask("Which figure do you want to see? Name it as the sheet does.")
	}
	after, err := d.try()
	if err != nil {
		return Step{}, err
	}
	changed := *d
	changed.frame = d.clone()
	changed.book = after
	var outcomes []string
	for _, result := range results {
		d.account(result)
		outcome, err := d.outcome(&changed, result, shown)
		if err != nil {
			return Step{}, err
		}
		outcomes = append(outcomes, outcome)
	}
	return Step{Words: fmt.Sprintf("%s Then %s. Nothing is written.", change.Words, listInWords(outcomes)), Reading: change.Words}, nil
}

// outcome says what a field is before and after a change. A model's line is given for its last period, unless the request says which or asks for a total.
func (d *draft) outcome(changed *draft, result *field, where *expr.Node) (string, error) {
	if d.isModel() && where == nil && d.spokenKind() == "" {
		periods := d.periodKeys()
		where = d.testOf(d.fields[0], periods[len(periods)-1:], false)
	}
	m := measure{kindSum, expr.Field(result.Name), where}
	if d.spokenKind() == kindAverage {
		m.kind = kindAverage
	}
	before, err := d.plainFigure(m)
	if err != nil {
		return "", err
	}
	after, err := changed.plainFigure(m)
	if err != nil {
		return "", err
	}
	show := func(v sheet.Value) string { return d.show(v, before.numberFormat) }
	if agrees(after.value, before.value) {
		return fmt.Sprintf("%s stays at %s, since no formula ties it to the change", before.title, show(before.value)), nil
	}
	return strings.Join([]string{before.title, "goes from", show(before.value), "to", show(after.value)}, " "), nil
}
