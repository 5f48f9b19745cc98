package functions_test

import "testing"

func TestComplexNumbers(t *testing.T) {
	check(t, `
		COMPLEX({3,0,0},{4,1,0},"j") → "3+4j","j","0"
		IMSUM("3+4i","5-3i",1) → "9+i"
		IMPRODUCT("3+4i","5-3i") → "27+11i"
		IMDIV("-238+240i",{"10+24i","0"}) → "5+12i",#NUM!
		IMABS({"5+12i","-i","1e1","x"}) → 13,1,10,#NUM!
		IMSQRT("1+i") → "1.09868411346781+0.455089860562227i"
		IMSUM("i","j") → #VALUE!
	`)
}
