package room

import (
	"context"
	"os"
	"testing"

	"cellroom/engine/sheet"
	"cellroom/engine/workbook"
)

const (
	statementTop = "Statement\r\n\r\nText;Phone;Amount;Version\r\n"
	refund       = "- refund;+49 151;1.234,50;1.2\r\n"
	rent         = "Rent  ;\"+33 1\";-99,90;1.10\r\n"
	home         = "@home;;100,00-;2.0\r\n"
	statement    = statementTop + refund + rent + home
)

// savesAs opens the room afresh, saves it, and reads the file.
func (s *stage) savesAs(want string) {
	s.t.Helper()
	s.ok(s.another().Save(context.Background(), "ann"))
	s.fileHolds(s.csv, want)
}

func TestASavedCSVChangesOnlyInTheFieldsThatWereEdited(t *testing.T) {
	s := newStage(t, statement)
	s.enter(ann, "A5", "'=Lease")
	s.enter(ann, "B5", "none")
	s.enter(ann, "C5", "7")
	s.savesAs(statementTop + refund + "'=Lease;\"none\";7,00;1.10\r\n" + home)
}

func TestFieldsKeepTheirBytesWhenRowsMove(t *testing.T) {
	s := newStage(t, statement)
	s.do(ann, sheet.Sort{Range: s.at("A4:D6"), Order: []int{2, 0, 1}})
	s.savesAs(statementTop + home + refund + rent)
	s.do(ann, rows(4, -1), rows(5, 1))
	s.enter(ann, "A5", "New")
	s.savesAs(statementTop + refund + "New;;;\r\n" + rent)
	s.do(ann, sheet.Move{From: s.at("A6:D6"), To: s.cell("A5")})
	s.savesAs(statementTop + refund + rent)
}

func TestANewColumnReachesEveryFullRowAndNoTitle(t *testing.T) {
	s := newStage(t, "Title\na,b\n1.10,+1 2\n2.0,\n")
	s.enter(ann, "C2", "c")
	s.savesAs("Title\na,b,c\n1.10,+1 2,\n2.0,,\n")
	s.do(ann, sheet.Shift{Sheet: 1, Axis: sheet.Cols, At: 1, Count: 1})
	s.savesAs("Title\na,,b,c\n1.10,,+1 2,\n2.0,,,\n")
	s.do(ann, sheet.Shift{Sheet: 1, Axis: sheet.Cols, At: 1, Count: -2})
	s.savesAs("Title\na,c\n1.10,\n2.0,\n")
}

func TestAnEditToTheOtherReadingOfAFieldIsSaved(t *testing.T) {
	s := newStage(t, "day,n\n13/01/2026,1\n01/02/2026,2")
	s.enter(ann, "A3", "2026-01-02")
	s.enter(ann, "B4", "3")
	s.savesAs("day,n\n13/01/2026,1\n02/01/2026,2\n,3")
}

func TestACopyOfACSVIsGuardedThroughout(t *testing.T) {
	s := newStage(t, "a,b\n=1+1,1.10\n")
	s.ok(s.Export(t.Context(), "ann", s.csv+".csv", 0))
	s.fileHolds(s.csv+".csv", "a,b\n'=1+1,1.10\n")
}

func TestACSVSavedOverItselfHoldsItsOwnSheet(t *testing.T) {
	s := newStage(t, "a\tb\n1\t2\n")
	s.do(ann, sheet.AddSheet{Sheet: 9, Name: "Notes"})
	s.enter(ann, "Notes!A1", "private")
	s.enter(ann, "data!B2", "3")
	equal(t, answer(s.Export(t.Context(), "ann", s.csv, 9)), "own_file")
	s.ok(s.Export(t.Context(), "ann", s.csv, 0))
	s.fileHolds(s.csv, "a\tb\n1\t3\n")
	equal(t, must(s.File()).Saved, false)
}

func TestASheetThatTakesTheDeletedOnesPlaceStaysTheCSVsOwn(t *testing.T) {
	s := newStage(t, "a,b\n")
	s.do(ann, sheet.AddSheet{Sheet: 9, Name: "Next"}, sheet.DeleteSheet{Sheet: 1})
	s.enter(ann, "Next!A1", "x", "Next!B1", "y")
	s.savesAs("x,y\n")
	s.do(ann, sheet.AddSheet{Sheet: 2, Name: "Notes"})
	s.ok(s.Export(t.Context(), "ann", s.csv, 0))
	s.fileHolds(s.csv, "x,y\n")
}

func TestTextNamedXLSIsSavedAsTextAndAWebPageNever(t *testing.T) {
	for content, want := range map[string][2]string{
		"a\tb\n007\t1,50\n": {"ok", "x\tb\n007\t1,50\n"},
		"<table><tr><td>a":  {"unknown_format", "<table><tr><td>a"},
	} {
		s := newStage(t, budget)
		s.csv, s.path = s.csv+".xls", s.path+"2"
		s.ok(os.WriteFile(s.csv, []byte(content), 0o600))
		equal(t, errorOf(Import(t.Context(), "ann", s.csv, s.path, workbook.ReadOptions{})), "ok")
		s = s.another()
		s.enter(ann, "A1", "x")
		equal(t, answer(s.Save(t.Context(), "ann")), want[0])
		s.fileHolds(s.csv, want[1])
	}
}
