package structure

import "testing"

func TestTotalsAreNoRecords(t *testing.T) {
	expect(t, outlines, []scenario{
		{"by their formulas, with no label", `
			Item | Qty
			Tea  | 1
			Jam  | 2
			     | =SUM(B2:B3)`,
			[]string{"Data: header A1:B1, body A2:B3, totals A4:B4"}},
		{"by their label, with typed figures", `
			Item  | Qty
			Tea   | 1
			Jam   | 2
			Total | 3`,
			[]string{"Data: header A1:B1, body A2:B3, totals A4:B4"}},
		{"with a typed average below", `
			Item    | Qty
			Tea     | 1
			Jam     | 3
			Total   | 4
			Average | 2`,
			[]string{"Data: header A1:B1, body A2:B3, totals A4:B5"}},
		{"after a blank row, and above a note", `
			Item | Qty
			Tea  | 1
			Jam  | 2

			All  | =SUM(B2:B3)
			Mean | =AVERAGE(B2:B3)
			Unaudited`,
			[]string{"Data: header A1:B1, body A2:B3, totals A5:B6"}},
		{"subtotals stay in the body, and are listed", `
			Region      | Item | Qty
			North       | Tea  | 1
			North       | Jam  | 2
			North total |      | 3
			South       | Tea  | 4
			South       | Jam  | 5
			            |      | =SUM(C5:C6)
			West        | Tea  | 6
			Grand total |      | 18`,
			[]string{"Data: header A1:C1, body A2:C8, totals A9:C9, subtotal row 4, subtotal row 7"}},
		{"an invoice's tax stands among its totals", `
			Item | Qty | Price    | Amount
			Tea  | 1   | 2        | 2
			Jam  | 2   | 3        | 6
			     |     | Subtotal | =SUM(D2:D3)
			     |     | Tax      | =D4*0.2
			     |     | Due      | =D4+D5`,
			[]string{"Data: header A1:D1, body A2:D3, totals A4:D6"}},
		{"a running total is no total", `
			Item | Qty | So far
			Tea  | 1   | 1
			Jam  | 2   | =SUM(C$2:C2)+B3
			Fig  | 3   | =SUM(C$2:C3)+B4`,
			[]string{"Data: header A1:C1, body A2:C4"}},
		{"a longer label is a total's if its figure is the sum", `
			Customer    | Sales
			Acme        | 10
			Total Wines | 25
			Average     | 5
			Bell        | 7
			Total north | 12`,
			[]string{"Data: header A1:B1, body A2:B5, totals A6:B6"}},
		{"a name that starts with Total is a record's", `
			Customer    | Town | Sales
			Acme        | York | 1
			Total Wines | Hull | 2`,
			[]string{"Data: header A1:C1, body A2:C3"}},
	})
}
