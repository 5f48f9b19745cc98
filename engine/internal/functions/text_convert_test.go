package functions_test

import "testing"

func TestTextAndNumbers(t *testing.T) {
	check(t, `
		TEXT("1234.5","#,##0.00")&TEXT(45292," mmm") → "1,234.50 Jan"
		TEXT(-1,"yyyy") → #VALUE!
		VALUE({"$1,000","12%","x"}) → 1000,0.12,#VALUE!
		NUMBERVALUE("1.234,5 %",",",".") → 12.345
		FIXED(1234.567,-1)&DOLLAR(-2.5) → "1,230($2.50)"
		CHAR(128)&CODE("€")&UNICHAR(233)&UNICODE("😀") → "€128é128512"
		ARRAYTOTEXT({1,"a";TRUE,#N/A},1) → "{1,"a";TRUE,#N/A}"
		ENCODEURL("a b/é") → "a%20b%2F%C3%A9"
	`)
}
