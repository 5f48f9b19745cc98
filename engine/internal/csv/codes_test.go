package csv

import (
	"strings"
	"testing"

	"cellroom/engine/internal/numfmt"
	"cellroom/engine/sheet"
)

func expectValues(t *testing.T, text string, want map[string]sheet.Value) {
	t.Helper()
	book, _ := read(t, text, Options{})
	for address, value := range want {
		if got := values(book)[address]; got != value {
			t.Errorf("%s of %q is %#v, want %#v", address, text, got, value)
		}
	}
}

func TestALeadingZeroMakesCodesOfItsColumnsDigits(t *testing.T) {
	code := sheet.Text("6100")
	expectValues(t, "account,n\n6100,0\n0410,5\n", map[string]sheet.Value{"A2": code, "A3": sheet.Text("0410"), "B3": sheet.Number(5)})
	expectValues(t, "0410,5\n6100,10\n", map[string]sheet.Value{"A2": code})
	expectValues(t, "account,name\n0410,Cash\nn/a,Other\n6100,Rent\n", map[string]sheet.Value{"A4": code})
	expectValues(t, "account,n\n=\"0410\",5\n6100,1\n", map[string]sheet.Value{"A3": code})
	expectValues(t, "account,n\n0410,5\n\naccount,n\n6100,1\n", map[string]sheet.Value{"A5": code})
}

func TestALeadingZeroAboveAColumnLeavesItsAmountsNumbers(t *testing.T) {
	five := sheet.Number(5)
	expectValues(t, "Account,00123\nDate,Amount,Text\n2026-01-01,5,Rent\n", map[string]sheet.Value{"B1": sheet.Text("00123"), "B3": five})
	expectValues(t, "Bank,Acme\nAccount,00123\n\nDate,Amount\n2026-01-01,5\n", map[string]sheet.Value{"B5": five})
	expectValues(t, "Cost,01,02,03\nRent,5,5,5\n", map[string]sheet.Value{"B1": sheet.Text("01"), "B2": five, "D2": five})
}

func TestTextAmongAmountsLeavesThemNumbers(t *testing.T) {
	for _, odd := range []string{"n/a", "-", "...", "1,2,3", "see note 2"} {
		expectValues(t, "a;b\n99,90;x\n"+odd+";x\n7;x\n", map[string]sheet.Value{"A2": sheet.Number(99.9), "A3": sheet.Text(odd), "A4": sheet.Number(7)})
	}
	expectValues(t, "Preis\n1,5\noffen\n2,25\n", map[string]sheet.Value{"A2": sheet.Number(1.5), "A4": sheet.Number(2.25)})
}

func TestANumberShowsTheDigitsThatItWasWrittenWith(t *testing.T) {
	fields := []string{"1.1", "1.10", "2.0", "-0.50", "123456789012", "0.000000001234", "1234567.891234", "1.20E+05", "5.00 DR", "1,200.00 CR"}
	book, _ := read(t, strings.Join(fields, "\tx\n")+"\tx\n", Options{})
	for row, field := range fields {
		c := book.Sheets[0].Cell(sheet.Addr{Row: row})
		shown := numfmt.Format(c.Value, book.Style(c.Style).NumberFormat, false).Text
		if c.Value.Kind() != sheet.KindNumber || shown != field {
			t.Errorf("%s is %#v, and shows as %s", field, c.Value, shown)
		}
	}
}

func TestAFieldGuardedAsTextIsWhateverStandsBetweenItsQuotes(t *testing.T) {
	for field, want := range map[string]string{
		`="00123"`: "00123", `"=""00123"""`: "00123", `="1,5"`: "1,5", `="=1+1"`: "=1+1", `="say ""hi"""`: `say "hi"`, `=" x "`: " x ",
		`="TRUE"`: "TRUE", `="2026-01-01"`: "2026-01-01", `="a"&"b"`: `="a"&"b"`, `="open`: `="open`,
	} {
		expectValues(t, "a,b\n"+field+",5\n", map[string]sheet.Value{"A2": sheet.Text(want), "B2": sheet.Number(5)})
	}
	expectValues(t, "a,b\n=\"\",5\n", map[string]sheet.Value{"A2": {}})
}

func TestADebitIsNegativeAndTheImportSaysSo(t *testing.T) {
	for field, want := range map[string]sheet.Value{
		"5.00 DR": sheet.Number(-5), "5.00 CR": sheet.Number(5), "5.00Dr": sheet.Number(-5), "DR 5.00": sheet.Number(-5), "£1,200.50 Dr.": sheet.Number(-1200.5),
		"1.234,50 DR": sheet.Number(-1234.5), "12 DR": sheet.Number(-12),
		"5DR": sheet.Text("5DR"), "CR 12": sheet.Text("CR 12"), "-5.00 DR": sheet.Text("-5.00 DR"), "12 Oak Dr.": sheet.Text("12 Oak Dr."),
	} {
		file, err := readFile(t.Context(), "a;b\n"+field+";x\n", Options{})
		if err != nil {
			t.Fatal(err)
		}
		saysSo := len(file.Notes) > 0
		if got := values(file.Book)["A2"]; got != want || saysSo != (want.Kind() == sheet.KindNumber) {
			t.Errorf("%s is %#v, with the notes %q", field, got, file.Notes)
		}
	}
}
