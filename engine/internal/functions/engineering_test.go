package functions_test

import "testing"

func TestBasesAndBits(t *testing.T) {
	check(t, `
		DEC2BIN({9,-100,512},8) → "00001001","1110011100",#NUM!
		HEX2DEC({"FFFFFFFF5B","a5","G"}) → -165,165,#NUM!
		BIN2HEX(1110)&OCT2BIN(7777777000) → "E1000000000"
		BITAND(13,25)&BITXOR(5,3)&BITRSHIFT(13,2) → "963"
		BITLSHIFT(1,48) → #NUM!
	`)
}

func TestSpecialFunctions(t *testing.T) {
	check(t, `
		BESSELI(1.5,1) → 0.981666428…
		BESSELJ(1.9,2) → 0.329925728…
		BESSELK({1.5,0},1) → 0.277387800…,#NUM!
		BESSELY(2.5,1) → 0.145918138…
		ERF(1)+ERFC(1) → 1
	`)
}
