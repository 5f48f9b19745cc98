package cells

import (
	"slices"
	"testing"

	"cellroom/engine/sheet"
)

func TestValuesPassOverBlanks(t *testing.T) {
	s := scattered()
	expectOrder(t, s.Values(sheet.Everything()), "[B1 B2 A300]")
	if s.Height(1, 2) != 2 || s.Height(0, 9) != 300 {
		t.Errorf("heights %d and %d", s.Height(1, 2), s.Height(0, 9))
	}
	if run := s.NumberRun(sheet.Addr{Col: 1}, 999); !slices.Equal(run, []float64{1, 2}) {
		t.Errorf("run: %v", run)
	}
}
