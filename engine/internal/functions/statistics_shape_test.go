package functions_test

import "testing"

func TestShapeOfData(t *testing.T) {
	check(t, `
		AVEDEV(4,5,6,7,5,4,3) → 1.020408…
		AVERAGEA(C1:C4) → 0.666667…
		GEOMEAN(4,9)&HARMEAN(1,4,4) → "62"
		GEOMEAN(1,0) → #NUM!
		KURT(3,4,5,2,3,4,5,6,4,7) → -0.151799637…
		SKEW(3,4,5,2,3,4,5,6,4,7) → 0.359543…
		SKEW.P(3,4,5,2,3,4,5,6,4,7) → 0.303193…
		FREQUENCY(A1:A5,{30,10,30}) → 2;1;0;2
		MODE.MULT(2,1,1,2,3) → 2;1
		PERCENTRANK(A1:A5,{20,25,5}) → 0.25,0.375,#N/A
		PERCENTRANK.EXC(A1:A5,20) → 0.333
		PERMUT(100,3) → 970200
		PROB({0,1,2},{0.2,0.3,0.5},1,2) → 0.8
		TRIMMEAN({1,2,3,4,99},0.4) → 3
	`)
}
