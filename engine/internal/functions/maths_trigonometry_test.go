package functions_test

import "testing"

func TestTrigonometry(t *testing.T) {
	check(t, `
		SIN(RADIANS({30,150,-90})) → 0.5,0.5,-1
		TAN(PI()/2) → 1.63245522776191E+16
		DEGREES(ATAN2(-1,1)) → 135
		COT(0) → #DIV/0!
		ACOS(2) → #NUM!
		COS(2^27) → #NUM!
	`)
}
