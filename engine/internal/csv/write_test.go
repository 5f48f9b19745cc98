package csv

import (
	"strings"
	"testing"

	"pgregory.net/rapid"

	"cellroom/engine/internal/cells"
	"cellroom/engine/sheet"
	"cellroom/engine/textfile"
)

func write(t *testing.T, book *cells.Book, d Dialect) string {
	t.Helper()
	var out strings.Builder
	if err := Write(t.Context(), &out, book, book.Sheets[0], d); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func bookOf(v sheet.Value, format string) *cells.Book {
	book := cells.NewBook()
	book.Sheets = []*cells.Sheet{cells.NewSheet(cells.Header{ID: 1})}
	book.Sheets[0].Set(sheet.Addr{}, cells.Cell{Value: v, Style: book.StyleID(sheet.Style{NumberFormat: format})})
	return book
}

func TestExportedValuesReadBackTheSame(t *testing.T) {
	for _, c := range []struct {
		value        sheet.Value
		format, want string
	}{
		{sheet.Number(1234.5678), `"$"#,##0`, "1234.5678"},
		{sheet.Number(0.07), "0%", "7%"},
		{sheet.Number(1e20), "", "1E+20"},
		{sheet.Number(45352), "d-mmm", "2024-03-01"},
		{sheet.Number(45352.75), "m/d/yyyy", "2024-03-01 18:00:00"},
		{sheet.Number(0.25), "h:mm AM/PM", "06:00:00"},
		{sheet.Number(1.5), "[h]:mm", "36:00:00"},
		{sheet.Number(-3), "yyyy", "-3"},
		{sheet.Text("05150"), "", "05150"},
		{sheet.Text("=1+1"), "", "'=1+1"},
		{sheet.Text(" @cmd"), "", "' @cmd"},
		{sheet.Text("'-x"), "", "''-x"},
		{sheet.Text(`a;=b "c"`), "", `"a;=b ""c"""`},
		{sheet.Text("Zoë"), "", textfile.ByteOrderMark + "Zoë"},
		{sheet.Bool(false), "", "FALSE"},
		{sheet.Error(sheet.ErrNA), "", "#N/A"},
	} {
		text := write(t, bookOf(c.value, c.format), Dialect{})
		if book, _ := read(t, text, Options{}); text != c.want+"\n" || values(book)["A1"] != c.value {
			t.Errorf("%v as %s was written %q and read as %v", c.value, c.format, text, values(book))
		}
	}
}

func TestNoNumberIsRounded(t *testing.T) {
	rapid.Check(t, func(r *rapid.T) {
		n := sheet.Number(rapid.Float64().Draw(r, "n"))
		format := rapid.SampledFrom([]string{"", "0.0%", "#,##0.00"}).Draw(r, "format")
		text := write(t, bookOf(n, format), Dialect{AsShown: rapid.Bool().Draw(r, "asShown")})
		if book, _ := read(t, text, Options{}); values(book)["A1"] != n {
			r.Errorf("%v was written %q", n.Number(), text)
		}
	})
}

func TestAFileSavedInItsOwnDialectIsUnchanged(t *testing.T) {
	for _, text := range []string{
		"zip,when,share,price\n05150,3/15/2024 6:30 PM,12.5%,\"$1,200.00\"\n,,,\n75001,2024-03-01T10:00:00Z,5%,($3.50)\n",
		"sep=;\r\nK\xf6ln;01.03.2024;1.234,50 \x80;0,25\r\n",
		"\xff\xfea\x00\t\x001\x00\n\x00",
	} {
		if book, dialect := read(t, text, Options{}); write(t, book, dialect) != text {
			t.Errorf("%q became %q", text, write(t, book, dialect))
		}
	}
}

func TestTextThatTheEncodingLacksMakesTheFileUTF8(t *testing.T) {
	if got := write(t, bookOf(sheet.Text("東京"), ""), Dialect{Encoding: "windows-1252"}); got != textfile.ByteOrderMark+"東京\n" {
		t.Errorf("got %q", got)
	}
}
