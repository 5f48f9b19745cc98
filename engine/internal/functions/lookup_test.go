package functions_test

import "testing"

func TestLookups(t *testing.T) {
	check(t, `
		VLOOKUP({25,5},A1:B5,2) → "Banana",#N/A
		VLOOKUP("b*",B1:D5,3,) → "South"
		VLOOKUP(10,A1:B5,3,FALSE) → #REF!
		VLOOKUP(20,A:H,2,FALSE) → "Banana"
		HLOOKUP("APPLE",A1:D5,2,FALSE) → "Banana"
		MATCH({2,"2"},C1:C5,0) → #N/A,2
		MATCH(9E+307,A:A) → 5
		MATCH(2.5,{3,2,1},-1) → 1
		LOOKUP(2,1/(D1:D4="North"),A1:A4) → 30
		CHOOSE({1,2},"a",A2) → "a",20
	`)
}

func TestExtendedLookups(t *testing.T) {
	check(t, `
		XLOOKUP("north",D1:D5,A1:B5,,0,-1) → 50,""
		XLOOKUP(35,A1:A5,B1:B5,"none",{0,-1,1}) → "none","cherry","date*"
		SUM(XLOOKUP(20,A1:A5,A1:A5):A4) → 90
		XMATCH(35,A1:A5,{-1,0,1},2) → 3,#N/A,4
		XMATCH(2.5,{3,2,1},{-1,1},-2) → 2,1
		XMATCH({"c*","^d"},B1:B5,{2,3}) → 3,4
	`)
}
