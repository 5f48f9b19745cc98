package structure

import "testing"

func TestASheetMayHoldSeveralLists(t *testing.T) {
	expect(t, outlines, []scenario{
		{"side by side, of different lengths", `
			Item | Qty |  | Region | Rate
			Tea  | 1   |  | North  | 5%
			Milk | 2   |  | South  | 6%
			Jam  | 3`,
			[]string{"Data: header A1:B1, body A2:B4", "Data: header D1:E1, body D2:E3"}},
		{"stacked, each under its title", `
			Fruit
			Item | Qty
			Fig  | 1
			Pear | 2

			Drinks
			Item | Qty
			Tea  | 3`,
			[]string{"Fruit: header A2:B2, body A3:B4", "Drinks: header A7:B7, body A8:B8"}},
		{"stacked with no gap, if the header is repeated", `
			Item | Qty
			Fig  | 1
			Pear | 2
			Item | Qty
			Tea  | 3
			Milk | 4`,
			[]string{"Data: header A1:B1, body A2:B3", "Data: header A4:B4, body A5:B6"}},
		{"staggered, in reading order", `
			     |     |  | Region | Rate
			Item | Qty |  | North  | 5%
			Tea  | 1   |  | South  | 6%
			Jam  | 2`,
			[]string{"Data: header D1:E1, body D2:E3", "Data: header A2:B2, body A3:B4"}},
		{"a single column is a list", `
			Name
			Ann
			Bob`,
			[]string{"Data: header A1, body A2:A3"}},
		{"one row is no list", `
			Item | Qty | Price`,
			nil},
	})
}
