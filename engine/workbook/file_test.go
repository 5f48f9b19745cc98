package workbook

import (
	"bytes"
	"errors"
	"testing"

	"github.com/xuri/excelize/v2"

	"cellroom/engine/internal/follow"
	"cellroom/engine/sheet"
)

// salesFile returns a workbook from another writer, with a table whose last column is calculated from the one before.
func salesFile(t *testing.T) *File {
	t.Helper()
	f := excelize.NewFile()
	err := errors.Join(
		f.SetSheetRow("Sheet1", "A1", &[]string{"Qty", "Net", "Gross"}), f.SetCellInt("Sheet1", "A2", 5),
		f.AddTable("Sheet1", &excelize.Table{Name: "Sales", Range: "A1:C2"}),
		f.SetCellFormula("Sheet1", "B2", "Sales[[#This Row],[Qty]]*10"), f.SetCellFormula("Sheet1", "C2", "Sales[[#This Row],[Net]]*1.5"),
	)
	data, writeErr := f.WriteToBuffer()
	file, readErr := Parse(t.Context(), "sales.xlsx", data.Bytes(), ReadOptions{})
	if err := errors.Join(err, writeErr, readErr); err != nil {
		t.Fatal(err)
	}
	return file
}

// expectExported makes changes, exports, and has a second reader find pairs of an address on a sheet and "result=formula".
func expectExported(t *testing.T, file *File, changes []sheet.Change, on string, want map[string]string) {
	t.Helper()
	book, source := file.Open(Now()), file.Source
	source.Tabs = follow.TabsOf(book.book)
	for _, change := range changes {
		if follow.IsStructural(change) {
			source.Trail = append(source.Trail, change)
		}
	}
	book, err := book.Apply(Now(), changes...)
	if err != nil {
		t.Fatal(err)
	}
	var out bytes.Buffer
	if err := book.Encode(t.Context(), &out, "out.xlsx", source, 0); err != nil {
		t.Fatal(err)
	}
	saved, err := excelize.OpenReader(&out)
	if err != nil {
		t.Fatal(err)
	}
	for address, content := range want {
		result, _ := saved.GetCellValue(on, address)
		if formula, _ := saved.GetCellFormula(on, address); result+"="+formula != content {
			t.Errorf("%s holds %s=%s, want %s", address, result, formula, content)
		}
	}
}

func put(on sheet.ID, address string, input sheet.Input) sheet.Change {
	area, _ := sheet.ParseRect(address)
	return sheet.Fill(sheet.Range{Sheet: on, Rect: area}, input)
}

func TestChainedTableColumnsAreExportedWithTheirResults(t *testing.T) {
	expectExported(t, salesFile(t), []sheet.Change{put(1, "A2", sheet.Input{Value: sheet.Number(2)})}, "Sheet1",
		map[string]string{"B2": "20=Sales[[#This Row],[Qty]]*10", "C2": "30=Sales[[#This Row],[Net]]*1.5"})
}

func TestAWriteJustOutsideTheUsedRangeIsExported(t *testing.T) {
	expectExported(t, salesFile(t), []sheet.Change{put(1, "D3", sheet.Input{Formula: "C2+1"})}, "Sheet1", map[string]string{"D3": "76=C2+1"})
}

func TestACopiedSheetsTableIsItsOwnAndANewColumnGetsAHeader(t *testing.T) {
	expectExported(t, salesFile(t), []sheet.Change{
		sheet.AddSheet{Sheet: 2, Name: "Copy", Index: 1, CopyOf: 1}, put(2, "A2", sheet.Input{Value: sheet.Number(1)}),
		sheet.Shift{Sheet: 2, Axis: sheet.Cols, At: 1, Count: 1},
	}, "Copy", map[string]string{"B1": "Column1=", "D2": "15=Sales_2[[#This Row],[Net]]*1.5"})
}
