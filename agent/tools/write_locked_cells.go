package tools

import (
	"context"

	"cellroom/engine/room"
)

var writeLockedCells = define(Tool{
	Name:        "write_locked_cells",
	Description: "Write values or formulas to cells, all or none. A formula given for a range is filled through it from the top-left cell.",
	ability:     "write cells",
	core:        true,
	guidance: fixed(`To fill a column, call write_locked_cells once: {"ops":[{"cell":"D2:D90","value":"=B2*C2"}]}. Prefer formulas to numbers that you work out. ` +
		"null clears a cell. To put a constant over a formula, add replaceFormula: true."),
}, func(ctx context.Context, s *Session, a struct {
	Ops []op `json:"ops"`
	writing
},
) (Reply, error) {
	return s.write(ctx, a.writing, room.Edit{}, a.Ops...)
})

var writeLockedCell = define(Tool{
	Name:        "write_locked_cell",
	Description: "Write a value or formula to one cell or range.",
}, func(ctx context.Context, s *Session, a oneWrite) (Reply, error) {
	return s.write(ctx, a.writing, room.Edit{}, a.op)
})

type oneWrite struct {
	op
	writing
}
