package agent

import (
	"fmt"
	"testing"

	"cellroom/agent/internal/script"
)

func TestAChoiceRunsItsPlanByLabelOrByNumber(t *testing.T) {
	for _, reply := range []string{"go on with this plan", "1"} {
		r := roomOf(t, budget)
		short := newColumn("Triple", "[plan]*3")
		first, _ := planned(t.Context(), t, r, threeBillion, Task{Text: "add a column of plan times 3 plus 7 and freeze the headings"}, short, short)
		expect(t, fmt.Sprint(first.Status, first.Choices, first.Pending), "question[Go on with this plan] []")
		expect(t, first.Answer, "Not done: freeze the headings")
		second, requests := planned(t.Context(), t, r, threeBillion, Task{Resume: first.Run, Text: reply})
		expect(t, fmt.Sprint(second.Status, len(requests), acceptAll(t, r)), "done0 2")
		expect(t, shown(t, r, "D1:D2"), "Triple|300")
	}
}

func TestThatIsWhatWasJustMade(t *testing.T) {
	r := roomOf(t, budget)
	first, _ := planned(t.Context(), t, r, threeBillion, Task{Text: "add actual divided by plan"}, route("add_column"), newColumn("Used", "[actual]/[plan]"))
	planned(t.Context(), t, r, threeBillion, Task{Resume: first.Run, Text: "make that a percentage"})
	acceptAll(t, r)
	expect(t, shown(t, r, "C2:D2"), "110|110.0%")
}

func TestACorrectionTakesThePlaceOfTheWaitingEdit(t *testing.T) {
	r := roomOf(t, budget)
	first, _ := planned(t.Context(), t, r, threeBillion, Task{Text: "add 10% of plan"}, route("add_column"), newColumn("Part", "[plan]*0.1"))
	planned(t.Context(), t, r, threeBillion, Task{Resume: first.Run, Text: "no, 20%"},
		script.Say(`{"request":"add 20% of plan"}`), route("add_column"), newColumn("Part", "[plan]*0.2"))
	expect(t, fmt.Sprint(acceptAll(t, r), " ", shown(t, r, "D2:E2")), "1 20|")
}

func TestACorrectionDoesNotCompoundAnAppliedChange(t *testing.T) {
	r := roomOf(t, budget)
	first, _ := planned(t.Context(), t, r, threeBillion, Task{Text: "raise plan by 10%"}, route("change_values"), script.Say(`{"field":"plan","formula":"[plan]*1.1","where":""}`))
	acceptAll(t, r)
	second, _ := planned(t.Context(), t, r, threeBillion, Task{Resume: first.Run, Text: "sorry, 20%"}, script.Say(`{"request":"raise plan by 20%"}`))
	expect(t, string(second.Status)+" "+second.Answer, "question The earlier change is already applied.")
	expect(t, shown(t, r, "B2"), "110")
}

func TestAFollowUpThatTheModelRewritesWronglyIsAskedAgain(t *testing.T) {
	r := roomOf(t, budget)
	first, _ := planned(t.Context(), t, r, threeBillion, Task{Text: "add 10% of plan"}, route("add_column"), newColumn("Part", "[plan]*0.1"))
	second, _ := planned(t.Context(), t, r, threeBillion, Task{Resume: first.Run, Text: "no, 20%"}, script.Say(`{"request":"add 30% of plan"}`))
	expect(t, fmt.Sprint(second.Status, acceptAll(t, r)), "question1")
}
