package structure

import "testing"

func TestAListRunsOnWhileItsRecordsDo(t *testing.T) {
	expect(t, outlines, []scenario{
		{"over a blank row", `
			Item | Qty
			Tea  | 1

			Jam  | 2`,
			[]string{"Data: header A1:B1, body A2:B4"}},
		{"over a blank row under the header", `
			Item | Qty

			Tea  | 1
			Jam  | 2`,
			[]string{"Data: header A1:B1, body A2:B4"}},
		{"over a blank row between texts", `
			Name | Town
			Ann  | York

			Bob  | Hull`,
			[]string{"Data: header A1:B1, body A2:B4"}},
		{"over a blank row, to a record with no figures yet", `
			Item | Shop | Qty
			Tea  | York | 1

			Jam  | Hull
			Fig  | York | 2`,
			[]string{"Data: header A1:C1, body A2:C5"}},
		{"over the name of a group", `
			Item | Qty | Price
			Tea  | 1   | 2

			Fruit
			Fig  | 2   | 3`,
			[]string{"Data: header A1:C1, body A2:C5"}},
		{"not over three blank rows", `
			Item | Qty
			Tea  | 1



			Jam  | 2`,
			[]string{"Data: header A1:B1, body A2:B2"}},
		{"not into a constant below", `
			Item | Qty | Price | Shop
			Tea  | 1   | 2     | York

			Tax  | 20%`,
			[]string{"Data: header A1:D1, body A2:D2"}},
		{"not into figures of another kind", `
			Item | Qty
			Tea  | 1

			Tax  | 20%`,
			[]string{"Data: header A1:B1, body A2:B2"}},
		{"not into a wider table", `
			Item | Qty
			Tea  | 1

			Ann  | 2   | 3
			Bob  | 4   | 5`,
			[]string{"Data: header A1:B1, body A2:B2", "Data: body A4:C5"}},
	})
}
