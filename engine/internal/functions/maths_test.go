package functions_test

import "testing"

func TestSumsTakeOnlyNumbersFromRanges(t *testing.T) {
	check(t, `
		SUM(C1:C4,"2",TRUE) → 4
		SUM(C1:C5) → #DIV/0!
		SUM("a") → #VALUE!
		SUM((A1,A3:A4)) → 80
		PRODUCT(B1:B2) → 0
		SUMSQ(3,4) → 25
		SUMPRODUCT((D1:D5="north")*A1:A5) → 90
		SUMPRODUCT(--(A:A=""),--(D:D="")) → 1048571
		SUMPRODUCT(A1:A2,A1:A3) → #VALUE!
		SUMXMY2({1,2},{3,5}) → 13
	`)
}

func TestArithmetic(t *testing.T) {
	check(t, `
		MOD({-3,3},{2,-2}) → 1,-1
		QUOTIENT(-7,2) → -3
		GCD(24,36)&LCM(4,6) → "1212"
		LOG10(1000)-LOG(8,2) → 0
		LN(0) → #NUM!
		SERIESSUM(2,1,2,{1,1}) → 10
		RANDBETWEEN(4,4) → 4
		RAND()=RAND() → FALSE
	`)
}
