package functions_test

import "testing"

func TestUnits(t *testing.T) {
	check(t, `
		CONVERT(1,"lbm","kg") → 0.45359237
		CONVERT({68,32},"F","C") → 20,0
		CONVERT(1,{"ft","km^2","kibyte"},{"in","ha","bit"}) → 12,100,8192
		CONVERT(1,"gal","l") → 3.785411784
		CONVERT(1,{"ft","kft"},{"sec","m"}) → #N/A,#N/A
	`)
}
