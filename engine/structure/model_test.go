package structure

import "testing"

func TestAModelRunsAcrossPeriods(t *testing.T) {
	expect(t, outlines, []scenario{
		{"its totals are lines, and a total column is no period", `
			Line  | FY25        | FY26        | Total
			Sales | 1           | 2           | 3
			Fees  | 1           | 2           | 3
			Total | =SUM(B2:B3) | =SUM(C2:C3) | 6`,
			[]string{"Data: header A1:D1, body A2:D4, periods B1:C1"}},
		{"a year after its quarters is their total", `
			      | Q1 | Q2 | Q3 | Q4 | FY26
			Sales | 1  | 2  | 3  | 4  | 10`,
			[]string{"Data: header A1:F1, body A2:F2, periods B1:E1"}},
		{"units and notes may stand before the periods", `
			Line  | Unit | Notes | 2025 | 2026
			Sales | EUR  | net   | 1    | 2`,
			[]string{"Data: header A1:E1, body A2:E2, periods D1:E1"}},
		{"spacers may stand anywhere", `
			Plan
			      |  | 2025 |  | 2026 |  | Total

			Sales |  | 1    |  | 2    |  | 3
			Rent  |  | 3    |  | 4    |  | 7`,
			[]string{"Plan: header A2:G2, body A3:G5, periods C2:E2"}},
		{"it runs on over gaps and sections, but not into notes", `
			      | 2025 | 2026
			Sales | 1    | 2



			Costs
			Rent  | 3    | 4
			Note: all in thousands`,
			[]string{"Data: header A1:C1, body A2:C7, periods B1:C1"}},
		{"another row of periods starts another model", `
			Profit
			        | 2025 | 2026
			Sales   | 1    | 2

			Cash
			        | 2025 | 2026
			Opening | 3    | 4`,
			[]string{"Profit: header A2:C2, body A3:C3, periods B2:C2", "Cash: header A6:C6, body A7:C7, periods B6:C6"}},
		{"figures that look like years do not", `
			      | FY24 | FY25 | FY26
			Sales | 1    | 2    | 3

			Rent  | 2000 | 2010 | 2020`,
			[]string{"Data: header A1:D1, body A2:D4, periods B1:D1"}},
		{"a list below is apart", `
			      | 2025 | 2026
			Sales | 1    | 2
			Rent  | 1    | 2

			Item  | Qty  | Price
			Tea   | 1    | 2`,
			[]string{"Data: header A1:C1, body A2:C3, periods B1:C1", "Data: header A5:C5, body A6:C6"}},
		{"periods down the side make a list", `
			Year | Sales | Rent
			2025 | 1     | 2
			2026 | 3     | 4`,
			[]string{"Data: header A1:C1, body A2:C3"}},
	})
}

func TestPeriodsAreNamedByAllRowsOfTheHeader(t *testing.T) {
	periods := func(found Book) []string { return found.Tables[0].Periods.Categories }
	expect(t, periods, []scenario{
		{"years merged over halves", `
			      | 2025 |    | 2026 |
			Line  | H1   | H2 | H1   | H2
			Sales | 1    | 2  | 3    | 4
			merge B1:C1
			merge D1:E1`,
			[]string{"2025 H1", "2025 H2", "2026 H1", "2026 H2"}},
		{"a status under each year", `
			Line  | 2025   | 2026
			      | Actual | Budget
			Sales | 1      | 2
			Rent  | 1      | 2`,
			[]string{"2025 Actual", "2026 Budget"}},
	})
}
