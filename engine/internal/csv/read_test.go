package csv

import (
	"context"
	"errors"
	"reflect"
	"strings"
	"testing"

	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"

	"cellroom/engine/internal/cells"
	"cellroom/engine/sheet"
	"cellroom/engine/textfile"
)

func readFile(ctx context.Context, data string, options Options) (File, error) {
	text, err := Decode([]byte(data), options.Encoding)
	if err != nil {
		return File{}, err
	}
	return Read(ctx, text, "Data", options)
}

func read(t *testing.T, text string, options Options) (*cells.Book, Dialect) {
	t.Helper()
	file, err := readFile(t.Context(), text, options)
	if err != nil {
		t.Fatalf("%q: %v", text, err)
	}
	return file.Book, file.Dialect
}

func values(book *cells.Book) map[string]sheet.Value {
	found := map[string]sheet.Value{}
	for at, c := range book.Sheets[0].ByRow(sheet.Everything()) {
		found[at.String()] = c.Value
	}
	return found
}

func TestEverySpellingOfATableGivesTheSameCells(t *testing.T) {
	const clean = "name,day,price\n\"Zoë, Ltd\",2024-03-01,1234.5\nBob,2024-03-15,-20\n"
	western, _ := charmap.Windows1252.NewEncoder().String(clean)
	marked, _ := unicode.UTF16(unicode.BigEndian, unicode.UseBOM).NewEncoder().String(clean)
	unmarked, _ := unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM).NewEncoder().String(clean)
	want := map[string]sheet.Value{
		"A1": sheet.Text("name"), "B1": sheet.Text("day"), "C1": sheet.Text("price"),
		"A2": sheet.Text("Zoë, Ltd"), "B2": sheet.Number(45352), "C2": sheet.Number(1234.5),
		"A3": sheet.Text("Bob"), "B3": sheet.Number(45366), "C3": sheet.Number(-20),
	}
	for _, text := range []string{
		clean, western, marked, unmarked, textfile.ByteOrderMark + clean,
		strings.ReplaceAll(clean, "\n", "\r\n"), strings.ReplaceAll(clean, "\n", "\r"), clean + ",,\n\n",
		"name;day;price\nZoë, Ltd;01.03.2024;1.234,50 €\nBob;15.03.2024;20,00-",
		"name\tday\tprice\nZoë, Ltd\t3/1/2024\t$1,234.50\nBob\t3/15/2024\t($20.00)\n",
		"sep=|\nname|day|price\nZoë, Ltd|1 Mar 2024|1\u00A0234,5\nBob|March 15, 2024|\u221220\n",
		"name;day;price\nZoë, Ltd;1. März 2024;EUR 1.234,50\nBob;15-Mrz-24;-20,00 EUR\n",
		"name, day, price\n\"Zoë, Ltd\", \"01/03/24\", 1.2345E+03\nBob , 15/03/24, -20\n",
	} {
		if book, _ := read(t, text, Options{}); !reflect.DeepEqual(values(book), want) {
			t.Errorf("%q gave %v", text, values(book))
		}
	}
}

func TestTitlesBlankRowsAndRaggedRowsStayWhereTheyAre(t *testing.T) {
	book, _ := read(t, "Sales, 2024\n\na;b;c\n1\n\"x\ny\";5\" nail;3\n", Options{})
	want := map[string]sheet.Value{
		"A1": sheet.Text("Sales, 2024"), "A3": sheet.Text("a"), "B3": sheet.Text("b"), "C3": sheet.Text("c"),
		"A4": sheet.Number(1), "A5": sheet.Text("x\ny"), "B5": sheet.Text(`5" nail`), "C5": sheet.Number(3),
	}
	if !reflect.DeepEqual(values(book), want) {
		t.Errorf("got %v", values(book))
	}
}

func TestWhatOnlyLooksLikeANumberOrAFormulaStaysText(t *testing.T) {
	for _, field := range []string{
		"05150", "4111111111111111", "+4915112345678", "2310009E13", "=1+1", "-A1", "@SUM(A1)", "1/2", "SEPT2", "1.2.24",
		"192.168.100.200", "2024-02-30", "€", "-", "NaN", "TOP 10", "2 set 10", "EUR", "Inf", "1_000", "0x10", "12.", "1:5", "2024-03-01T10:00:00+02:00",
	} {
		book, _ := read(t, "id,n\n"+field+",1\n", Options{})
		if c := book.Sheets[0].Cell(sheet.Addr{Row: 1}); c != (cells.Cell{Value: sheet.Text(field)}) {
			t.Errorf("%s became %+v", field, c)
		}
	}
}

