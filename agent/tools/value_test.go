package tools

import "testing"

func TestAnArrayFormulaGivenForItsWholeRangeSpillsOverIt(t *testing.T) {
	b := newBench(t, budget)
	b.calls("write_locked_cell", `{"cell":"D2:D4","value":"=B2"}`)
	b.calls("write_locked_cell", `{"cell":"D2:D4","value":"=C2:C4-B2:B4"}`, `"ok":true`, `D2 =C2:C4-B2:B4 → 10`, `D3 -5`, `D4 10`)
	b.calls("write_locked_cell", `{"cell":"F2:F4","value":"=B2:C2"}`, `F4 =B4:C4 → 20`)
}

func TestAnArrayOfItsRangesShapeGivesEachCellItsOwnValue(t *testing.T) {
	b := newBench(t, budget)
	b.calls("write_locked_cell", `{"cell":"B2:B4","value":"=SORT(B2:B4)","asValues":true}`)
	b.holds("B2:B4", "20; 50; 100")
}
