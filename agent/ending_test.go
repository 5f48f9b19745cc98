package agent

import (
	"context"
	"fmt"
	"net/http"
	"testing"

	"github.com/tmc/langchaingo/llms"

	"cellroom/agent/internal/script"
	"cellroom/agent/model"
	"cellroom/engine/room"
)

var (
	goodRead  = script.Call("read_range", `{"range":"B2"}`)
	badRead   = script.Call("read_range", `{"range":"Nowhere!B2"}`)
	goodWrite = write("D2:D4", `"=C2-B2"`)
	badWrite  = write("D5", `"=SUM(D2:D9)"`)
	whichYear = script.Call("ask_user", `{"question":"Which year?","choices":["2026","2027"]}`)
)

// talk is one conversation with a scripted server.
type talk struct {
	t      *testing.T
	room   *room.Room
	server *script.Server
	llm    llms.Model
	run    string
}

func newTalk(t *testing.T, steps ...http.HandlerFunc) *talk {
	server := script.Start(t, steps...)
	llm, err := model.Connect(t.Context(), model.Config{BaseURL: server.URL, Model: "scripted"})
	must(t, err)
	return &talk{t: t, room: roomOf(t, budget), server: server, llm: llm}
}

// send starts the run, or carries it on.
func (c *talk) send(text string) Result {
	c.t.Helper()
	result, err := Run(c.t.Context(), c.room, c.llm, Task{Text: text, Person: "ann", Resume: c.run, AutoApply: true})
	must(c.t, err)
	c.run = result.Run
	return result
}

func (c *talk) lastRequest() script.Request {
	requests := c.server.Requests()
	return requests[len(requests)-1]
}

func said(r Result) string { return fmt.Sprintf("%s: %s", r.Status, r.Answer) }

func TestARunIsDoneOnlyIfItsRecordBearsThatOut(t *testing.T) {
	type steps = []http.HandlerFunc
	unmade := script.Say(`Next: {"name":"write_locked_cells","arguments":{"ops":[{"cell":"D2","value":1}]}}`)
	loadChart := script.Call("load_tools", `{"names":["add_chart"]}`)
	badQueryInto := script.Call("query_table", `{"sql":"select nothing","into":"F1"}`)
	nothingToRepair := script.Call("execute_verified_workbook_plan", `{"instruction":"Fix the errors."}`)
	for name, c := range map[string]struct {
		steps steps
		want  string
	}{
		"an answer that needs no call":  {nil, "done: Done."},
		"a mended read":                 {steps{badRead, goodRead}, "done: Done."},
		"a mended write":                {steps{badWrite, goodWrite}, "done: Done."},
		"nothing to repair":             {steps{goodRead, nothingToRepair}, "done: Done."},
		"only failed calls":             {steps{badRead}, "failed: Nothing was done, because every call failed. The last: "},
		"loading a tool is no work":     {steps{loadChart, badRead}, "failed: Nothing was done"},
		"a tool loaded and not called":  {steps{loadChart}, "failed: Nothing was done: the model asked for tools"},
		"a read, then a failed write":   {steps{goodRead, badWrite}, "failed: Nothing was written"},
		"a failed query into cells":     {steps{goodRead, badQueryInto}, "failed: Nothing was written"},
		"an unreadable call":            {steps{script.Say("<tool_call>{oops")}, "failed: Nothing was done, because the model's calls could not be read."},
		"a call in the last words":      {steps{goodRead, unmade}, "failed: The model wrote out a call"},
		"the same failing call, thrice": {steps{badRead, badRead, badRead}, "failed: The model made the same failing call"},
		"a question after a failure":    {steps{badRead, whichYear}, "question: Which year?"},
	} {
		t.Run(name, func(t *testing.T) { expect(t, said(newTalk(t, c.steps...).send("Job")), c.want) })
	}
}

func TestAQuestionEndsTheRunAndItsAnswerCarriesItOn(t *testing.T) {
	c := newTalk(t, whichYear, goodWrite)
	for _, text := range []string{"Add the variance.", ""} { // resumed with no answer, it asks again without the model
		asked := c.send(text)
		expect(t, fmt.Sprint(said(asked), asked.Choices, asked.ModelCalls), "question: Which year?[2026 2027] 1")
	}
	answered := c.send("2027")
	expect(t, fmt.Sprint(said(answered), answered.Choices, answered.Applied), "done: Done.[] [data!D2:D4]")
	var roles []string
	for _, message := range c.server.Requests()[1].Messages {
		roles = append(roles, message.Role)
	}
	expect(t, fmt.Sprint(roles), "[system user assistant tool assistant user]")
	expect(t, c.server.Requests()[1].Last(), "Task: 2027")
}

func TestTwoQuestionsMayHaveTheSameAnswer(t *testing.T) {
	c := newTalk(t, whichYear, whichYear)
	c.send("Compare two years.")
	expect(t, said(c.send("2027")), "question")
	expect(t, said(c.send("2027")), "done")
}

func TestAQuestionSurvivesAStopJustAfterItsCall(t *testing.T) {
	c := newTalk(t, whichYear)
	ctx, stop := context.WithCancel(t.Context())
	stopped, err := Run(ctx, c.room, c.llm, Task{Text: "Job", Person: "ann", OnStep: func(s Step) {
		if s.Kind == KindModel {
			stop()
		}
	}})
	stop()
	must(t, err)
	c.run = stopped.Run
	expect(t, string(stopped.Status)+", "+said(c.send("")), "cancelled, question: Which year?")
}

func TestAFailedRunTriesAgainWhenResumed(t *testing.T) {
	c := newTalk(t, badWrite, script.Say("Done."), script.Say("Really done."), goodWrite)
	expect(t, said(c.send("Job")), "failed")
	expect(t, said(c.send("")), "failed: Nothing was written")
	expect(t, c.lastRequest().Last(), "The task is not done")
	expect(t, ending(c.send("")), "done[data!D2:D4]")
}

func TestAFollowUpIsNotJudgedByTheFailureBeforeIt(t *testing.T) {
	c := newTalk(t, badWrite, badWrite, badWrite, script.Say("It would have been circular."))
	expect(t, said(c.send("Job")), "failed")
	expect(t, said(c.send("Why not?")), "done: It would have been circular.")
}

func TestASubagentThatOnlyFailsIsReportedAsFailedAndCannotAsk(t *testing.T) {
	c := newTalk(t, script.Call("plan_and_dispatch", waves(member("x", "ask_user"))),
		script.Call("plan_and_dispatch", waves(member("x", "read_range"))), badRead, script.Say("It is 5."))
	c.send("Job")
	expect(t, c.server.Requests()[1].Last(), "A subagent cannot be given")
	expect(t, c.lastRequest().Last(), `"status":"failed"`)
	expect(t, c.lastRequest().Last(), "It answered: It is 5.")
}
