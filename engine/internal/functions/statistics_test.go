package functions_test

import "testing"

func TestEverydayStatistics(t *testing.T) {
	check(t, `
		AVERAGE(A1:B5)&COUNT(C1:C5,"1")&COUNTA(B1:C5) → "3029"
		MAX(B1:B2)&MIN(A:A) → "010"
		MEDIAN(1,2,3,9) → 2.5
		MEDIAN(IF(D:D="North",A:A))&" "&AVERAGE(IF(A:A="",2,2))&" "&COUNT(A:A+0) → "30 2 1048576"
		MODE(3,1,1,3) → 3
		LARGE(A1:A5,{1,5,6}) → 50,10,#NUM!
		SMALL(A1:A5,2) → 20
		PERCENTILE(A1:A5,0.3) → 22
		QUARTILE.EXC(A1:A5,{1,4}) → 15,#NUM!
		RANK(A2,A1:A5,{0,1}) → 4,2
		VAR(A1:A5)&VAR.P(A1:A5) → "250200"
		STDEV(1) → #DIV/0!
	`)
}
