package functions_test

import "testing"

func TestArraysChangeShape(t *testing.T) {
	check(t, `
		SEQUENCE(2,2,0,5) → 0,5;10,15
		TRANSPOSE(A1:A2) → 10,20
		VSTACK({1,2},3) → 1,2;3,#N/A
		HSTACK({1;2},3) → 1,3;2,#N/A
		TAKE(A1:B5,-2,1) → 40;50
		DROP({1,2},1) → #CALC!
		CHOOSECOLS({1,2,3},-1,1) → 3,1
		CHOOSEROWS(A1:A5,{2,4}) → 20;40
		TOROW(C1:C5,3) → 1,"2",TRUE
		TOCOL({1,2;3,4},0,TRUE) → 1;3;2;4
		WRAPROWS({1,2,3},2,0) → 1,2;3,0
		EXPAND(1,2,,"-") → 1;"-"
		ROWS(TRIMRANGE(A:A)) → 5
		RANDARRAY(1,2,7,7,TRUE) → 7,7
	`)
}
