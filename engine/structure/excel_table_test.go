package structure

import "testing"

func TestAnExcelTableIsTakenAsDeclared(t *testing.T) {
	expect(t, outlines, []scenario{
		{"with its name, blank rows and totals", `
			Item  | Qty
			Tea   | 1



			Jam   | 2
			Count | 2
			table Stock A1:B7 totals`,
			[]string{"Stock: header A1:B1, body A2:B6, totals A7:B7"}},
		{"with a headed column directly beside it", `
			Item | Qty | Double
			Tea  | 1   | =B2*2
			table Stock A1:B2`,
			[]string{"Stock: header A1:C1, body A2:C2"}},
		{"apart from another that touches it", `
			Item | Qty | Town | Rate
			Tea  | 1   | York | 2
			table Stock A1:B2
			table Rates C1:D2`,
			[]string{"Stock: header A1:B1, body A2:B2", "Rates: header C1:D1, body C2:D2"}},
		{"apart from a list directly above it", `
			Item | Qty
			Tea  | 1
			Town | Rate
			York | 2
			table Rates A3:B4`,
			[]string{"Data: header A1:B1, body A2:B2", "Rates: header A3:B3, body A4:B4"}},
		{"as a model, if periods head it", `
			Line  | '2025 | '2026
			Sales | 1     | 2
			table Plan A1:C2`,
			[]string{"Plan: header A1:C1, body A2:C2, periods B1:C1"}},
	})
}
