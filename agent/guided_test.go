package agent

import (
	"strings"
	"testing"

	"cellroom/agent/internal/script"
	"cellroom/agent/model"
)

func TestAModelWithoutToolsIsShownAnArgumentOnceARefusalNamesIt(t *testing.T) {
	trim := func(more string) string {
		return `{"name":"write_locked_cells","arguments":{"ops":[{"cell":"A2:A4","value":"=UPPER(A2)"` + more + `}]}}`
	}
	server := script.Start(t, script.Say(trim("")), script.Say(trim(`,"asValues":true`)), script.Say(`{"answer":"Done."}`))
	server.Handle("GET /props", script.Raw(200, `{"chat_template_caps":{"supports_tools":false}}`))
	llm, err := model.Connect(t.Context(), model.Config{BaseURL: server.URL, Model: "scripted", Window: 8192})
	must(t, err)
	result, err := Run(t.Context(), roomOf(t, budget), llm, Task{Text: "Put the items in capitals.", Person: "ann", AutoApply: true})
	must(t, err)
	expect(t, ending(result), "done[data!A2:A4] [] 1 3")

	requests := server.Requests()
	first := requests[0].Messages[0].Content
	for _, absent := range []string{`"asValues"`, `"baseVersion"`, `"replaceFormula"`, "- say "} {
		if strings.Contains(first, absent) {
			t.Errorf("the first prompt has %s:\n%s", absent, first)
		}
	}
	expect(t, first, `  or {"action": "add_sheet", "name": <its name>}`)
	expect(t, requests[0].Last(), `Columns: "item" is A2:A4, "plan" is B2:B4, "actual" is C2:C4`)
	expect(t, requests[1].Messages[0].Content, `"asValues"?`)
}
