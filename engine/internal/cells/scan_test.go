package cells

import (
	"fmt"
	"iter"
	"slices"
	"testing"

	"cellroom/engine/internal/formula"
	"cellroom/engine/sheet"
)

// scattered has numbers in B1, B2 and A300, a flagged formula in B257, and only a style in C9.
func scattered() *Sheet {
	s := NewSheet(Header{})
	for address, c := range map[string]Cell{
		"B1": numberCell(1), "B2": numberCell(2), "A300": numberCell(3), "C9": {Style: 2},
		"B257": {Formula: &formula.Formula{}, Flags: Circular},
	} {
		at, _ := sheet.ParseAddr(address)
		s.Set(at, c)
	}
	return s
}

func expectOrder[T any](t *testing.T, cells iter.Seq2[sheet.Addr, T], want string) {
	t.Helper()
	var got []sheet.Addr
	for at := range cells {
		got = append(got, at)
	}
	if fmt.Sprint(got) != want {
		t.Errorf("got %v, want %s", got, want)
	}
}

func TestScansKeepTheirOrderAndTheirArea(t *testing.T) {
	s := scattered()
	expectOrder(t, s.ByColumn(sheet.Everything()), "[A300 B1 B2 B257 C9]")
	expectOrder(t, s.ByRow(sheet.Everything()), "[B1 B2 C9 B257 A300]")
	expectOrder(t, s.ByRow(sheet.Rect{Top: 1, Bottom: 256, Right: 1}), "[B2 B257]")
	if used, _ := s.Used(); used.String() != "A1:B300" {
		t.Errorf("used: %v", used)
	}
}

func TestUnsharedYieldsOnlyTheBlocksWritten(t *testing.T) {
	s := scattered()
	fork := s.Fork()
	fork.Set(sheet.Addr{Row: 299}, Cell{})
	if got := fmt.Sprint(slices.Collect(fork.Unshared(s))); got != "[A257:A512]" {
		t.Error(got)
	}
}
