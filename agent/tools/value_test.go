package tools

import "testing"

func TestAnArrayFormulaGivenForItsWholeRangeSpillsOverIt(t *testing.T) {
	b := newBench(t, budget)
	b.calls("write_locked_cell", `{"cell":"D2:D4","value":"stale"}`)
	b.calls("write_locked_cell", `{"cell":"D2:D4","value":"=C2:C4-B2:B4"}`, `D2 =C2:C4-B2:B4 → 10`, `D3 -5`, `D4 10`)
	b.calls("write_locked_cell", `{"cell":"F2:F4","value":"=B2:C2"}`, `F4 =B4:C4 → 20`)
}
