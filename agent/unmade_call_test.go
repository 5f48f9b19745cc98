package agent

import (
	"testing"

	"cellroom/agent/tools"
)

func TestACallInTheLastWordsIsToldFromAnAccountOfOne(t *testing.T) {
	calls := []entry{
		{Step: Step{Tool: "write_locked_cells", Arguments: `{"ops":[{"cell":"D2","value":1}]}`}},
		{Step: Step{Tool: "add_chart", Arguments: `{}`, Failed: true}},
	}
	for text, unmade := range map[string]bool{
		`Now {"name": "read_range", "arguments": {"range": "A1"}} will show it.`:             true,
		`{"name": "sort_rows", "arguments": {"by": "B"`:                                      true,
		"Next:\n```json\n{\"sql\": \"select 1\"}\n```":                                       true,
		`Then {"name":"write_locked_cells","arguments":{"ops":[{"cell":"D3","value":2}]}}`:   true,
		`format_range(range="A1", fill="red")`:                                               true,
		"I will now call `change_structure` to sort it.":                                     true,
		`I sent {"name":"write_locked_cells","arguments":{"ops":[{"value":1,"cell":"D2"}]}}`: false,
		"I used write_locked_cells(D2), and add_chart was refused.":                          false,
		`The cell holds {"name": "Ann"} and the array {1,2;3,4}.`:                            false,
		"The column unit_price(EUR) totals 40. Let me know if I should use format_range.":    false,
	} {
		if got := hasUnmadeCall(text, tools.Managed(), calls); got != unmade {
			t.Errorf("got %v for %s", got, text)
		}
	}
}
