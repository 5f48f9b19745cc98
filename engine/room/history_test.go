package room

import (
	"fmt"
	"strings"
	"testing"
)

func TestACellsHistoryTravelsWithIt(t *testing.T) {
	s := newStage(t, budget)
	s.enter(ann, "B2:B4", "=C2+1")
	s.do(bob, s.sortBy("A2:C4", 2))
	s.do(bob, rows(1, 1))
	s.enter(bob, "B5", "7", "B3", "8")
	edits, err := s.CellHistory(s.cell("B5"), 10)
	s.ok(err)
	var got []string
	for _, e := range edits {
		got = append(got, fmt.Sprint(e.Revision, " ", e.Actor.Name, " ", e.At.Addr, " ", e.Old, " ", e.New))
	}
	equal(t, strings.Join(got, "; "), "5 bob B5 =C5+1 7; 2 ann B2 100 =C2+1")
}

func TestTheTimelineAddsLocksDraftsConflictsAndDecisions(t *testing.T) {
	s := newStage(t, budget)
	id := s.lock(bob, "B2")
	s.enter(ann, "B2", "1")
	s.release(bob, id)
	equal(t, errorOf(s.Submit(Edit{Actor: bob, Changes: s.typed("B2", "2"), Base: 1})), "conflict")
	s.accept(s.enter(bot, "D2", "3").Proposal)
	timeline, err := s.Timeline("ann", 20)
	s.ok(err)
	var kinds []string
	for _, a := range timeline {
		kinds = append(kinds, a.Kind)
	}
	equal(t, strings.Join(kinds, " "), "edit accepted proposed conflict merged_draft edit released drafted locked edit")
}
