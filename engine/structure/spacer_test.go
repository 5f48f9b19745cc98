package structure

import "testing"

func TestBlankColumnsMayStandInsideATable(t *testing.T) {
	expect(t, outlines, []scenario{
		{"between labels and figures", `
			Item |  | Plan | Actual
			Tea  |  | 1    | 2
			Jam  |  | 3    | 4`,
			[]string{"Data: header A1:D1, body A2:D3"}},
		{"between columns of figures", `
			Item | Plan |  | Actual
			Tea  | 1    |  | 2
			Jam  | 3    |  | 4`,
			[]string{"Data: header A1:D1, body A2:D3"}},
		{"figures that end elsewhere are another list", `
			Item | Plan |  | Sizes
			Tea  | 1    |  | 2
			Jam  | 3    |  | 4
			     |      |  | 6`,
			[]string{"Data: header A1:B1, body A2:B3", "Data: header D1, body D2:D4"}},
		{"a remark that touches a record stays with it", `
			Item | Qty
			Tea  | 1   | check this
			Jam  | 2
			Fig  | 3`,
			[]string{"Data: header A1:C1, body A2:C4"}},
	})
}
