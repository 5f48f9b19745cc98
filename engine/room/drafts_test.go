package room

import "testing"

func TestADraftMergesCellByCell(t *testing.T) {
	s := newStage(t, budget)
	id := s.lock(bob, "B2:B4")
	equal(t, s.enter(ann, "B2:B4", "=C2").Outcome, Drafted)
	s.enter(bob, "B2", "111", "B3", "=C3")
	merge := s.release(bob, id)[0]
	equal(t, merge.Applied[0], s.at("B4"))
	s.holds("B2:B4", "111 =C3 =C4")

	preview, err := s.Preview("ann", s.waits("conflict B2")[0].ID, 10)
	s.ok(err)
	c := preview.Changes[0]
	equal(t, [3]string{*c.Base, c.Old.Input, c.New.Input}, [3]string{"100", "111", "=C2"})
	s.accept(preview.ID)
	s.holds("B2", "=C2")
}

func TestADraftKeepsItsAuthorsRights(t *testing.T) {
	s := newStage(t, budget)
	id := s.lock(bob, "B2")
	s.enter(bot, "B2", "1")
	s.release(bob, id)
	s.holds("B2", "100")
	s.waits("review B2")
}

func TestADraftThatWasStaleFromTheStartDoesNotMerge(t *testing.T) {
	s := newStage(t, budget)
	id := s.lock(bob, "B2:B3")
	s.enter(bob, "B2", "111")
	equal(t, errorOf(s.Submit(Edit{Actor: ann, Changes: s.typed("B2:B3", "0"), Base: 1})), "ok")
	s.release(bob, id)
	s.holds("B2:B3", "111 0")
	s.waits("conflict B2")
}

func TestADraftWaitsForEveryLockOnIt(t *testing.T) {
	s := newStage(t, budget)
	first, second := s.lock(bob, "B2"), s.lock(bot, "B3")
	s.enter(ann, "B2:B3", "0")
	equal(t, len(s.release(bob, first)), 0)
	equal(t, len(s.release(bot, second)), 1)
	s.holds("B2:B3", "0 0")
}

func TestADraftWhoseLockIsGoneMergesAtOnce(t *testing.T) {
	s := newStage(t, budget)
	s.enter(bob, "B2", "111")
	receipt, err := s.Submit(Edit{Actor: ann, Changes: s.typed("B2:B3", "0"), Base: 1, AsDraft: true})
	s.ok(err)
	equal(t, receipt.Cause, CauseConflict)
	s.holds("B2:B3", "111 0")
}

func TestADraftFollowsItsCells(t *testing.T) {
	s := newStage(t, budget)
	id := s.lock(bob, "B2:B4")
	s.enter(ann, "B3", "=C3*2", "B4", "9")
	s.do(bob, rows(4, -1), rows(2, 1))
	s.release(bob, id)
	s.holds("B3:B5", "100 =C4*2 ")

	preview, err := s.Preview("ann", s.waits("deleted B4")[0].ID, 10)
	s.ok(err)
	equal(t, preview.Changes[0].New.Input, "9")
	equal(t, errorOf(s.Accept(Decision{Person: "ann", Proposal: preview.ID})), "held")
}

func TestADraftThatWouldNowMakeACycleWaitsInReview(t *testing.T) {
	s := newStage(t, budget)
	id := s.lock(bob, "D2")
	equal(t, errorOf(s.Submit(Edit{Actor: bot, Changes: s.typed("D2", "=E2"), Base: 1, AutoApply: true})), "ok")
	s.enter(bob, "E2", "=D2")
	s.release(bob, id)
	s.holds("D2", "")
	s.waits("conflict D2")
}

func TestALaterDraftReplacesItsAuthorsEarlierOne(t *testing.T) {
	s := newStage(t, budget)
	id := s.lock(bot, "B2:B4")
	s.enter(ann, "B2:B3", "10")
	s.enter(ann, "B2", "11")
	s.release(bot, id)
	s.holds("B2:B3", "11 10")
	s.waits()
}
