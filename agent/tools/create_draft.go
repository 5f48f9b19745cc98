package tools

import (
	"cmp"
	"context"

	"cellroom/engine/room"
)

var createDraft = define(Tool{
	Name:        "create_draft",
	Description: "Leave writes for cells that someone else has locked. They merge cell by cell when the lock lifts, or at once if it has.",
	core:        true,
}, func(ctx context.Context, s *Session, a struct {
	Ops  []op   `json:"ops"`
	Note string `json:"note,omitempty"`
	writing
},
) (Reply, error) {
	a.Reason = cmp.Or(a.Note, a.Reason)
	return s.write(ctx, a.writing, room.Edit{AsDraft: true}, a.Ops...)
})
