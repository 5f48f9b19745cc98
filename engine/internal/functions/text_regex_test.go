package functions_test

import "testing"

func TestRegularExpressions(t *testing.T) {
	check(t, `
		REGEXTEST("Abc","^a",{0,1}) → FALSE,TRUE
		REGEXEXTRACT("a1 b22","(?<=b)\d+") → "22"
		REGEXEXTRACT("a1 b22","(\w)(\d+)",2) → "a","1"
		REGEXREPLACE("é1 b2","(\S)(\d)","$2$1",{0,-1}) → "1é 2b","é1 2b"
		REGEXTEST("a","(") → #VALUE!
		IFERROR(REGEXTEST(REPT("a",99)&"!","^(a+)+$"),0) → #NUM!
	`)
}
