package api

import (
	"context"
	"slices"
	"strings"

	"cellroom/engine/room"
	"cellroom/engine/sheet"
	"cellroom/engine/workbook"
)

type localeReply struct {
	Locale    sheet.Locale         `json:"locale"`
	Languages list[languageChoice] `json:"languages"`
}

type languageChoice struct {
	Code string `json:"code"` // "" for English
	Name string `json:"name"`
}

func (s *session) locale(context.Context, nothing) (reply localeReply, err error) {
	view, err := s.room.View()
	if err != nil {
		return reply, err
	}
	reply.Locale = view.Workbook().Locale()
	for code, name := range workbook.Languages() {
		reply.Languages = append(reply.Languages, languageChoice{code, name})
	}
	slices.SortFunc(reply.Languages, func(a, b languageChoice) int { return strings.Compare(a.Name, b.Name) })
	return reply, nil
}

func (s *session) setLocale(ctx context.Context, locale sheet.Locale) (nothing, error) {
	view, err := s.room.View()
	if err != nil || view.Workbook().Locale() == locale {
		return nothing{}, err
	}
	_, err = s.submit(ctx, room.Edit{Changes: []sheet.Change{sheet.SetLocale{Locale: locale}}, Base: view.Revision})
	return nothing{}, err
}
