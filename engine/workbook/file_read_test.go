package workbook

import (
	"bytes"
	"encoding/base64"
	"errors"
	"reflect"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"

	"cellroom/engine/sheet"
	"cellroom/engine/textfile"
)

func parsed(t *testing.T, name, content string) *File {
	t.Helper()
	file, err := Parse(t.Context(), name, []byte(content), ReadOptions{})
	if err != nil {
		t.Fatalf("%q: %v", content, err)
	}
	return file
}

func valuesOf(file *File, id sheet.ID) map[string]sheet.Value {
	values := map[string]sheet.Value{}
	for at, c := range file.book.Sheet(id).ByRow(sheet.Everything()) {
		if !c.Value.IsBlank() {
			values[at.String()] = c.Value
		}
	}
	return values
}

func archiveOf(parts ...string) string {
	return "MIME-Version: 1.0\r\nContent-Type: multipart/related;\r\n\tboundary=\"--=_B\"\r\n\r\nA web archive.\r\n----=_B\r\n" +
		strings.Join(parts, "\r\n----=_B\r\n") + "\r\n----=_B--\r\n"
}

func TestAnExportIsReadByItsContentWhateverItsName(t *testing.T) {
	const (
		tabs = "Auszug Köln\nKonto\tBetrag\n00123\t1.200,50-\n4000123412341234567\t1.500\n"
		rows = "<tr><th>Konto<th>Betrag<tr><td>00123<td>1.200,50-&nbsp;<tr><td>4000123412341234567<td><b>1.500</b>"
		page = "<html><head><title>x</title></head><body><h1>Auszug Köln</h1><table>" + rows + "</table></body></html>"
	)
	want := map[string]sheet.Value{
		"A1": sheet.Text("Auszug Köln"), "A2": sheet.Text("Konto"), "B2": sheet.Text("Betrag"),
		"A3": sheet.Text("00123"), "B3": sheet.Number(-1200.5), "A4": sheet.Text("4000123412341234567"), "B4": sheet.Number(1500),
	}
	for _, content := range []string{
		tabs, page,
		string(textfile.Text{Content: tabs, Encoding: "utf-16le", BOM: true}.Encode()),
		string(textfile.Text{Content: page, Encoding: "windows-1252"}.Encode()),
		"<table><tr><td>Auszug Köln<tr><td><table>" + rows + "</table></table>",
		archiveOf("Content-Type: text/html\r\nContent-Transfer-Encoding: quoted-printable\r\n\r\n" + strings.Replace(page, "ö", "=F6=\r\n", 1)),
		archiveOf("Content-Type: text/html\r\nContent-Transfer-Encoding: base64\r\n\r\n" + base64.StdEncoding.EncodeToString([]byte(page))),
	} {
		for _, name := range []string{"export.xls", "export.xlsx", "export.csv"} {
			if got := valuesOf(parsed(t, name, content), 1); !reflect.DeepEqual(got, want) {
				t.Errorf("%q as %s gave %v", content, name, got)
			}
		}
	}
}

func TestAPageIsReadWithTheFlagsOfACSV(t *testing.T) {
	page := []byte("<table><tr><td>1.500<td>01/02/2026</table>")
	if file, err := Parse(t.Context(), "a.xls", page, ReadOptions{}); code(file, err) != "ambiguous_numbers" {
		t.Errorf("got %v", err)
	}
	file, err := Parse(t.Context(), "a.xls", page, ReadOptions{Decimal: "comma", Dates: "dmy"})
	if err != nil || !reflect.DeepEqual(valuesOf(file, 1), map[string]sheet.Value{"A1": sheet.Number(1500), "B1": sheet.Number(46054)}) {
		t.Errorf("got %v", err)
	}
}

func TestWhatAPageStatesOfACellStands(t *testing.T) {
	file := parsed(t, "a.xls", archiveOf(
		"Content-Type: text/html\r\n\r\n<html><!--<x:Name>R&amp;D</x:Name> <x:WorksheetSource HRef=\"f/one.htm\"/>--></html>",
		"Content-Type: text/css\r\n\r\n.code {mso-number-format:\"\\@\"}",
		"Content-Type: text/html\r\nContent-Location: file:///f/one.htm\r\n\r\n"+
			`<table><tr><td class=code>12<td x:str>1.5<td x:num="1.2345">1.235<td x:num="4000123412341234567">4000123412341234567<td>=1+1</table>`,
		"Content-Type: text/html\r\nContent-Location: file:///f/tabstrip.htm\r\n\r\n<table><tr><td>R&amp;D</table>",
	))
	want := map[string]sheet.Value{
		"A1": sheet.Text("12"), "B1": sheet.Text("1.5"), "C1": sheet.Number(1.2345), "D1": sheet.Text("4000123412341234567"), "E1": sheet.Text("=1+1"),
	}
	if got := valuesOf(file, 1); !reflect.DeepEqual(got, want) || len(file.book.Sheets) != 1 || file.book.Sheets[0].Name != "R&D" {
		t.Errorf("got %v on %s", got, file.book.Sheets[0].Name)
	}
}

func TestWhatIsNoTableIsRefused(t *testing.T) {
	for content, want := range map[string]string{
		"<!DOCTYPE html><p>Please sign in":                                 "unsupported_file",
		`{"error":"expired","status":401}`:                                 "unsupported_file",
		archiveOf("Content-Type: text/html\r\n\r\n<table><tr><td>1")[:140]: "damaged_file",
	} {
		if file, err := Parse(t.Context(), "a.xlsx", []byte(content), ReadOptions{}); code(file, err) != want {
			t.Errorf("%q gave %v, want %s", content, err, want)
		}
	}
}

func FuzzParsePage(f *testing.F) {
	f.Add("<table><tr><td colspan=2 rowspan=3>1,5<td x:num=2>2<tr><td><table><tr><td>a<td>b</table></table>x")
	f.Add(archiveOf("Content-Type: text/html\r\n\r\n<table><tr><td>1"))
	f.Fuzz(func(t *testing.T, content string) {
		_, err := Parse(t.Context(), "a.csv", []byte(content), ReadOptions{})
		if _, isRefusal := errors.AsType[*sheet.Refusal](err); err != nil && !isRefusal {
			t.Errorf("%v is no refusal", err)
		}
	})
}

func TestACSVExportTakesTheActiveSheetIfItShows(t *testing.T) {
	for active, want := range map[int]string{0: "first\n", 2: "second\n"} {
		f := excelize.NewFile()
		for _, name := range []string{"first", "second"} {
			_, err := f.NewSheet(name)
			if err := errors.Join(err, f.SetCellValue(name, "A1", name)); err != nil {
				t.Fatal(err)
			}
		}
		f.SetActiveSheet(active)
		f.WorkBook.Sheets.Sheet[0].State = "veryHidden"
		data, err := f.WriteToBuffer()
		if err != nil {
			t.Fatal(err)
		}
		file := parsed(t, "book.xlsx", data.String())
		var out bytes.Buffer
		if err := file.Open(Now()).Encode(t.Context(), &out, "out.csv", file.Source, 0); err != nil || out.String() != want {
			t.Errorf("with tab %d active, wrote %q: %v", active, out.String(), err)
		}
	}
}
