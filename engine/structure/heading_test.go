package structure

import "testing"

func TestAHeaderMayTakeSeveralRows(t *testing.T) {
	expect(t, columnNames, []scenario{
		{"a merged heading names each column under it", `
			Item | Plan  |       | Actual |
			     | Units | Value | Units  | Value
			Tea  | 1     | 2     | 3      | 4
			merge A1:A2
			merge B1:C1
			merge D1:E1`,
			[]string{"Item", "Plan Units", "Plan Value", "Actual Units", "Actual Value"}},
		{"so does one that is not merged, above repeated headings", `
			     | Plan  |       | Actual |
			Item | Units | Value | Units  | Value
			Tea  | 1     | 2     | 3      | 4`,
			[]string{"Item", "Plan Units", "Plan Value", "Actual Units", "Actual Value"}},
		{"one group may stand above some columns of text", `
			     | Address |
			Name | Street  | Town
			Ann  | High St | York
			merge B1:C1`,
			[]string{"Name", "Address Street", "Address Town"}},
		{"units in a second row belong to the heading", `
			Item | Weight | Price
			     | kg     | EUR
			Tea  | 1      | 2
			Jam  | 2      | 3`,
			[]string{"Item", "Weight kg", "Price EUR"}},
		{"a first record of n/a is no second row", `
			Item | Weight | Price
			Tea  | n/a    | n/a
			Jam  | 2      | 3
			Fig  | 2      | 3
			Oil  | 2      | 3`,
			[]string{"Item", "Weight", "Price"}},
		{"nor is a first record of months", `
			Name | From | To
			Ann  | Jan  | Mar
			Bob  | Feb  | Apr`,
			[]string{"Name", "From", "To"}},
		{"nor an only record of dates", `
			Name | From       | To
			Ann  | 2026-01-01 | 2026-03-01`,
			[]string{"Name", "From", "To"}},
	})
}
