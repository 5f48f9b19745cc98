// Package merge joins two edits of one text.
package merge

import (
	"cmp"
	"slices"
	"strings"

	"github.com/aymanbagabas/go-udiff/lcs"
)

// hunk replaces the base's lines from first up to end.
type hunk struct {
	first, end int
	lines      []string
}

// Lines returns base with the changes of both a and b, by line.
// It is not clean if they changed the same lines, or inserted at the same place, in different ways.
func Lines(base, a, b string) (merged string, clean bool) {
	lines := strings.Split(base, "\n")
	return apply(lines, append(hunksOf(lines, a), hunksOf(lines, b)...))
}

func apply(lines []string, hunks []hunk) (merged string, clean bool) {
	slices.SortStableFunc(hunks, func(x, y hunk) int { return cmp.Or(cmp.Compare(x.first, y.first), cmp.Compare(x.end, y.end)) })
	hunks = slices.CompactFunc(hunks, func(x, y hunk) bool { return x.first == y.first && x.end == y.end && slices.Equal(x.lines, y.lines) })

	var result []string
	done := 0
	for i, h := range hunks {
		if h.first < done || i > 0 && h.end == hunks[i-1].first {
			return "", false
		}
		result, done = append(append(result, lines[done:h.first]...), h.lines...), h.end
	}
	return strings.Join(append(result, lines[done:]...), "\n"), true
}

func hunksOf(base []string, edited string) []hunk {
	lines := strings.Split(edited, "\n")
	var hunks []hunk
	for _, d := range lcs.DiffLines(base, lines) {
		hunks = append(hunks, hunk{d.Start, d.End, lines[d.ReplStart:d.ReplEnd]})
	}
	return hunks
}
