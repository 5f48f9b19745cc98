package functions_test

import "testing"

func TestCountingAndNumerals(t *testing.T) {
	check(t, `
		FACT(5)+FACTDOUBLE(7) → 225
		FACT(171) → #NUM!
		COMBIN(52,5) → 2598960
		COMBINA(4,3) → 20
		MULTINOMIAL(2,3,4) → 1260
		BASE(255,16,4)&DECIMAL("zz",36) → "00FF1295"
		ROMAN(499,{0,1,2,3,4}) → "CDXCIX","LDVLIV","XDIX","VDIV","ID"
		AND(ARABIC(ROMAN(SEQUENCE(3999),{0,4}))=SEQUENCE(3999)) → TRUE
	`)
}
