package structure

import "testing"

func TestTitlesAndNotesAreNoPartOfAList(t *testing.T) {
	expect(t, outlines, []scenario{
		{"a title directly above names the list", `
			Orders
			Item | Qty
			Tea  | 1`,
			[]string{"Orders: header A2:B2, body A3:B3"}},
		{"of several lines of title, the first is the name", `
			Acme Ltd
			Orders by item
			March

			Item | Qty
			Tea  | 1`,
			[]string{"Acme Ltd: header A5:B5, body A6:B6"}},
		{"a title merged across the list is no heading", `
			Orders
			Item | Qty | Price
			Tea  | 1   | 2
			merge A1:C1`,
			[]string{"Orders: header A2:C2, body A3:C3"}},
		{"a constant directly above is left out", `
			Rate | 5%
			Item | Qty | Price
			Tea  | 1   | 2
			Jam  | 2   | 3`,
			[]string{"Data: header A2:C2, body A3:C4"}},
		{"so is the author", `
			Prepared by | Ann
			Item        | Qty | Price | Shop
			Tea         | 1   | 2     | York`,
			[]string{"Data: header A2:D2, body A3:D3"}},
		{"a footnote directly below is left out", `
			Item | Qty
			Tea  | 1
			Jam  | 2
			Source: the till`,
			[]string{"Data: header A1:B1, body A2:B3"}},
		{"a last record with only its name is kept", `
			Item | Qty
			Tea  | 1
			Jam`,
			[]string{"Data: header A1:B1, body A2:B3"}},
		{"a paragraph is no list", `
			Notes
			All figures are before tax.
			They have not been audited.
			Ask Ann if in doubt.`,
			nil},
		{"a headed column of sentences is a list", `
			Review
			It broke within a week.
			The best that I have owned.`,
			[]string{"Data: header A1, body A2:A3"}},
	})
}
