package room

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"

	"cellroom/engine/room/internal/store"
)

// edited writes the budget to the user's file with pairs of old and new text replaced.
func (s *stage) edited(pairs ...string) {
	s.ok(os.WriteFile(s.csv, []byte(strings.NewReplacer(pairs...).Replace(budget)), 0o600))
}

// inExcel changes a workbook as another program would.
func (s *stage) inExcel(file string, edit func(*excelize.File) error) {
	s.t.Helper()
	other, err := excelize.OpenFile(file)
	s.ok(err)
	s.ok(errors.Join(edit(other), other.Save(), other.Close()))
}

func (s *stage) asks(t *testing.T, why string) {
	t.Helper()
	before := s.revision()
	if err := s.Save(t.Context(), "ann"); !errors.As(err, new(*Diverged)) || !strings.Contains(err.Error(), why) || s.revision() != before {
		t.Fatalf("got %v at revision %d, want a question that says %q", err, s.revision(), why)
	}
}

func TestChangesOnDiskComeInAsACommit(t *testing.T) {
	s := newStage(t, budget)
	s.enter(ann, "B2", "101")
	s.edited("45", "46", "fuel,20,30", "fuel,,30\nwine,7,8")
	equal(t, errorOf(s.MergeFile(t.Context())), "ok")
	s.another().holds("B2", "101")
	s.holds("C3", "46")
	entries, err := read(s.Room, func(tx *store.Tx, _ state) ([]Entry, error) { return tx.Entries(1) })
	s.ok(err)
	equal(t, entries[0].Actor.Name, "file on disk")
	file, _ := s.File()
	equal(t, file.Saved, false)

	s.ok(s.Save(t.Context(), "ann"))
	s.fileHolds(s.csv, "item,plan,actual\nrent,101,110\nfood,50,46\nfuel,,30\nwine,7,8\n")
}

func TestCellsChangedOnBothSidesWaitAndHoldUpTheSave(t *testing.T) {
	s := newStage(t, budget)
	s.enter(ann, "B2", "101", "B3", "51")
	s.edited("100", "102", "50", "51", "45", "46")
	equal(t, answer(s.Save(t.Context(), "ann")), "unsettled")
	s.holds("B2", "101")
	s.holds("C3", "46")
	waiting, _ := s.Proposals("ann")
	equal(t, strings.Join(waiting[0].Cells, " "), "data!B2")
	s.accept(waiting[0].ID)
	s.ok(s.Save(t.Context(), "ann"))
	s.holds("B2", "102")
}

func TestNothingIsMergedIfBothChangedAndEitherMovedRows(t *testing.T) {
	s := newStage(t, budget)
	s.do(ann, rows(2, 1))
	s.edited("45", "46")
	s.asks(t, "have moved")

	s = newStage(t, budget)
	s.enter(ann, "B4", "21")
	s.edited("food", "wine,7,8\nfood")
	s.asks(t, "have moved")
	s.ok(s.KeepMine("ann"))
	s.ok(s.Save(t.Context(), "ann"))
	s.fileHolds(s.csv, strings.Replace(budget, "20", "21", 1))
}

func TestRowsMovedOnDiskAloneAreMerged(t *testing.T) {
	s := newStage(t, budget)
	s.edited("rent", "wine,7,8\nrent")
	equal(t, errorOf(s.MergeFile(t.Context())), "ok")
	s.holds("A5", "fuel")
	file, _ := s.File()
	equal(t, file.Saved, true)
}

func TestARestoredBackupOrNextMonthsReportIsAskedAbout(t *testing.T) {
	s := newStage(t, budget)
	s.enter(ann, "B2", "101")
	s.ok(s.Save(t.Context(), "ann"))
	s.edited("45", "46")
	s.asks(t, "takes back edits")

	s = newStage(t, budget)
	s.edited("rent,100,110", "a,1,2", "food,50,45", "b,3,4", "fuel,20,30", "c,5,6")
	s.asks(t, "most of its cells")
}

func TestFormatsNamesAndSheetsComeInFromAnXLSX(t *testing.T) {
	s, file := fromXLSX(t)
	s.enter(ann, "B2", "101")
	s.inExcel(file, func(f *excelize.File) error {
		bold, err := f.NewStyle(&excelize.Style{Font: &excelize.Font{Bold: true}})
		red, _ := f.NewStyle(&excelize.Style{Font: &excelize.Font{Color: "FF0000"}})
		return errors.Join(err, f.SetCellStyle("data", "A1", "A2", bold), f.SetColStyle("data", "F", red), f.SetCellFormula("data", "D2", "B2*Rate"),
			f.SetDefinedName(&excelize.DefinedName{Name: "Rate", RefersTo: "data!$B$4"}), f.AddComment("data", excelize.Comment{Cell: "B3", Text: "agreed"}))
	})
	s.ok(s.Save(t.Context(), "ann"))
	book := s.another().current().Workbook()
	equal(t, book.Cell(s.cell("D2")).Text(), "2020")
	equal(t, book.Cell(s.cell("A2")).Style().Font.Bold, true)
	equal(t, book.Cell(s.cell("F90")).Style().Font.Color, "#FF0000")

	s.inExcel(file, func(f *excelize.File) error {
		comments, _ := f.GetComments("data")
		equal(t, len(comments), 1)
		_, err := f.NewSheet("Totals")
		return errors.Join(err, f.SetCellFormula("Totals", "A1", "data!D2+1"))
	})
	s.ok(s.Save(t.Context(), "ann"))
	equal(t, s.current().Workbook().Cell(s.cell("Totals!A1")).Text(), "2021")
}

func TestAFileThatExcelHoldsOpenIsNotSaved(t *testing.T) {
	s, file := fromXLSX(t)
	marker := filepath.Join(filepath.Dir(file), "~$"+filepath.Base(file))
	s.ok(os.WriteFile(marker, nil, 0o600))
	s.enter(ann, "B2", "101")
	if err := s.Save(t.Context(), "ann"); answer(err) != "file_in_use" || !strings.HasPrefix(err.Error(), "Excel has") {
		t.Fatal(err)
	}
	s.ok(os.Remove(marker))
	s.ok(s.Save(t.Context(), "ann"))
}
