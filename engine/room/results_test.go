package room

import (
	"context"
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"

	"cellroom/engine/sheet"
	"cellroom/engine/workbook"
)

const lease = "Rent is $1.2m a year.\n\n<!-- page 2 -->\nPayment is due\nwithin 45 days.\n\nPets are allowed.\n\nIt ends on 31 March 2027.\n"

func stocked(t *testing.T) *stage {
	s := newStage(t, budget)
	s.shelve(lease, false)
	return s
}

func (s *stage) shelve(text string, private bool) {
	_, _, err := s.PutConcepts([]Concept{{ID: "lease", Text: text, Private: private}}, nil)
	s.ok(err)
}

func quoting(words string) sheet.Evidence {
	return sheet.Evidence{Kind: sheet.FromSource, ConceptID: "lease", Quote: words}
}

func (s *stage) from(area, formula string) sheet.Evidence {
	return sheet.Evidence{Kind: sheet.Computed, Range: s.at(area), Formula: formula}
}

// claim is a write of a result that calls itself complete.
func (s *stage) claim(cell, typed string, evidence ...sheet.Evidence) sheet.Write {
	w := s.typed(cell, typed)[0].(sheet.Write)
	w.Result = &sheet.Result{Status: sheet.Complete, Confidence: 0.9, Evidence: evidence}
	return w
}

func (s *stage) assert(changes ...sheet.Change) {
	s.t.Helper()
	_, err := s.Submit(Edit{Actor: bot, Changes: changes, Base: s.revision(), AutoApply: true})
	s.ok(err)
}

// results checks every result that stands, here and in a room opened afresh.
func (s *stage) results(want string) []CellResult {
	s.t.Helper()
	var list []CellResult
	for _, in := range []*stage{s.another(), s} {
		var (
			got []string
			err error
		)
		list, err = in.Results(in.current(), s.at("A:Z"))
		s.ok(err)
		for _, r := range list {
			got = append(got, fmt.Sprint(r.At.Addr, " ", r.Status))
		}
		equal(s.t, strings.Join(got, ", "), want)
	}
	return list
}

func TestTheGateDecidesWhatIsComplete(t *testing.T) {
	s := stocked(t)
	timid := s.claim("D2", "45", quoting("within 45 days"))
	timid.Result.Confidence = 0.3
	for _, c := range []struct {
		write  sheet.Write
		reason string
	}{
		{s.claim("D2", "45", quoting("DUE WITHIN 45 days")), ""},
		{s.claim("D2", "1200000", quoting("Rent is $1.2m")), ""},
		{s.claim("D2", "Net 45", quoting("within 45 days")), ""},
		{s.claim("D2", "10", s.from("B2:C2", "C2-B2")), ""},
		{s.claim("D2", "0.91", s.from("B2:C2", "B2/C2")), ""},
		{s.claim("D2", "housing", s.from("A2", "")), ""},
		{s.claim("D2", "30", quoting("within 30 days")), "is not in the source"},
		{s.claim("D2", "5", quoting("5 days")), "is not in the source"},
		{s.claim("D2", "60", quoting("within 45 days")), "does not state 60"},
		{s.claim("D2", "Net 60", quoting("within 45 days")), "does not state 60"},
		{s.claim("D2", "45", quoting("within 45 days"), quoting("and no later")), "is not in the source"},
		{s.claim("D2", "45", quoting("")), "is not in the source"},
		{s.claim("D2", "45"), "no evidence"},
		{s.claim("D2", "10", s.from("B2:C2", "")), "needs a formula"},
		{s.claim("D2", "'$999", s.from("B2:C2", "")), "needs a formula"},
		{s.claim("D2", "'0410", s.from("B2:C2", "")), ""},
		{s.claim("D2", "11", s.from("B2:C2", "C2-B2")), "does not lead"},
		{s.claim("D2", "11", s.from("B2:C2", "11")), "does not lead"},
		{s.claim("D2", "11", s.from("B2:D2", "D2")), "does not lead"},
		{s.claim("D2", "1.2", quoting("Rent is $1.2")), "does not state 1.2"},
		{s.claim("D2", "Allowed", quoting("Pets are allowed")), ""},
		{s.claim("D2", "Banned", quoting("are")), "does not state Banned"},
		{s.claim("D2", "2027-03-31", quoting("ends on 31 March 2027")), ""},
		{s.claim("D2", "2027-03-30", quoting("ends on 31 March 2027")), "does not state"},
		{s.claim("D2", "999", s.from("B2:B4", "SUM(B2:B4)*0+999")), "whatever the cited cells hold"},
		{s.claim("D2", "999", s.from("B2", "B2/B2*998+1")), "whatever the cited cells hold"},
		{s.claim("D2", "999", s.from("B2", "IF(B2>0,999,0)")), "whatever the cited cells hold"},
		{s.claim("D2", "999", s.from("B2", "MAX(B2,999)")), "whatever the cited cells hold"},
		{s.claim("D2", "Bankrupt", s.from("B2", `IF(B2>0,"Bankrupt","Bankrupt")`)), "whatever the cited cells hold"},
		{s.claim("D2", "999", s.from("B2", "B2+899")), "a number that its formula adds"},
		{s.claim("D2", "130", s.from("B2", "B2+30")), ""},
		{s.claim("D2", "High", s.from("B2", `IF(B2>10,"High","Low")`)), ""},
		{s.claim("D2", "120", s.from("B2", "ROUND(B2*1.2,2)")), ""},
		{s.claim("D2", "3", s.from("B2:B4", `COUNTIF(B2:B4,">0")`)), ""},
		{s.claim("D2", "0", s.from("A2:A4", `COUNTIF(A2:A4,"yacht")`)), ""},
		{s.claim("D2", "1", s.from("A2:A4", `MATCH("rent",A2:A4,0)`)), ""},
		{timid, "confidence is low"},
	} {
		s.assert(c.write)
		want := "D2 needs_review"
		if c.reason == "" {
			want = "D2 complete"
		}
		if got := s.results(want)[0].Reason; !strings.Contains(got, c.reason) {
			t.Errorf("%v has the reason %q, want %q", c.write.Result, got, c.reason)
		}
	}
}

