package csv

import (
	"strings"
	"testing"

	"cellroom/engine/sheet"
)

func expectUnchangedByASave(t *testing.T, text string, file File) {
	t.Helper()
	var out strings.Builder
	original := Original{Data: []byte(text), Dialect: file.Dialect, Origin: func(at sheet.Addr) (sheet.Addr, bool) { return at, true }}
	if err := Rewrite(t.Context(), &out, file.Book, file.Book.Sheets[0], original); err != nil || out.String() != text {
		t.Errorf("%q became %q: %v", text, out.String(), err)
	}
}

func TestAFileThatNobodyEditedKeepsEveryByte(t *testing.T) {
	for _, text := range []string{
		"Title\r\n\r\na;b;c\n1,10; +44 20 ;\"x\"\r\n-99,90\n;;\n\n",
		"\"sep=|\"\r\n\"a\"|=\"007\"|\r\n\"two\r\nlines\"|5\" nail|true|extra",
		"a,b\r1e3,@home\r'=x,=1+1\r",
		"name\tsum\nK\xf6ln\t5.00Dr\n",
		"\xff\xfea\x00\t\x001\x00.\x000\x00",
		"(1,0)\n.00;0",
		"\n",
		"a\n=\"\"",
		"only\n\n1.50\n",
	} {
		file, err := readFile(t.Context(), text, Options{})
		if err != nil {
			t.Fatal(err)
		}
		expectUnchangedByASave(t, text, file)
	}
}
