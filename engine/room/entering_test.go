package room

import (
	"strings"
	"testing"

	"cellroom/engine/sheet"
	"cellroom/engine/workbook"
)

func (s *stage) shows(address, want string) {
	s.t.Helper()
	equal(s.t, s.current().Workbook().Cell(s.cell(address)).Text(), want)
}

// refuses expects the gate to refuse changes with these words.
func (s *stage) refuses(actor Actor, words string, changes ...sheet.Change) {
	s.t.Helper()
	_, err := s.Submit(Edit{Actor: actor, Changes: changes, Base: s.revision(), AutoApply: true})
	if err == nil || !strings.Contains(err.Error(), words) {
		s.t.Fatalf("got %v, want a refusal with %q", err, words)
	}
}

func (s *stage) copied(from, to string) []sheet.Change {
	changes, _, err := s.current().Workbook().Copy(s.at(from), s.at(to), workbook.PasteAll)
	s.ok(err)
	return changes
}

func TestARowFilledJustAboveATotalJoinsIt(t *testing.T) {
	s := newStage(t, budget)
	s.enter(ann, "B5", "=SUM(B2:B4)", "C5", "=SUMPRODUCT(B2:B4,$C$2:$C$4)", "B6", "=MAX(B2:B4)", "E1", "=SUM(B2:B4)")
	s.do(ann, rows(5, 2))
	s.enter(bob, "B5", "300")
	s.holds("B7:C8", "=SUM(B2:B5),=SUMPRODUCT(B2:B5,$C$2:$C$5) =MAX(B2:B5),")
	s.holds("E1", "=SUM(B2:B4)")
	s.enter(bob, "B6", "=C6+1")
	s.another().shows("B7", "471")

	_, err := s.Undo(bob.Name)
	s.ok(err)
	s.holds("B6:B7", " =SUM(B2:B5)")
}

func TestAWaitingRowJoinsItsTotalWhenItIsAccepted(t *testing.T) {
	s := newStage(t, budget)
	s.enter(ann, "B6", "=SUM(B2:B4)")
	receipt := s.startRun(false).act(s.typed("B5", "30")...)
	_, after := receipt.Effect()
	equal(t, after.Cell(s.cell("B6")).Text(), "200")
	s.shows("B6", "170")
	s.accept(receipt.Proposal)
	s.shows("B6", "200")
}

func TestANumberBesideATotalOfARowJoinsIt(t *testing.T) {
	s := newStage(t, budget)
	s.enter(ann, "E2:E4", "=SUM(B2:C2)", "D2", "5", "D3", "=C3/B3")
	s.holds("E2:E4", "=SUM(B2:D2) =SUM(B3:C3) =SUM(B4:C4)")
}

func TestWhatIsNoRecordStaysOutOfATotal(t *testing.T) {
	for _, c := range []struct {
		total string
		typed []string
	}{
		{"=SUM(B2:B4)", []string{"B5", "=SUM(B2:B4)"}},
		{"=SUM(B2:B4)", []string{"B8", "=B9*0.2"}},
		{"=SUM(B2:B4)", []string{"E1", "=B9*0.2", "E2", "=SUM(E1:F1)", "B8", "=E2"}},
		{"=SUM(B2:B4)", []string{"B6", "1"}},
		{"=SUM(B2:B4)", []string{"C5", "1"}},
		{"=SUM(B2:B3)", []string{"B5", "1"}},
		{"=SUM(B2:B4)+B5", []string{"B5", "1"}},
		{"=VLOOKUP(50,B2:C4,2,0)", []string{"B5", "1"}},
	} {
		s := newStage(t, budget)
		s.enter(ann, "B9", c.total)
		s.enter(ann, c.typed...)
		s.holds("B9", c.total)
	}
}