func TestYesOrNoNeedsAQuoteAboutTheColumn(t *testing.T) {
	s := stocked(t)
	s.enter(ann, "D1", "Pets allowed?")
	s.assert(s.claim("D2", "Yes", quoting("Pets are allowed")), s.claim("D3", "FALSE", quoting("Pets are allowed")), s.claim("D4", "Yes", quoting("Payment is due")))
	s.results("D2 complete, D3 needs_review, D4 needs_review")
}

func TestAResultsShapeIsChecked(t *testing.T) {
	s := stocked(t)
	try := func(actor Actor, w sheet.Write) string {
		return errorOf(s.Submit(Edit{Actor: actor, Changes: []sheet.Change{w}, Base: s.revision()}))
	}
	equal(t, try(bot, s.claim("D2", "=B2")), "bad_result")
	equal(t, try(bot, s.claim("D2:D3", "1")), "bad_result")
	equal(t, try(bot, s.claim("D2", "1", sheet.Evidence{Kind: sheet.Manual})), "bad_evidence")
	equal(t, try(ann, s.claim("D2", "1", sheet.Evidence{Kind: sheet.Manual})), "ok")
	s.results("D2 complete")
}

func TestAResultIsStaleWhileWhatItCitesIsChanged(t *testing.T) {
	s := stocked(t)
	s.assert(s.claim("D2", "45", quoting("within 45 days")), s.claim("D3", "5", s.from("B3:C3", "B3-C3")), s.typed("E2", "=D2+D3")[0])
	equal(t, s.results("D2 complete, D3 complete")[0].Evidence[0].Page, 2)
	equal(t, s.current().Workbook().Cell(s.cell("E2")).Text(), "50")

	s.shelve(strings.Replace(lease, "allowed", "banned", 1), false)
	s.enter(ann, "B4", "1")
	s.results("D2 complete, D3 complete")

	s.shelve(strings.Replace(lease, "45 days.", "45 days, unless it rains.", 1), false)
	s.enter(ann, "B3", "51")
	s.results("D2 stale, D3 stale")

	s.shelve(lease, false)
	equal(t, errorOf(s.Undo("ann")), "ok")
	s.results("D2 complete, D3 complete")
}

func TestAConceptThatTurnsPrivateIsNoLongerQuoted(t *testing.T) {
	s := stocked(t)
	s.assert(s.claim("D2", "45", quoting("within 45 days")))
	s.shelve(lease+"\n", true)
	equal(t, len(s.results("D2 stale")[0].Evidence), 0)
	s.assert(s.claim("D2", "45", quoting("within 45 days")))
	equal(t, s.results("D2 needs_review")[0].Reason, "Its quote is not in the source that it names.")
}

func TestTypingOverAResultTakesItAwayAndUndoBringsItBack(t *testing.T) {
	s := stocked(t)
	s.assert(s.claim("D2", "45", quoting("within 45 days")))
	s.enter(ann, "D1:D3", "45")
	s.results("")
	equal(t, errorOf(s.Undo("ann")), "ok")
	s.results("D2 complete")
}

