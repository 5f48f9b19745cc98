package functions_test

import "testing"

func TestWorkingDays(t *testing.T) {
	check(t, `
		NETWORKDAYS("2012-10-01","2013-03-01",{41235,41236,41237}) → 108
		NETWORKDAYS.INTL("2024-03-10","2024-03-01",11) → -8
		WORKDAY("2024-03-01",{1,-5,0}) → 45355,45345,45352
		WORKDAY.INTL("2024-03-01",1,"0000001",45353) → 45355
		WORKDAY.INTL(1,1,"1111111") → #VALUE!
	`)
}
