package functions_test

import "testing"

func TestText(t *testing.T) {
	check(t, `
		LEFT("éa")&RIGHT("abc",9)&MID("abc",2,1) → "éabcb"
		LEN("a😀") → 3
		LEFT("a",-1) → #VALUE!
		REPLACE("abcd",2,2,"-") → "a-d"
		FIND({"B","b",""},"abc") → #VALUE!,2,1
		SEARCH({"B","b?d","c*a","~*"},"abcd*") → 2,2,#VALUE!,5
		SUBSTITUTE("a-b-c","-","+",{2,3}) → "a-b+c","a-b-c"
		TRIM("  a   b ")&PROPER("o'neil mc2x") → "a bO'Neil Mc2X"
		CONCAT(A1:B1,1.5) → "10apple1.5"
		TEXTJOIN({"-","+"},FALSE,C1:C4) → "1-2+TRUE-"
		REPT("ab",20000) → #VALUE!
	`)
}
