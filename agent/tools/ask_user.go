package tools

import (
	"context"
	"encoding/json"
	"slices"
	"strings"

	"cellroom/engine/sheet"
)

const maxChoices = 6

// Question is what an agent needs to know before it can go on.
type Question struct {
	Text    string   `json:"question"`
	Choices []string `json:"choices,omitempty" jsonschema:"short replies to pick from"`
}

// AskUser ends a run with a question. Only the agent that a person is talking to has it.
var AskUser = define(Tool{
	Name:        "ask_user",
	Description: "Stop and ask, only if the workbook lacks the data or the task could mean different things. Never make data up.",
}, func(_ context.Context, _ *Session, q Question) (Reply, error) {
	q.Text = strings.TrimSpace(q.Text)
	q.Choices = distinctChoices(q.Choices)
	switch {
	case q.Text == "":
		return Reply{}, sheet.Refuse("bad_arguments", "Say in a sentence what you need to know.")
	case len(q.Choices) > maxChoices:
		return Reply{}, sheet.Refuse("bad_arguments", "Give at most %d choices, or none.", maxChoices)
	}
	return answer(struct {
		status
		Question
	}{succeeded, q}, "Asked a question"), nil
})

// QuestionIn returns the question in a successful reply of AskUser.
func QuestionIn(reply json.RawMessage) (q Question, err error) {
	err = json.Unmarshal(reply, &q)
	return q, err
}

func distinctChoices(choices []string) (distinct []string) {
	for _, choice := range choices {
		choice = strings.TrimSpace(choice)
		if choice != "" && !slices.Contains(distinct, choice) {
			distinct = append(distinct, choice)
		}
	}
	return distinct
}
