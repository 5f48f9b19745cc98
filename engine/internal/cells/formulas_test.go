package cells

import (
	"testing"

	"cellroom/engine/sheet"
)

func TestFormulasAndFlagsAreFoundAlone(t *testing.T) {
	s := scattered()
	expectOrder(t, s.Formulas(sheet.Everything()), "[B257]")
	expectOrder(t, s.Flagged(sheet.Everything()), "[B257]")
	expectOrder(t, s.Formulas(sheet.Rect{Top: 257, Bottom: 999, Right: 9}), "[]")
}
