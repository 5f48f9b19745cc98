package tools

import (
	"context"

	"cellroom/engine/room"
)

var editCell = define(Tool{
	Name:        "edit_cell",
	Description: "Write a value or formula to a cell or range. baseVersion is the revision of your read of it.",
	ability:     "write cells",
	core:        true,
	guidance:    fixed("A formula given for a range is filled from its top-left cell, so one edit_cell fills a column. To put a constant over a formula, add replaceFormula: true."),
}, func(ctx context.Context, s *Session, a oneWrite) (Reply, error) {
	return s.write(ctx, a.writing, room.Edit{NoDraft: true}, a.op)
})
