package functions_test

import "testing"

func TestSplittingText(t *testing.T) {
	check(t, `
		TEXTBEFORE("a-b-c","-",{1,-1,3}) → "a","a-b",#N/A
		TEXTAFTER("aXb","x",,TRUE) → "b"
		TEXTBEFORE("ab","-",,,TRUE) → "ab"
		TEXTSPLIT("a b|c"," ","|") → "a","b";"c",#N/A
		TEXTSPLIT("a--b+c",{"-","+"},,TRUE) → "a","b","c"
	`)
}
