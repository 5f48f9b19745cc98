package tools

import (
	"context"
	"strings"

	"cellroom/engine/room"
	"cellroom/engine/sheet"
)

var addChart = define(Tool{
	Name:        "add_chart",
	Description: "Add a native Excel chart of a range, which takes in its headers and labels.",
	ability:     "draw charts",
}, func(ctx context.Context, s *Session, a struct {
	Kind  string `json:"kind" jsonschema:"column, bar, line, area, pie or scatter"`
	Range string `json:"range"`
	Title string `json:"title,omitempty"`
	At    string `json:"at,omitempty" jsonschema:"its top-left cell; beside the data if left out"`
	writing
},
) (Reply, error) {
	view, data, err := s.look(a.Range)
	if err != nil {
		return Reply{}, err
	}
	var at sheet.Range
	if a.At != "" {
		if at, err = rangeBeside(view.Workbook(), data, a.At); err != nil {
			return Reply{}, err
		}
	}
	chart, err := view.Workbook().Chart(strings.ToLower(a.Kind), data, a.Title, sheet.Cell{Sheet: at.Sheet, Addr: at.Corner()})
	if err != nil {
		return Reply{}, err
	}
	return s.submit(ctx, view, a.writing, room.Edit{Changes: []sheet.Change{chart}})
})
