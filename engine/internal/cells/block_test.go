package cells

import (
	"testing"

	"cellroom/engine/internal/formula"
	"cellroom/engine/sheet"
)

func TestABlockGivesBackEveryKindOfCell(t *testing.T) {
	var b block
	for _, v := range []sheet.Value{sheet.Text("a"), sheet.Number(-1), sheet.Number(0), sheet.Bool(true), sheet.Error(sheet.ErrNA), {}} {
		want := Cell{v, &formula.Formula{}, 3, Stored}
		if b.set(40, want); b.cell(40) != want || b.cell(39) != (Cell{}) || b.cell(BlockRows-1) != (Cell{}) {
			t.Errorf("set %v, got %v", want, b.cell(40))
		}
	}
}
