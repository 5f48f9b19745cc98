package functions_test

import "testing"

func TestLogicEvaluatesOnlyWhatItPicks(t *testing.T) {
	check(t, `
		IF(A1>5,"big",H10) → "big"
		IF(FALSE,1) → FALSE
		IF(FALSE,1,) → 0
		IF("yes",1,2) → #VALUE!
		IF(A1:A3>15,B1:B3,"-") → "-";"Banana";"cherry"
		SUM(IF(TRUE,A1:A5)) → 150
		IFERROR(C4:C5,"x") → 0;"x"
		IFNA(1/0,1) → #DIV/0!
		IFS(FALSE,1,A1=10,2) → 2
		IFS(FALSE,1) → #N/A
		SWITCH("B","a",1,"b",2) → 2
		SWITCH(3,1,"one","other") → "other"
	`)
}

func TestAndOrXorPassOverTextInRanges(t *testing.T) {
	check(t, `
		AND(C1:C4) → TRUE
		OR(B1:B3) → #VALUE!
		XOR(TRUE,1,NOT(0)) → TRUE
		OR(TRUE,C5) → #DIV/0!
	`)
}