func TestColumnsAreJudgedOneByOne(t *testing.T) {
	book, _ := read(t, "1,5;1.5;13/01/2024;01/13/2024\n1,234;1,234;01/02/2024;01/02/2024\n", Options{})
	for cell, want := range map[string]float64{"A2": 1.234, "B2": 1234, "C2": 45323, "D2": 45293} {
		if got := values(book)[cell]; got != sheet.Number(want) {
			t.Errorf("%s = %v, want %v", cell, got, want)
		}
	}
	if book, _ := read(t, "Preis\n1,5\n2\n", Options{}); values(book)["A2"] != sheet.Number(1.5) {
		t.Errorf("one column of decimal commas gave %v", values(book))
	}
}

func TestCodesInTheShapeOfDatesStayText(t *testing.T) {
	for column, isDate := range map[string]bool{
		"10-11-12 20-45-67 40-47-84":       false,
		"2100-02-03 4000-10-01 1200-01-10": false,
		"10.11.12 1.2.9 1.2.10":            false,
		"2024-03-01 0000-00-00 0000-00-00": true,
		"2024-03-01 9999-12-31 4712-12-31": true,
		"2024-03-01 2024-02-30":            true,
	} {
		book, _ := read(t, strings.ReplaceAll(column+" ", " ", ",1\n"), Options{})
		if got := values(book)["A1"]; (got.Kind() == sheet.KindNumber) != isDate {
			t.Errorf("the first of %s became %v", column, got)
		}
	}
}

func TestWhatCannotBeToldNamesTheFlag(t *testing.T) {
	for _, c := range []struct {
		text, flag string
		options    Options
		want       sheet.Value
	}{
		{"a,b\n01/02/2024,1\n", "--dates", Options{Dates: "dmy"}, sheet.Number(45323)},
		{"a;b\n1.234;1\n", "--decimal", Options{Decimal: "comma"}, sheet.Number(1234)},
		{"a\tb\n1.500\t1\n", "--decimal", Options{Decimal: "comma"}, sheet.Number(1500)},
		{"\xef\xbb\xbfa,b\nx\xff,1\n", "--encoding", Options{Encoding: "utf-8"}, sheet.Text("x\uFFFD")},
	} {
		var refusal *sheet.Refusal
		if _, err := readFile(t.Context(), c.text, Options{}); !errors.As(err, &refusal) || refusal.Line != 2 || !strings.Contains(refusal.Message, c.flag) {
			t.Errorf("%q gave %v", c.text, err)
		}
		if book, _ := read(t, c.text, c.options); values(book)["A2"] != c.want {
			t.Errorf("%q with %s gave %v", c.text, c.flag, values(book))
		}
	}
}

func TestBadInputIsRefused(t *testing.T) {
	for _, c := range []struct {
		text, code string
		options    Options
	}{
		{text: "", code: "damaged_file"},
		{text: "a,b\n1,\"cut o", code: "damaged_file"},
		{text: "\x89PNG\r\n\x1a\n\x00\x00\x00\rIHDR\x00\x00\x01\x02", code: "unsupported_file"},
		{text: strings.Repeat("x", sheet.MaxText+1), code: "over_limit"},
		{text: strings.Repeat("1,", sheet.MaxCols+1), code: "over_limit"},
		{text: strings.Repeat("\n", sheet.MaxRows) + "x", code: "over_limit"},
		{"a", "bad_option", Options{Delimiter: "ab"}},
		{"a", "bad_option", Options{Encoding: "klingon"}},
	} {
		var refusal *sheet.Refusal
		if _, err := readFile(t.Context(), c.text, c.options); !errors.As(err, &refusal) || refusal.Code != c.code {
			t.Errorf("%.20q gave %v, want %s", c.text, err, c.code)
		}
	}
}

func FuzzRead(f *testing.F) {
	f.Add("sep=;\na;\"b\"\"\"\r\n($1.234,5);13/1/2024 6:30 PM\n'=x;5%")
	f.Add("a,b\n=\"007\",5.00 DR\n1. März 2026,EUR 1.10\n")
	f.Add("\xff\xfea\x00,\x001\x00")
	f.Fuzz(func(t *testing.T, text string) {
		file, err := readFile(t.Context(), text, Options{})
		var refusal *sheet.Refusal
		if err == nil {
			write(t, file.Book, file.Dialect)
			expectUnchangedByASave(t, text, file)
		} else if !errors.As(err, &refusal) {
			t.Errorf("%v is no refusal", err)
		}
	})
}

func BenchmarkReadMillionCells(b *testing.B) {
	data := strings.Repeat("1042,2024-03-01,North,Item 17,1234.56\n", 200_000)
	for b.Loop() {
		if _, err := readFile(b.Context(), data, Options{}); err != nil {
			b.Fatal(err)
		}
	}
}
