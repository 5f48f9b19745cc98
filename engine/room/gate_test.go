package room

import (
	"context"
	"errors"
	"testing"
	"time"

	"cellroom/engine/sheet"
)

func TestVersionsRiseOnlyWithInputs(t *testing.T) {
	s := newStage(t, budget)
	s.enter(ann, "D2", "=B2*2")
	s.enter(ann, "B2", "7")
	s.enter(ann, "C3", "")
	s.do(ann, sheet.Format{Range: s.at("A1:D4"), Style: sheet.Style{Font: sheet.Font{Bold: true}}, Parts: sheet.PartFont})
	for cell, want := range map[string]int{"A1": 1, "D2": 2, "B2": 3, "C3": 4, "D4": 0, "A1:D4": 4} {
		if got := s.current().Version(s.at(cell)); got != want {
			t.Errorf("%s has version %d, want %d", cell, got, want)
		}
	}
}

func TestWhatMakesAWriteStale(t *testing.T) {
	bold := func(s *stage) sheet.Change {
		return sheet.Format{Range: s.at("B2:B4"), Style: sheet.Style{Font: sheet.Font{Bold: true}}, Parts: sheet.PartFont}
	}
	for name, c := range map[string]struct {
		since       func(*stage) sheet.Change
		cell, input string
		want        string
	}{
		"an edit of the target":             {func(s *stage) sheet.Change { return s.typed("B3", "1")[0] }, "B2:B4", "0", "conflict"},
		"an edit beside it":                 {func(s *stage) sheet.Change { return s.typed("C3", "1")[0] }, "B2:B4", "0", "ok"},
		"an edit of what it refers to":      {func(s *stage) sheet.Change { return s.typed("C3", "1")[0] }, "D3", "=C3", "ok"},
		"a format on the target":            {bold, "B2:B4", "0", "ok"},
		"a row inserted above":              {func(*stage) sheet.Change { return rows(3, 1) }, "B4", "0", "conflict"},
		"a row inserted above a blank":      {func(*stage) sheet.Change { return rows(3, 1) }, "F9", "0", "conflict"},
		"a row inserted below":              {func(*stage) sheet.Change { return rows(3, 1) }, "B2", "0", "ok"},
		"a row inserted above a reference":  {func(*stage) sheet.Change { return rows(3, 1) }, "E1", "=B4", "conflict"},
		"a shift under the end of its fill": {func(*stage) sheet.Change { return rows(4, -1) }, "E1:E3", "=B2", "conflict"},
		"a sort beside a blank target":      {func(s *stage) sheet.Change { return s.sortBy("A2:C4", 1) }, "D2", "x", "conflict"},
		"a sort of other rows":              {func(s *stage) sheet.Change { return s.sortBy("A2:C4", 1) }, "D1", "x", "ok"},
	} {
		t.Run(name, func(t *testing.T) {
			s := newStage(t, budget)
			s.another().do(bob, c.since(s))
			_, err := s.Submit(Edit{Actor: ann, Changes: s.typed(c.cell, c.input), Base: 1})
			equal(t, answer(err), c.want)
			if conflict, ok := errors.AsType[*Conflict](err); ok {
				equal(t, conflict.Actual, 2)
				equal(t, s.revision(), 2)
				equal(t, errorOf(s.Submit(Edit{Actor: ann, Changes: s.typed(c.cell, c.input), Base: conflict.Actual})), "ok")
			}
		})
	}
}

func TestABaseMustHaveBeenRead(t *testing.T) {
	s := newStage(t, budget)
	for base, want := range map[int]string{0: "conflict", 2: "unknown_version", Latest: "base_version_required"} {
		equal(t, errorOf(s.Submit(Edit{Actor: bot, Changes: s.typed("B2", "1"), Base: base, AutoApply: true})), want)
	}
	equal(t, errorOf(s.Submit(Edit{Actor: bot, Changes: s.typed("D2", "1"), Base: 0, AutoApply: true})), "ok")
}

func TestAChangeSetIsAllOrNothing(t *testing.T) {
	s := newStage(t, budget)
	equal(t, errorOf(s.Submit(Edit{Actor: ann, Changes: s.typed("B2", "1", "B3", "=SUM("), Base: 1})), "malformed_formula")
	equal(t, errorOf(s.Submit(Edit{Actor: ann, Changes: append(s.typed("B2", "1"), sheet.DeleteSheet{Sheet: 1}), Base: 1})), "last_sheet")
	s.holds("B2:B3", "100 50")
	equal(t, s.revision(), 1)
}

func TestAnAgentIsHeldToMoreThanAPerson(t *testing.T) {
	for name, c := range map[string]struct {
		change func(*stage) sheet.Change
		want   string
	}{
		"a range that holds its own cell": {func(s *stage) sheet.Change { return s.typed("B5", "=SUM(B2:B9)")[0] }, "circular_reference"},
		"a cycle through another formula": {func(s *stage) sheet.Change { return s.typed("B2", "=D2")[0] }, "circular_reference"},
		"a #REF! that IFERROR hides":      {func(s *stage) sheet.Change { return s.typed("E2", "=IFERROR(#REF!,0)")[0] }, "broken_reference"},
		"a sheet that is not there":       {func(s *stage) sheet.Change { return s.typed("E2", "=Nowhere!A1")[0] }, "broken_reference"},
		"an unknown function":             {func(s *stage) sheet.Change { return s.typed("E2", "=SUMME(B2:B4)")[0] }, "unknown_function"},
		"a constant over a formula":       {func(s *stage) sheet.Change { return s.typed("D1:D3", "5")[0] }, "replaces_formula"},
		"a move onto a formula":           {func(s *stage) sheet.Change { return sheet.Move{From: s.at("A1"), To: s.cell("D2")} }, "replaces_formula"},
		"clearing a formula":              {func(s *stage) sheet.Change { return s.typed("D:D", "")[0] }, "replaces_formula"},
		"deleting what a formula reads":   {func(*stage) sheet.Change { return sheet.Shift{Sheet: 1, Axis: sheet.Cols, At: 1, Count: -1} }, "broken_reference"},
		"moving an old #REF! along":       {func(*stage) sheet.Change { return rows(1, 2) }, "ok"},
	} {
		t.Run(name, func(t *testing.T) {
			s := newStage(t, budget)
			s.enter(ann, "D2", "=C2-B2", "F7", "=#REF!")
			equal(t, errorOf(s.Submit(Edit{Actor: bot, Changes: []sheet.Change{c.change(s)}, Base: 2, AutoApply: true})), c.want)
			equal(t, s.do(ann, c.change(s)).Outcome, Applied)
		})
	}
}

