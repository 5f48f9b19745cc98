package functions_test

import "testing"

func TestCriteria(t *testing.T) {
	check(t, `
		COUNTIF(A1:A5,{">20","<=20","<>30",30,"30"}) → 3,2,4,1,1
		COUNTIF(B1:B6,{"*a*","date~*","?????",">c"}) → 3,1,2,2
		COUNTIF(B1:B6,{"","=","<>"}) → 2,1,5
		COUNTIF(C1:C5,{2,TRUE,"#DIV/0!"}) → 1,1,1
		COUNTIF(A:A,"") → 1048571
		COUNTBLANK(B1:C5) → 2
		SUMIF(D1:D5,"north",A1) → 90
		SUMIFS(A1:A5,D1:D5,"North",A1:A5,">10") → 80
		SUMIFS(A1:A5,D1:D4,"North") → #VALUE!
		AVERAGEIF(A1:A5,">99") → #DIV/0!
		MAXIFS(A:A,D:D,"<>North")-MINIFS(A:A,D:D,"<>North") → 20
	`)
}
