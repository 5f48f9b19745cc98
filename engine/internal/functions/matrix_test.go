package functions_test

import "testing"

func TestMatrices(t *testing.T) {
	check(t, `
		MMULT({1,2;3,4},{1;1}) → 3;7
		MMULT({1,2},{1,2}) → #VALUE!
		MDETERM({3,6,1;1,1,0;3,10,2}) → 1.000000000000…
		MINVERSE({4,-1;2,0}) → 0,0.5;-1,2
		MINVERSE({1,2;2,4}) → #NUM!
		MUNIT(2) → 1,0;0,1
	`)
}
