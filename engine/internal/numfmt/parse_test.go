package numfmt

import (
	"math"
	"testing"
)

func TestTypedNumbersImplyAFormat(t *testing.T) {
	for _, c := range []struct {
		text   string
		n      float64
		format string
	}{
		{" -1.5 ", -1.5, ""},
		{".5", 0.5, ""},
		{"1,200", 1200, "#,##0"},
		{"1.1%", 0.011, "0.00%"},
		{"-$3.50", -3.5, `"$"#,##0.00`},
		{"($1,200)", -1200, `"$"#,##0`},
		{"(12)", -12, ""},
		{"1e3", 1000, "0.00E+00"},
		{"1 1/2", 1.5, "# ?/?"},
		{"2024-03-01", 45352, "yyyy-mm-dd"},
		{"3/1/2024", 45352, "m/d/yyyy"},
		{"3/1/24", 45352, "m/d/yyyy"},
		{"1 Mar 2024", 45352, "d-mmm-yy"},
		{"March 1, 2024", 45352, "d-mmm-yy"},
		{"Mar 2024", 45352, "mmm-yy"},
		{"2/29/1900", 60, "m/d/yyyy"},
		{"12:00", 0.5, "h:mm"},
		{"6 pm", 0.75, "h:mm AM/PM"},
		{"36:00:00", 1.5, "[h]:mm:ss"},
		{"2024-03-01 06:00:00", 45352.25, "yyyy-mm-dd h:mm:ss"},
	} {
		if n, format, ok := ParseNumber(c.text, false); !ok || n != c.n || format != c.format {
			t.Errorf("%q = %v, %q, %v; want %v, %q", c.text, n, format, ok, c.n, c.format)
		}
	}
}

func TestOtherTextIsNoNumber(t *testing.T) {
	for _, text := range []string{"", "abc", "1,2", "--1", "1 2", "0x10", "1_000", "Inf", "1e999", "$5%", "2/30/2024", "13/1/2024", "1.2.3", "25:61", "13:00 PM", "A1", "Mar Apr 1"} {
		if n, _, ok := ParseNumber(text, false); ok {
			t.Errorf("%q was read as %v", text, n)
		}
	}
}

func FuzzParseNumber(f *testing.F) {
	for _, text := range []string{"($1,200.5)", "1 Mar 2024 6:30:01.5 pm", "1 1/2%"} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if n, _, ok := ParseNumber(text, false); ok && (math.IsNaN(n) || math.IsInf(n, 0)) {
			t.Errorf("%q was read as %v", text, n)
		}
	})
}