func TestNothingIsWrittenUnderAMerge(t *testing.T) {
	s := newStage(t, budget)
	s.do(ann, sheet.Arrange{Sheet: 1, Layout: sheet.Layout{Merges: []sheet.Rect{s.at("A6:B7").Rect}}})
	s.refuses(ann, "only A6 shows", s.typed("B6", "100")...)
	one := sheet.Input{Value: sheet.Number(1)}
	s.refuses(ann, "only A6 shows", sheet.Write{Range: s.at("A6:B6"), Inputs: []sheet.Input{one, one}})
	s.do(ann, sheet.Write{Range: s.at("A6:C6"), Inputs: []sheet.Input{one, {}, one}})
	s.enter(ann, "A6:C7", "=D6")
	s.holds("A6:C7", "=D6,,=F6 ,,=F7")
	s.do(ann, s.copied("B2:C3", "A6")...) // which takes the merge away
	s.holds("A6:B7", "100,110 50,45")
}

func TestUnknownTablesAndReservedNamesAreRefused(t *testing.T) {
	s := newStage(t, budget)
	s.refuses(ann, "Refer to the cells", s.typed("E1", "=SUM(Costs[plan])")...)
	s.do(ann, sheet.Arrange{Sheet: 1, Tables: []sheet.Table{{Name: "Costs", Area: s.at("A1:C4").Rect, HeaderRows: 1, Columns: []string{"item", "plan", "actual"}}}})
	s.refuses(ann, "Its columns are: item, plan, actual", s.typed("E1", "=SUM(Costs[budget])")...)
	s.refuses(ann, "The tables are: Costs", sheet.DefineName{Name: sheet.Name{Name: "Spend", Formula: "Cost[plan]"}})
	s.refuses(ann, "Costs[Column]", s.typed("E2", "=[@plan]")...)
	s.enter(ann, "E1", "=SUM(Costs[budget])", "B1", "budget")
	s.shows("E1", "170")

	for _, name := range []string{"R", "c", "RC", "R1C1", "R2"} {
		s.refuses(ann, "cannot be a name", sheet.DefineName{Name: sheet.Name{Name: name, Formula: "1"}})
	}
	s.refuses(ann, "Choose another", sheet.AddSheet{Sheet: 2, Name: "history"})
	s.refuses(ann, "Choose another", sheet.RenameSheet{Sheet: 1, Name: "History"})
}

func TestAnExistingRefErrorDoesNotBlockAnAgent(t *testing.T) {
	s := newStage(t, budget)
	s.enter(ann, "D2:D4", "=C2-B2", "D3", "=SUMIF(#REF!,1)-B3", "D5", "=SUM(D2:D4)")
	r := s.startRun(true)
	r.read("A1:F5")
	r.act(s.copied("D:D", "E:E")...)
	r.act(s.typed("F2:F4", "=D2*2")...)
	r.act(sheet.AddSheet{Sheet: 2, Name: "Copy", Index: 1, CopyOf: 1})
	s.holds("E3:F3", "=SUMIF(#REF!,1)-C3,=D3*2")
	_, err := r.try(s.typed("G1", "=INDEX(B2:B4,9)")...)
	equal(t, answer(err), "broken_reference")
}

func TestMovingTheLastRowsStretchesRangesNamesAndTables(t *testing.T) {
	s := newStage(t, budget)
	s.do(ann, sheet.DefineName{Name: sheet.Name{Name: "Planned", Formula: "data!$B$2:$B$4"}},
		sheet.Arrange{Sheet: 1, Tables: []sheet.Table{{Name: "Costs", Area: s.at("A1:C4").Rect, HeaderRows: 1, Columns: []string{"item", "plan", "actual"}}}})
	s.enter(ann, "E1", "=SUM(B2:B4)", "F1", "=SUM(Planned)+SUM(Costs[plan])")
	s.do(bob, sheet.Move{From: s.at("A3:C4"), To: s.cell("A4"), Stretches: true})
	s.holds("E1", "=SUM(B2:B5)")
	s.another().shows("F1", "340")
	_, err := s.Undo(bob.Name)
	s.ok(err)
	s.holds("E1", "=SUM(B2:B4)")
	equal(t, s.current().Workbook().Sheets()[0].Tables[0].Area.String(), "A1:C4")
}
