package structure

import "testing"

func constants(found Book) []string {
	return each(found.Constants, func(c Constant) string { return c.Name + " in " + c.Cell.Addr.String() })
}

func TestConstantsAreLoneFiguresWithNames(t *testing.T) {
	expect(t, constants, []scenario{
		{"a label to the left, less its colon", `
			Tax rate: | 20% |  | Start |  | 2026-01-01`,
			[]string{"Tax rate in B1", "Start in F1"}},
		{"a label above", `
			Limit
			500`,
			[]string{"Limit in A2"}},
		{"a row of figures has none", `
			Sales | 1 | 2 | 3`,
			nil},
		{"a short list with no header, with units or a spacer", `
			Rate |  | 5% | a year
			Term |  | 10 | years`,
			[]string{"Rate in C1", "Term in C2"}},
		{"a list that says that it holds settings", `
			Assumption | Amount
			Rent       | 100
			Fees       | 200`,
			[]string{"Rent in B2", "Fees in B3"}},
		{"a list that mixes kinds of figure", `
			What | How much
			Rate | 5%
			Term | 10`,
			[]string{"Rate in B2", "Term in B3"}},
		{"a price list holds records", `
			Item | Price
			Tea  | 1
			Jam  | 2`,
			nil},
		{"so does a list that another looks up", `
			# Rates
			Tea | 1
			Jam | 2
			# Orders
			Item | Qty
			Tea  | 5
			Jam  | 6
			Tea  | 7`,
			nil},
		{"a lone figure in a model, before its periods", `
			Line     | Input | 2025 | 2026
			Sales    |       | 1    | 2
			Tax rate | 30%`,
			[]string{"Tax rate in B3"}},
		{"a defined name of one number, unless a label names it", `
			Tax rate | 20% |  |  |  |  |  | 7 | x
			name Tax Data!$B$1
			name Days Data!$H$1
			name Both Data!$A$1:$B$1
			name Word Data!$I$1`,
			[]string{"Tax rate in B1", "Days in H1"}},
	})
}
