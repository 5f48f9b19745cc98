package room

import (
	"testing"

	"cellroom/engine/sheet"
)

func TestAViewWithChangesCalculatesThemAndStoresNothing(t *testing.T) {
	s := newStage(t, budget)
	before := s.current()
	first, err := before.With(s.typed("B5", "=sum(B2:B4)")...)
	s.ok(err)
	second, err := first.With(rows(2, 1))
	s.ok(err)

	equal(t, inputs(second.Workbook(), s.at("B6")), "=SUM(B3:B5)")
	equal(t, second.Workbook().Cell(s.cell("B6")).Text(), "170")
	equal(t, inputs(first.Workbook(), s.at("B5")), "=SUM(B2:B4)")
	equal(t, inputs(before.Workbook(), s.at("B5")), "")
	equal(t, second.Revision, before.Revision)
	equal(t, s.revision(), before.Revision)
	s.waits()
}

func TestAViewWithChangesKnowsTheCommittedPlaceOfEachCell(t *testing.T) {
	s := newStage(t, budget)
	edited := s.enter(ann, "B2", "120").Revision
	run := s.startRun(false)
	run.act(rows(2, 1))
	pending, err := s.ViewOf(run.actor)
	s.ok(err)
	view, err := pending.With(rows(2, 1))
	s.ok(err)

	equal(t, inputs(view.Workbook(), s.at("B4")), "120")
	equal(t, view.Version(s.at("B4")), edited)
	equal(t, view.Sight(s.at("B4")).Ranges[0], s.at("B2"))
}

func TestAViewRefusesChangesThatCannotBeMade(t *testing.T) {
	s := newStage(t, budget)
	equal(t, errorOf(s.current().With(sheet.Fill(s.at("D2"), sheet.Input{Formula: "SUM("}))), "malformed_formula")
	_, err := s.current().With(sheet.AddSheet{Sheet: 9, Name: "data"})
	if err == nil {
		t.Error("a second sheet took the first one's name")
	}
}
