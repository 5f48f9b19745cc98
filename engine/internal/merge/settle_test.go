package merge

import (
	"strings"
	"testing"
)

func TestOnlyTheLinesThatClashAreSettled(t *testing.T) {
	// A bar is a line break.
	for _, c := range []struct{ base, winner, loser, want string }{
		{"a|b|c|d|e", "A|b|c|d|e", "X|b|c|d|Y|z", "A|b|c|d|Y|z"},
		{"a|b|c", "a|B|c", "X|Y|Z", "X|B|Z"},
		{"a|b|c|d", "a|B|c|d", "d", "B|d"},
		{"a|b|c", "a|c", "a|Y|c|z", "a|c|z"},
		{"a", "a|mine", "top|a|theirs", "top|a|mine"},
		{"Rent is 5|Tax is 6", "Rent is 5|Tax is 7", "New line|Rent is 8|Tax is 9", "New line|Rent is 8|Tax is 7"},
		{"Rent is 5|Tax is 6", "Rent is 7|More|Tax is 6", "Rent is 8|Tax is 9", "Rent is 7|More|Tax is 9"},
	} {
		lines := strings.NewReplacer("|", "\n").Replace
		if got := Settle(lines(c.base), lines(c.winner), lines(c.loser)); got != lines(c.want) {
			t.Errorf("%+v gives %q", c, got)
		}
	}
}

func FuzzSettle(f *testing.F) {
	f.Add("a b\nc d\ne", "a x\nc d", "z\na y\nc y\ne")
	f.Fuzz(func(t *testing.T, base, winner, loser string) {
		if Settle(base, winner, base) != winner || Settle(base, base, loser) != loser || Settle(base, winner, winner) != winner {
			t.Error("an edit that meets no other should stand as it is")
		}
		if Settle(base, winner, loser) == "" && strings.Contains(winner, "!") && !strings.Contains(base, "!") {
			t.Error("the winner's line is gone")
		}
	})
}
