package enrich

import (
	"strings"
	"testing"
)

func TestEveryBatchOpensWithTheInstructionAndTheLabels(t *testing.T) {
	csv := "item,kind\n"
	for i := range 25 {
		csv += "item " + strings.Repeat("i", i+1) + ",\n"
	}
	llm := saying(map[string]string{"": `"answer":"x"`})
	d := newDesk(t, csv)
	d.expect(d.run(llm, Request{Column: "B", Instruction: "Sort them.", Labels: []string{"x", "y"}}), "25 done, 0 left, 2 calls")
	for _, request := range llm.asked {
		if !strings.HasPrefix(request, "Sort them.\nLabels: [\"x\",\"y\"]\n") || !strings.HasSuffix(request, "Sort them.") {
			t.Errorf("was asked %s", request)
		}
	}
}
