package structure

import (
	"strings"
	"testing"
)

// lineNames gives each line as "Section > Name".
func lineNames(found Book) []string {
	return each(found.Tables[0].Lines, func(f Field) string { return strings.TrimPrefix(f.Section+" > "+f.Name, " > ") })
}

func TestLinesAreNamedByLabelAndSection(t *testing.T) {
	expect(t, lineNames, []scenario{
		{"a label with no figures starts a section, and a total before a gap ends it", `
			            | 2025 | 2026
			Costs:
			Rent        | 1    | 2
			Total costs | 1    | 2

			Profit      | 3    | 4`,
			[]string{"Costs > Rent", "Costs > Total costs", "Profit"}},
		{"lone figures after a gap at the end are no lines", `
			       | 2025 | 2026 | 2027
			Sales  | 1    | 2    | 3
			Setup  | 4

			Growth | 5%
			Tax    | 20%`,
			[]string{"Sales", "Setup"}},
		{"a label in two sections takes their names", `
			      | 2025 | 2026
			North
			Sales | 1    | 2
			South
			Sales | 3    | 4`,
			[]string{"North > Sales (North)", "South > Sales (South)"}},
		{"a label repeated in one section takes the line above", `
			       | 2025 | 2026
			Sales  | 1    | 2
			Growth |      | 100%
			Rent   | 2    | 3
			Growth |      | 50%`,
			[]string{"Sales", "Growth (Sales)", "Rent", "Growth (Rent)"}},
		{"labels may be indented by columns", `
			 |       |        | 2025 | 2026
			Income
			 | Sales |        | 1    | 2
			 |       | Margin | 5%   | 6%
			 | Fees  |        | 1    | 2`,
			[]string{"Income > Sales", "Income > Margin", "Income > Fees"}},
		{"a column of groups gives the sections", `
			Region | Product | Jan | Feb
			North  | Tea     | 1   | 2
			North  | Jam     | 1   | 2
			South  | Tea     | 3   | 4
			South  | Fig     | 3   | 4`,
			[]string{"North > Tea (North)", "North > Jam", "South > Tea (South)", "South > Fig"}},
		{"a column of units names nothing", `
			Line  | Unit | 2025 | 2026
			Sales | EUR  | 1    | 2
			Staff | FTE  | 3    | 4`,
			[]string{"Sales", "Staff"}},
		{"among bold sections, a plain label with no figures is none", `
			      | 2025 | 2026
			*Costs*
			Rent  | 1    | 2
			Rates
			Power | 3    | 4`,
			[]string{"Costs > Rent", "Costs > Power"}},
		{"no line is named as the periods are", `
			       | 2025 | 2026
			Period | 1    | 2`,
			[]string{"Period 2"}},
	})
}
