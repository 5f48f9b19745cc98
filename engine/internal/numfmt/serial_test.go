package numfmt

import (
	"testing"
	"time"
)

func TestSerialAndDateAreInverse(t *testing.T) {
	for _, date1904 := range []bool{false, true} {
		for serial := 0; serial <= MaxSerial(date1904); serial += 1 + serial/1000 {
			if year, month, day := Date(serial, date1904); Serial(year, month, day, date1904) != serial {
				t.Fatalf("%d became %d-%d-%d (1904: %v)", serial, year, month, day, date1904)
			}
		}
	}
}

func TestKnownDays(t *testing.T) {
	for _, c := range []struct {
		year, month, day, want int
		date1904               bool
	}{
		{1900, 1, 1, 1, false}, {1900, 2, 29, 60, false}, {1900, 3, 1, 61, false}, {2023, 15, 1, 45352, false},
		{9999, 12, 31, MaxSerial(false), false}, {1904, 1, 1, 0, true},
	} {
		if got := Serial(c.year, c.month, c.day, c.date1904); got != c.want {
			t.Errorf("%+v: got %d", c, got)
		}
	}
	evening := FromTime(time.Date(2024, 3, 1, 18, 0, 0, 0, time.FixedZone("", 3600)), false)
	if hour, _, _ := Clock(evening); evening != 45352.75 || hour != 18 || Weekday(45352, false) != time.Friday {
		t.Errorf("a Friday at 18:00 became %v, hour %d, %v", evening, hour, Weekday(45352, false))
	}
}
