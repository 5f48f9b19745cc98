package merge

import (
	"strings"
	"testing"
)

func TestLines(t *testing.T) {
	const conflict = "!"
	// Each letter is a line.
	for _, c := range []struct{ base, a, b, want string }{
		{"abc", "Xbc", "abY", "XbY"},
		{"abc", "Xbc", "aYc", "XYc"},
		{"abc", "ac", "abcd", "acd"},
		{"abc", "aXc", "aXc", "aXc"},
		{"abc", "abc", "Y", "Y"},
		{"abc", "aXbc", "aYc", "aXYc"},
		{"abc", "aXc", "aYc", conflict},
		{"abc", "ac", "aYc", conflict},
		{"abc", "abcX", "abcY", conflict},
		{"abcd", "ad", "abXcd", conflict},
	} {
		lines := func(letters string) string { return strings.Join(strings.Split(letters, ""), "\n") }
		for _, sides := range [][2]string{{c.a, c.b}, {c.b, c.a}} {
			got, clean := Lines(lines(c.base), lines(sides[0]), lines(sides[1]))
			if !clean {
				got = conflict
			}
			if got != lines(c.want) {
				t.Errorf("%s with %v gives %q, want %s", c.base, sides, got, c.want)
			}
		}
	}
}
