package tools

import (
	"strings"
	"testing"
)

func TestARefusalNamesWhatAModelMustChange(t *testing.T) {
	b := newBench(t, budget)
	b.calls("write_locked_cell", `{"cell":"A2:A4","value":"=TRIM(A2)"}`, `"circular_reference"`, "asValues: true")
	b.calls("write_locked_cell", `{"cell":"E1","value":"=COUNTIF(A:A, "}`, `"malformed_formula"`, "quotes is written")
	if reply := b.calls("write_locked_cell", `{"cell":"E1","value":"=1 2"}`, `"malformed_formula"`); strings.Contains(reply.Summary, "JSON") {
		t.Errorf("quotes are blamed for another fault: %s", reply.Summary)
	}
	b.calls("change_structure", `{"action":"define_name","name":"Plan"}`, `\"range\" is missing`)
	b.calls("change_structure", `{"action":"add_sheet"}`, `\"name\" is missing`)
}
