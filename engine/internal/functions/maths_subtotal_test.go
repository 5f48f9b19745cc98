package functions_test

import "testing"

func TestSummaries(t *testing.T) {
	check(t, `
		SUBTOTAL({1,2,4,109},A1:A5) → 30,5,50,150
		AGGREGATE(9,6,C1:C5) → 1
		AGGREGATE(15,6,A1:A5/(D1:D5="North"),2) → 30
		SUBTOTAL(12,A1:A5) → #VALUE!
	`)
}
