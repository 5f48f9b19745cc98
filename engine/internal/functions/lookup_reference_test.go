package functions_test

import "testing"

func TestReferences(t *testing.T) {
	check(t, `
		INDEX(A1:B2,2,0) → 20,"Banana"
		INDEX({1,2,3},2) → 2
		INDEX((A1:A2,B1:B2),1,1,2) → "apple"
		INDEX(A1:A5,6) → #REF!
		INDEX(H:H,1) → 0
		SUM(OFFSET(A5,-1,0,-2)) → 70
		OFFSET(A1,-1,0) → #REF!
		SUM(INDIRECT("Data!A1:A"&2)) → 30
		INDIRECT("R[-9]C1",FALSE) → 10
		INDIRECT("1+1") → #REF!
		ROW()&COLUMN(B:C) → "102","103"
		ROWS(H1:H20)*COLUMNS({1,2})+AREAS((A1,B2)) → 42
		ADDRESS(2,3,{1,4},,"My sheet") → "'My sheet'!$C$2","'My sheet'!C2"
		ADDRESS(2,3,2,FALSE) → "R2C[3]"
		FORMULATEXT(C5) → "=1/0"
	`)
}
