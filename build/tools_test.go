package main

import "testing"

func TestAWindowIsBuiltOnlyWhereItCanLink(t *testing.T) {
	for _, c := range []struct {
		system              string
		compiler, libraries bool
		tags                string
	}{
		{"linux", true, true, "desktop,production,webkit2_41"},
		{"linux", true, false, ""},
		{"linux", false, true, ""},
		{"darwin", true, false, "desktop,production"},
		{"darwin", false, false, ""},
		{"windows", false, false, "desktop,production"},
	} {
		got := chooseTarget(c.system, c.compiler, func(string) bool { return c.libraries })
		if got.tags != c.tags || (got.tags == "") == (got.missing == "") {
			t.Errorf("%+v: got %+v", c, got)
		}
	}
}
