package functions_test

import "testing"

func TestDatabaseFunctions(t *testing.T) {
	check(t, `
		DSUM(A1:D5,1,D1:D2) → 20
		DSUM(A1:D5,"10",D1:D3) → 100
		DCOUNT(A1:D5,,D1:D3) → 3
		DGET(A1:D5,"APPLE",A1:A2) → "Banana"
		DGET(A1:D5,2,D1:D3) → #NUM!
		DMAX(A1:D5,9,D1:D2) → #VALUE!
	`)
}
