package plan

import (
	"cmp"
	"slices"

	"github.com/google/jsonschema-go/jsonschema"
)

var enrichAction = &action{
	name: "judge_rows", sign: enrichSign, purpose: "fill a column by reading each row's text, where no formula can",
	form: enrichForm, compile: withSlots((*draft).enrich), listsOnly: true, onlyAdds: true,
}

func enrichSign(c cues) sign {
	possible := c.edits && len(c.unreadWords()) > 0 && len(c.namedFigures()) == 0
	return signOf(possible, c.wantsField && c.says("classify", "categorise", "categorize", "sentiment", "translate", "judge", "guess"))
}

var enrichForm = &form{
	name: "judge_rows",
	prefix: prefix(`Name the column that a request fills in, and list the answers that it allows, if it gives any.`,
		"Read each remark and say if it is a complaint or praise", `{"name":"Tone","labels":["complaint","praise"]}`,
		"find the country of each harbour", `{"name":"Country","labels":[]}`,
	),
	schema: func(*draft) *jsonschema.Schema { return object(textSlot("name"), listSlot(textSlot("labels"), 0, 12)) },
}

type enrichSlots struct {
	Name   string
	Labels []string
}

// enrich has the model answer row by row. That takes a while and no engine can check it, so a person says go first.
func (d *draft) enrich(slots enrichSlots) (Step, error) {
	if len(d.ownFields()) == 0 {
		return Step{}, ask("This workbook has no list to work on.")
	}
	labels := slices.DeleteFunc(slots.Labels, func(label string) bool { return d.verbatim(label) == "" })
	if len(labels) < 2 {
		labels = nil
	}
	target := d.emptyField()
	if target == nil {
		name := d.freeName(cmp.Or(d.spokenName(), slots.Name, "Answer"))
		line, err := d.newLine(name, nil, len(name))
		if err != nil {
			return Step{}, err
		}
		target = &field{}
		target.Name, target.Cells = name, line
	}
	d.doubtForPerson("No formula can do this, so the model would judge each of %s itself.", d.count(countOf(d.isRecord())))
	step := d.edit(target.Cells, "Fill %s, in %s, with the model's answer for each row.", target.Name, d.book.Address(target.Cells))
	step.Then = invocation("enrich_column", arguments{Column: d.book.Address(target.Cells), Instruction: d.request.Text, Labels: labels})
	return step, nil
}
