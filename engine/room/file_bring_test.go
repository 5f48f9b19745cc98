package room

import (
	"errors"
	"os"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"

	"cellroom/engine/workbook"
)

func TestAFilesSheetsComeInAsOneChangeSet(t *testing.T) {
	s, file := fromXLSX(t)
	s.inExcel(file, func(f *excelize.File) error {
		_, err := f.NewSheet("Totals")
		return errors.Join(err, f.SetCellValue("data", "B2", 1), f.SetCellFormula("Totals", "A1", "SUM(data!B2:B4)"))
	})
	brought, err := s.Bring(t.Context(), "ann", file, workbook.ReadOptions{}, workbook.BringOptions{})
	s.ok(err)
	equal(t, strings.Join(brought.Sheets, ","), "data (2),Totals")
	s.another().holds("Totals!A1", "=SUM('data (2)'!B2:B4)")
	equal(t, s.revision(), 2)
	s.undo(ann, "")
	equal(t, len(s.current().Workbook().Sheets()), 1)

	brought, err = s.Bring(t.Context(), "ann", file, workbook.ReadOptions{}, workbook.BringOptions{Sheet: "Totals"})
	s.ok(err)
	equal(t, brought.Frozen, 1)
	s.holds("Totals!A1", "71")
}

func TestReplacingASheetKeepsWhatRefersToIt(t *testing.T) {
	s := newStage(t, budget)
	s.ok(os.WriteFile(s.csv+".csv", []byte("item,plan\nrent,7\n"), 0o600))
	bring := func(options workbook.BringOptions) string {
		return errorOf(s.Bring(t.Context(), "ann", s.csv+".csv", workbook.ReadOptions{}, options))
	}
	equal(t, bring(workbook.BringOptions{Sheet: "Check"}), "ok")
	s.enter(ann, "Check!D1", "=SUM(data!B:C)")
	equal(t, bring(workbook.BringOptions{Sheet: "Dta", Replace: true}), "no_such_sheet")
	equal(t, bring(workbook.BringOptions{Sheet: "data", Replace: true}), "ok")
	equal(t, s.current().Workbook().Cell(s.cell("Check!D1")).Text(), "7")
}
