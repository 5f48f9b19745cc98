package functions_test

import "testing"

func TestDates(t *testing.T) {
	check(t, `
		DATE(2024,14,0) → 45688
		DATE(1900,2,29)&DAY(60) → "6029"
		DATE(10000,1,1) → #NUM!
		YEAR("2024-03-01")&MONTH(45352) → "20243"
		EDATE(DATE(2024,1,31),1)-EOMONTH(DATE(2024,3,5),-1) → 0
		TIME(30,0,0)+TIMEVALUE("6:00 PM") → 1
		HOUR(0.76)&MINUTE(0.76)&SECOND(0.76) → "181424"
		DATEVALUE("12") → #VALUE!
		WEEKDAY(45352,{1,2,3,16}) → 6,5,4,7
		WEEKNUM(DATE(2021,1,3),{1,2,21}) → 2,1,53
		NOW()&" "&TODAY() → "45352.75 45352"
	`)
}