func TestResultsFollowTheirCells(t *testing.T) {
	s := stocked(t)
	s.assert(s.claim("D2", "10", s.from("B2:C2", "C2-B2")), s.claim("D4", "travel", s.from("A4", "")))
	s.do(ann, rows(2, 1))
	equal(t, s.results("D3 complete, D5 complete")[0].Evidence[0].Formula, "C3-B3")
	s.do(ann, s.sortBy("A3:D5", 1))
	equal(t, s.results("D3 complete, D5 complete")[1].Evidence[0].Formula, "C5-B5")
	s.do(ann, rows(3, -1))
	s.results("D4 complete")
	equal(t, errorOf(s.Undo("ann")), "ok")
	s.results("D3 complete, D5 complete")
	s.do(ann, sheet.Shift{Sheet: 1, Axis: sheet.Cols, At: 0, Count: -1})
	s.results("C3 stale, C5 complete")
}

func TestResultsSurviveASnapshot(t *testing.T) {
	s := stocked(t)
	s.assert(s.claim("D2", "45", quoting("within 45 days")))
	for i := range 300 {
		s.enter(ann, "E1", fmt.Sprint(i))
	}
	equal(t, s.results("D2 complete")[0].Evidence[0].Quote, "within 45 days")
}

func TestWaitingResultsAreCheckedToo(t *testing.T) {
	s := stocked(t)
	lock := s.lock(bob, "D2")
	s.assert(s.claim("D2", "30", quoting("within 30 days")))
	s.release(bob, lock)
	s.results("D2 needs_review")

	waiting := s.do(bot, s.claim("D3", "45", quoting("within 45 days"))).Proposal
	s.shelve("Payment is due within 10 days.", false)
	s.accept(waiting)
	s.results("D2 needs_review, D3 stale")
}

func TestAColumnInBatchesIsOneProposalAndIsDecidedByStatusOrLabel(t *testing.T) {
	s := stocked(t)
	run := s.startRun(false)
	for _, w := range []sheet.Write{s.claim("D2", "home", s.from("A2", "")), s.claim("D3", "home"), s.claim("D4", "car", s.from("A4", ""))} {
		run.read("A1:D4")
		_, err := s.Submit(Edit{Actor: run.actor, Changes: []sheet.Change{w}, Base: Latest, Seen: run.seen, Extend: true})
		s.ok(err)
	}
	id := s.waits("review D2:D4")[0].ID
	equal(t, errorOf(s.Accept(Decision{Person: "ann", Proposal: id, Sieve: Sieve{Status: sheet.Gap}})), "not_proposed")
	equal(t, errorOf(s.Accept(Decision{Person: "ann", Proposal: id, Sieve: Sieve{Status: sheet.Complete, Label: "Home"}})), "ok")
	s.ok(s.Reject(Decision{Person: "ann", Proposal: id, Sieve: Sieve{Status: sheet.NeedsReview}}))
	s.results("D2 complete")
	s.waits("review D4")
}

func TestTheEvidenceSheetGoesInACopy(t *testing.T) {
	s := stocked(t)
	s.assert(s.claim("D2", "45", quoting("within 45 days")), s.claim("D3", "6", s.from("B3:C3", "B3-C3")))
	path := filepath.Join(t.TempDir(), "copy.xlsx")
	s.ok(s.ExportWithEvidence(context.Background(), path))
	file, err := excelize.OpenFile(path)
	s.ok(err)
	defer file.Close()
	table, err := file.GetRows("Evidence")
	s.ok(err)
	equal(t, fmt.Sprint(table[1:]), "[[data!D2 45 complete 0.9 within 45 days lease, page 2] "+
		"[data!D3 6 needs_review 0.9 =B3-C3 data!B3:C3 Its formula does not lead from the cited cells to this value.]]")
	equal(t, len(s.current().Workbook().Sheets()), 1)
	equal(t, answer(s.ExportWithEvidence(context.Background(), s.csv)), "own_file")
}

func TestResultsComeAlongToTheRoomOfASavedCopy(t *testing.T) {
	s := stocked(t)
	s.assert(s.claim("D2", "45", quoting("within 45 days")), s.claim("D3", "5", s.from("B3:C3", "B3-C3")), s.claim("D4", "x", s.from("A4", "")))
	s.enter(ann, "A4", "diesel")
	next := &stage{t: t, path: s.path + ".copy"}
	s.ok(s.Export(t.Context(), "ann", s.csv+".xlsx", 0))
	_, err := Import(t.Context(), "ann", s.csv+".xlsx", next.path, workbook.ReadOptions{})
	s.ok(err)
	next = next.another()
	s.ok(next.Inherit("ann", s.Room))
	next.results("D2 complete, D3 complete, D4 stale")
	file, err := next.File()
	s.ok(err)
	equal(t, file.Saved, true)
}
