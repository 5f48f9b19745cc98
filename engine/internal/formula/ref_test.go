package formula

import "testing"

func TestQuoteSheetQuotesOnlyWhatNeedsIt(t *testing.T) {
	for name, want := range map[string]string{
		"Data": "Data", "Données": "Données", "Costs": "Costs", "My sheet": "'My sheet'", "it's": "'it''s'",
		"Q1": "'Q1'", "2024": "'2024'", "R1C1": "'R1C1'", "true": "'true'",
	} {
		if got := QuoteSheet(name); got != want {
			t.Errorf("%s: got %s, want %s", name, got, want)
		}
	}
}
