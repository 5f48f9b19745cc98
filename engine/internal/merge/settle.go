package merge

import (
	"slices"
	"strings"
)

// Settle is Lines for edits that clash. Where they do, the winner's lines stand. All the loser's other changes are kept.
func Settle(base, winner, loser string) string {
	lines := strings.Split(base, "\n")
	won := byLine(lines, hunksOf(lines, winner))
	kept := slices.DeleteFunc(byLine(lines, hunksOf(lines, loser)), func(h hunk) bool { return slices.ContainsFunc(won, h.clashes) })
	merged, _ := apply(lines, append(won, kept...))
	return merged
}

func (h hunk) clashes(other hunk) bool {
	return h.first < other.end && other.first < h.end || h.first == other.first && h.end == other.end
}

// byLine splits hunks as far as their old lines can be told in their new ones, since edits of neighbouring lines come as one hunk.
func byLine(base []string, hunks []hunk) (parts []hunk) {
	for _, h := range hunks {
		parts = append(parts, h.split(base)...)
	}
	return parts
}

func (h hunk) split(base []string) (parts []hunk) {
	switch old := h.end - h.first; {
	case old == 0:
		return slices.DeleteFunc([]hunk{h}, func(h hunk) bool { return len(h.lines) == 0 })
	case len(h.lines) == 0 || len(h.lines) == old:
		for i := range old {
			parts = append(parts, hunk{h.first + i, h.first + i + 1, h.lines[min(i, len(h.lines)):min(i+1, len(h.lines))]})
		}
		return parts
	}
	at, line, found := h.likestPair(base)
	if !found {
		return []hunk{h}
	}
	before, after := hunk{h.first, at, h.lines[:line]}, hunk{at + 1, h.end, h.lines[line+1:]}
	return slices.Concat(before.split(base), []hunk{{at, at + 1, h.lines[line : line+1]}}, after.split(base))
}

// likestPair returns the old line and the new one that are most alike, if they share enough to be one line, edited.
func (h hunk) likestPair(base []string) (at, line int, found bool) {
	const maxPairs = 10_000
	if (h.end-h.first)*len(h.lines) > maxPairs {
		return 0, 0, false
	}
	best := 0.3
	for i := h.first; i < h.end; i++ {
		for j, edited := range h.lines {
			if alike := likeness(base[i], edited); alike > best {
				best, at, line, found = alike, i, j, true
			}
		}
	}
	return at, line, found
}

// likeness is the share of the longer line's words that the other has too.
func likeness(a, b string) float64 {
	first, second := strings.Fields(a), strings.Fields(b)
	shared := 0
	for _, word := range first {
		if slices.Contains(second, word) {
			shared++
		}
	}
	return float64(shared) / float64(max(len(first), len(second), 1))
}
