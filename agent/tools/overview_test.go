package tools

import (
	"strings"
	"testing"

	"cellroom/engine/sheet"
)

func TestTheOverviewsColumnsEndAboveTotalsAndOtherLists(t *testing.T) {
	b := newBench(t, budget)
	b.calls("write_locked_cells", `{"ops":[{"cell":"B5:C5","value":"=SUM(B2:B4)"},{"cell":"A8:C9","value":1},{"cell":"E1:E3","value":["rate",0.2,0.3]}]}`)
	overview, err := b.Overview(sheet.Range{})
	if must(t, err); !strings.Contains(overview, `Columns: "item" is A2:A4, "plan" is B2:B4, "actual" is C2:C4, "rate" is E2:E3`) {
		t.Error(overview)
	}
}
