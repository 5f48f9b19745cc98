package functions_test

import "testing"

func TestRoundingGoesByTheDigitsShown(t *testing.T) {
	check(t, `
		ROUND({2.675,1.005,-2.5},{2,2,0}) → 2.68,1.01,-3
		ROUND(1250,-2) → 1300
		ROUNDUP(0.1+0.2,1) → 0.3
		ROUNDDOWN(4.35*100,0) → 435
		INT(-1.5)&TRUNC(-1.5) → "-2-1"
		CEILING({2.1,-2.1},1) → 3,-2
		FLOOR(0.3,0.1) → 0.3
		FLOOR(1,-1) → #NUM!
		CEILING.MATH(-2.1,1,1) → -3
		MROUND(7.5,5) → 10
		EVEN(-1.2)&ODD({0,2}) → "-21","-23"
	`)
}
