package functions_test

import "testing"

func TestFunctionsLiftOverArrays(t *testing.T) {
	check(t, `
		ROUND({1.25;2.35},{0,1}) → 1,1.3;2,2.4
		LEN(B1:B2) → 5;6
		ABS({1,"a",#N/A}) → 1,#VALUE!,#N/A
		SUBTOTAL(9,OFFSET(A1,0,0,{1,2,3})) → 10,30,60
	`)
}

func TestToolpakFunctionsAreStricter(t *testing.T) {
	check(t, `
		EDATE(A1:A2,1) → #VALUE!
		EDATE(+A1:A2,1) → 41;51
		EDATE(TRUE,1) → #VALUE!
	`)
}
