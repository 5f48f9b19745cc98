package tools

import (
	"context"
	"strings"

	"cellroom/engine/room"
	"cellroom/engine/sheet"
	"cellroom/engine/workbook"
)

var addChart = define(Tool{
	Name:        "add_chart",
	Description: "Add a native Excel chart of a range, which takes in its headers and labels.",
	ability:     "draw charts",
}, func(ctx context.Context, s *Session, a charting) (Reply, error) {
	view, data, err := s.look(a.Range)
	if err != nil {
		return Reply{}, err
	}
	chart, err := a.draw(view.Workbook(), data)
	if err != nil {
		return Reply{}, err
	}
	return s.submit(ctx, view, a.writing, room.Edit{Changes: []sheet.Change{chart}})
})

type charting struct {
	Kind   string `json:"kind" jsonschema:"column, bar, line, area, pie or scatter"`
	Range  string `json:"range"`
	Series []struct {
		Name   string `json:"name,omitempty" jsonschema:"the cell of its heading"`
		Values string `json:"values"`
	} `json:"series,omitempty" jsonschema:"for figures that lie apart; range is then the labels alone"`
	Title string `json:"title,omitempty"`
	At    string `json:"at,omitempty" jsonschema:"its top-left cell; beside the data if left out"`
	writing
}

func (a charting) draw(book *workbook.Workbook, data sheet.Range) (sheet.Draw, error) {
	optional := func(text string) (sheet.Range, error) {
		if text == "" {
			return sheet.Range{}, nil
		}
		return rangeBeside(book, data, text)
	}
	at, err := optional(a.At)
	if err != nil {
		return sheet.Draw{}, err
	}
	kind, corner := strings.ToLower(a.Kind), sheet.Cell{Sheet: at.Sheet, Addr: at.Corner()}
	if len(a.Series) == 0 {
		return book.Chart(kind, data, a.Title, corner)
	}
	plots := make([]workbook.Plot, len(a.Series))
	for i, series := range a.Series {
		plots[i].Labels = data
		if plots[i].Name, err = optional(series.Name); err != nil {
			return sheet.Draw{}, err
		}
		if plots[i].Values, err = rangeBeside(book, data, series.Values); err != nil {
			return sheet.Draw{}, err
		}
	}
	return book.ChartOf(kind, plots, a.Title, corner)
}
