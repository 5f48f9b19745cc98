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

func TestAnISODateIsADate(t *testing.T) {
	b := newBench(t, budget)
	b.calls("format_range", `{"range":"F6","numberFormat":"@"}`)
	b.calls("edit_cell", `{"cell":"A6","value":[["2026-03-09","=A6+30","2026-03-09T06:00:00Z","'2026-03-09","2026-02-30","2026-03-09","4000-10-01"]]}`,
		`A6 46090 (2026-03-09)`, `B6 =A6+30 → 46120 (2026-04-08)`, `C6 46090.25 (2026-03-09 6:00:00)`,
		`D6 \"2026-03-09\"`, `E6 \"2026-02-30\"`, `F6 \"2026-03-09\"`, `G6 \"4000-10-01\"`)
}

func TestAnAgentsNumberIsNeverScaled(t *testing.T) {
	b := newBench(t, "rate\n5%\n")
	b.calls("edit_cell", `{"cell":"A2","value":25}`, `A2 25 (2500%)`)
}