func TestRiskyEditsWaitEvenWithAutoApply(t *testing.T) {
	for input, want := range map[string]Cause{
		"=C2+B2": "", "5": CauseReplacesFormula, `=HYPERLINK("https://example.com/?"&B2)`: CauseOutside, "=[other.xlsx]Plan!A1": CauseOutside,
	} {
		s := newStage(t, budget)
		s.enter(ann, "D2", "=C2-B2")
		s.ok(s.SetAutoApply("ann", true))
		receipt, err := s.Submit(Edit{Actor: bot, Changes: s.typed("D2", input), Base: 2, ReplaceFormula: true})
		s.ok(err)
		equal(t, receipt.Cause, want)
		equal(t, receipt.Outcome == Applied, want == "")
	}
}

func TestARepeatedRequestCommitsOnce(t *testing.T) {
	s := newStage(t, budget)
	for _, edit := range []Edit{
		{Actor: ann, Changes: []sheet.Change{rows(2, 1)}, Base: 1, Request: "one"},
		{Actor: bot, Changes: s.typed("E1", "x"), Base: 2, Request: "two"},
	} {
		first, err := s.Submit(edit)
		s.ok(err)
		again, err := s.another().Submit(edit)
		s.ok(err)
		equal(t, again.Outcome, first.Outcome)
		equal(t, again.Proposal, first.Proposal)
	}
	s.holds("A1:A3", "item  rent")
	s.waits("review E1")
}

func TestAWhatIfIsDoneAgainAfterACommitThatMatters(t *testing.T) {
	s := newStage(t, budget)
	for input, want := range map[string]error{"7": nil, "=E1": errOvertaken} {
		now, err := s.now()
		s.ok(err)
		p := &passage{Edit: Edit{Actor: bot, Changes: s.typed("E1", "=F1")}, mayRetry: true}
		s.enter(ann, "F1", "")
		s.ok(p.validate(now))
		s.another().enter(bob, "F1", input)
		equal(t, s.write(func(t *txn) error { return t.revalidate(p) }), want)
		s.enter(ann, "F1", "")
	}
}

func TestANameForAShiftedCellIsStale(t *testing.T) {
	s := newStage(t, budget)
	s.do(bob, rows(2, 1))
	name := sheet.DefineName{Name: sheet.Name{Name: "Rent", Formula: "data!$B$2"}}
	equal(t, errorOf(s.Submit(Edit{Actor: ann, Changes: []sheet.Change{name}, Base: 1})), "conflict")
}

func TestASheetThatTakesAnothersNameIsStale(t *testing.T) {
	s := newStage(t, budget)
	s.do(bob, sheet.AddSheet{Sheet: 9, Name: "Other", Index: 1})
	s.do(bob, sheet.RenameSheet{Sheet: 1, Name: "Old"})
	s.do(bob, sheet.RenameSheet{Sheet: 9, Name: "data"})
	equal(t, errorOf(s.another().Submit(Edit{Actor: ann, Changes: s.typed("data!B2", "1"), Base: 2})), "conflict")
	equal(t, errorOf(s.Submit(Edit{Actor: ann, Changes: s.typed("Old!B2", "1"), Base: 2})), "ok")
}

func TestAFormulaThatNamesASheetRenamedSinceItsBaseIsAConflict(t *testing.T) {
	s := newStage(t, budget)
	base, changes := s.revision(), s.typed("E1", "=data!B2")
	s.do(bob, sheet.RenameSheet{Sheet: 1, Name: "Budget"})
	for _, actor := range []Actor{ann, bot} {
		equal(t, errorOf(s.Submit(Edit{Actor: actor, Changes: changes, Base: base})), "conflict")
	}
	equal(t, errorOf(s.Submit(Edit{Actor: bot, Changes: changes, Base: s.revision()})), "broken_reference")
}

func TestAnEditThatIsGivenUpWhileItCalculatesLeavesNothing(t *testing.T) {
	s := newStage(t, budget)
	for _, actor := range []Actor{ann, bot} {
		ctx, cancel := context.WithTimeout(t.Context(), 50*time.Millisecond)
		hours := s.typed("B2", "7", "E1:E200000", "=SUMPRODUCT(MOD(SEQUENCE(1000000),ROW()))")
		_, err := s.SubmitContext(ctx, Edit{Actor: actor, Changes: hours, Base: 1})
		cancel()
		equal(t, errors.Is(err, context.DeadlineExceeded), true)
	}
	equal(t, s.revision()+len(must(s.Proposals("ann"))), 1)
	_, err := s.SubmitContext(t.Context(), Edit{Actor: ann, Changes: s.typed("B5", "=SUM(B2:B4)"), Base: 1})
	s.ok(err)
	equal(t, s.current().Workbook().Cell(s.cell("B5")).Text(), "170")
	equal(t, dump(s.another().current()), dump(s.current()))
}
