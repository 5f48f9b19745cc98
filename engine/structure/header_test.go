package structure

import "testing"

func TestColumnsAreNamedByTheirHeadings(t *testing.T) {
	expect(t, columnNames, []scenario{
		{"a blank heading gives the column's letter", `
			Item |   | Price
			Tea  | 1 | 2`,
			[]string{"Item", "Column B", "Price"}},
		{"a repeated heading is numbered, in any case", `
			Item | Cost | cost | Cost 2
			Tea  | 1    | 2    | 3`,
			[]string{"Item", "Cost", "cost 2", "Cost 2 2"}},
		{"a number may be a heading among others", `
			Name | Start | 100 | Finish
			Ann  | 1     | 2   | 3
			Bob  | 4     | 5   | 6`,
			[]string{"Name", "Start", "100", "Finish"}},
		{"text above text is a header", `
			Name | Town
			Ann  | York
			Bob  | Hull`,
			[]string{"Name", "Town"}},
	})
}

func TestAListMayHaveNoHeader(t *testing.T) {
	expect(t, outlines, []scenario{
		{"its first row holds figures", `
			Tea | 1 | 2
			Jam | 3 | 4`,
			[]string{"Data: body A1:C2"}},
		{"its first row is repeated below", `
			Ann | York
			Bob | Hull
			Cy  | York`,
			[]string{"Data: body A1:B3"}},
		{"its first row is a code like the next", `
			SO-1001 | Ann
			SO-1002 | Bob`,
			[]string{"Data: body A1:B2"}},
		{"its records hold years", `
			Ann | 2001 | 2002
			Bob | 1999 | 2004
			Cy  | 2010 | 2012`,
			[]string{"Data: body A1:C3"}},
		{"its records hold dates", `
			Ann | 2026-01-01 | 2026-02-01
			Bob | 2026-01-05 | 2026-03-01`,
			[]string{"Data: body A1:C2"}},
	})
}
