package structure

import "testing"

func TestWhatCountsAsARowOfPeriods(t *testing.T) {
	for header, want := range map[string]bool{
		"Line | 2024 | 2025 | 2026":                   true,
		"Line | 2026 | 2025 | 2024":                   true,
		"Line | 2010 | 2015 | 2020":                   true,
		"Line | FY24 | FY 2025 | FY26E":               true,
		"Line | 2024A | 2025F | 2026 Budget":          true,
		"Line | '2023/24 | '2024/25 | 2025/26 $000":   true,
		"Line | Q1 | Q2 2025 | 3Q25":                  true,
		"Line | Jan | February | Sept.":               true,
		"Line | 'Jan-25 | 'Feb 2025 | '31 Mar 25":     true,
		"Line | 2025-01-31 | 2025-02-28 | 2025-03-31": true,
		"Line | Year 1 | Year 2 | Year 3":             true,
		"Year | 0 | 1 | 2":                            true,
		"Line | 1 | 2 | 3":                            false,
		"Rent | 1950 | 2080 | 2000":                   false,
		"Rent | $2,024 | $2,025 | $2,026":             false,
		"Line | Market | Margin | Decile":             false,
		"Line | Plan | 2025 | Actual":                 false,
	} {
		found := Find(draw(header + "\nSales | 10 | 20 | 30\nCosts | 4 | 5 | 6"))
		got := len(found.Tables[0].Periods.Categories) == 3
		if got != want {
			t.Errorf("%s: three periods were found: %t", header, got)
		}
	}
}
