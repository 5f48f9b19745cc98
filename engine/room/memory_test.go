package room

import (
	"slices"
	"testing"
)

func TestARunOverwritesOnlyWhatItHasSeen(t *testing.T) {
	r := newStage(t, budget).startRun(true)
	equal(t, errorOf(r.try(r.typed("B2", "1")...)), "read_first")
	equal(t, errorOf(r.try(rows(2, -1))), "read_first")
	r.act(r.typed("D2:D4", "1")...) // empty when the run began
	r.act(r.typed("D2:D4", "2")...) // its own
	r.read("B2:B3")
	equal(t, errorOf(r.try(r.typed("B2:B4", "1")...)), "read_first")
	r.act(r.typed("B2:B3", "1")...)
	r.holds("B2:D4", "1,110,2 1,45,2 20,30,2")
}

func TestARefusalNamesAllThatIsUnreadInOneLine(t *testing.T) {
	r := newStage(t, budget).startRun(true)
	_, err := r.try(slices.Concat(r.typed("B2", "1"), r.typed("B4", "2"), r.typed("C3", "3"))...)
	equal(t, err.Error(), "data!B2:B4 holds cells that you have not read. Read it, then write.")
}

func TestAPersonsEditDuringARunIsNeverOverwritten(t *testing.T) {
	r := newStage(t, budget).startRun(true)
	r.read("A1:D4")
	r.enter(ann, "D2", "mine")
	equal(t, errorOf(r.try(r.typed("D2:D4", "1")...)), "conflict")
	r.read("D2")
	equal(t, r.act(r.typed("D2:D4", "1")...).Cause, CauseOverwrites)
	r.holds("D2:D4", "mine  ")
}

func TestARunKnowsWhereItsOwnChangesPutThingsButNotOthers(t *testing.T) {
	r := newStage(t, budget).startRun(true)
	r.read("A1:C4")
	r.do(ann, rows(4, 1))
	equal(t, errorOf(r.try(rows(2, 1))), "conflict")
	r.read("A1")
	r.act(rows(2, 1))
	r.act(r.typed("B3", "1")...)
	equal(t, errorOf(r.try(r.typed("B5", "2")...)), "conflict") // it takes this for fuel, but ann's row is here
	r.holds("A2:B6", ", rent,1 food,50 , fuel,20")
}
