package tools

import (
	"slices"
	"testing"
)

func TestAQuestionLosesItsEmptyAndRepeatedChoices(t *testing.T) {
	b := newBench(t, budget)
	b.Tools = []Tool{AskUser}
	reply := b.calls("ask_user", `{"question":" Which year? ","choices":["2026"," 2026","","2027"]}`)
	q, err := QuestionIn(reply.JSON)
	must(t, err)
	if q.Text != "Which year?" || !slices.Equal(q.Choices, []string{"2026", "2027"}) {
		t.Errorf("got %+v", q)
	}
}

func TestAQuestionNeedsWordsAndFewChoices(t *testing.T) {
	b := newBench(t, budget)
	b.Tools = []Tool{AskUser}
	b.calls("ask_user", `{"question":" "}`, "what you need to know")
	b.calls("ask_user", `{"question":"Which?","choices":["a","b","c","d","e","f","g"]}`, "at most 6 choices")
}
