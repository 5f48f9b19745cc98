package functions_test

import "testing"

func TestTimeBetweenDates(t *testing.T) {
	check(t, `
		DATEDIF("2001-06-01","2002-08-15",{"Y","M","D","YM","YD","MD"}) → 1,14,440,2,75,14
		DAYS360("2023-02-28","2023-03-31",{FALSE,TRUE}) → 30,32
		YEARFRAC("2012-01-01","2012-07-30",{0,1,3}) → 0.58055556…,0.57650273…,0.57808219…
		DAYS("2024-03-01","2024-02-01") → 29
	`)
}
