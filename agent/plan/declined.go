package plan

// These actions are known so that their requests are not taken for something else.
var (
	highlightAction = &action{
		name: "highlight", purpose: "colour only the cells or rows that meet a condition",
		compile: func(*draft) (Step, error) {
			return Step{}, ask("Cellroom cannot add conditional formats yet, and a colour that is painted once goes stale when the figures change. " +
				"Ask for a column that flags those rows instead.")
		},
	}
	restrictAction = &action{
		name: "dropdown", purpose: "a dropdown, or a limit on what can be typed",
		compile: func(*draft) (Step, error) {
			return Step{}, ask("Cellroom cannot add dropdowns or limits on what is typed yet. Ask for a column that flags the wrong entries instead.")
		},
	}
	otherAction = &action{
		name: "other", purpose: "anything else",
		compile: func(*draft) (Step, error) {
			question := ask("That is not something that Cellroom can do with this model. It can add a column or a line, answer with a figure, " +
				"summarise, chart, sort, change, delete or format. Ask for one of those, or choose a larger model.")
			question.Uncovered = true
			return Step{}, question
		},
	}
)
