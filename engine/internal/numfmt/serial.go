package numfmt

import (
	"math"
	"time"
)

const (
	secondsPerDay = 24 * 60 * 60
	unixEpoch     = 25569   // the serial number of 1 January 1970
	epoch1904     = 1462    // of 1 January 1904
	phantomDay    = 60      // of 29 February 1900, which only Excel has
	lastDay       = 2958465 // of 31 December 9999
)

// MaxSerial returns the serial number of the last day that Excel knows.
func MaxSerial(date1904 bool) int {
	if date1904 {
		return lastDay - epoch1904
	}
	return lastDay
}

// Serial returns a date's serial number. A month or day out of range carries over, as in DATE.
// The result may lie outside 0 to MaxSerial.
func Serial(year, month, day int, date1904 bool) int {
	first := int(time.Date(year, time.Month(month), 1, 0, 0, 0, 0, time.UTC).Unix()/secondsPerDay) + unixEpoch
	switch {
	case date1904:
		first -= epoch1904
	case first <= phantomDay:
		first--
	}
	return first + day - 1
}

// Date is the inverse of Serial. In the 1900 system, 0 is 0 January and 60 is 29 February 1900.
func Date(serial int, date1904 bool) (year, month, day int) {
	switch {
	case date1904:
		serial += epoch1904
	case serial == 0:
		return 1900, 1, 0
	case serial == phantomDay:
		return 1900, 2, 29
	case serial < phantomDay:
		serial++
	}
	y, m, d := time.Unix(int64(serial-unixEpoch)*secondsPerDay, 0).UTC().Date()
	return y, int(m), d
}

// DaysIn returns the length of a month by Excel's calendar, in which 1900 is a leap year.
func DaysIn(year, month int) int {
	return Serial(year, month+1, 1, false) - Serial(year, month, 1, false)
}

// Weekday returns the day of the week that Excel gives a serial number.
func Weekday(serial int, date1904 bool) time.Weekday {
	if date1904 {
		serial += epoch1904
	}
	return time.Weekday((serial%7 + 13) % 7)
}

// Clock returns the time of day in a serial number, to the nearest second.
func Clock(serial float64) (hour, minute, second int) {
	seconds := int(math.Round((serial-math.Floor(serial))*secondsPerDay)) % secondsPerDay
	return seconds / 3600, seconds / 60 % 60, seconds % 60
}

// FromTime returns the serial number of what a clock in t's zone shows.
func FromTime(t time.Time, date1904 bool) float64 {
	seconds := float64(t.Hour()*3600+t.Minute()*60+t.Second()) + float64(t.Nanosecond())/1e9
	return float64(Serial(t.Year(), int(t.Month()), t.Day(), date1904)) + seconds/secondsPerDay
}
