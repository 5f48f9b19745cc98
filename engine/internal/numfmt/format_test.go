package numfmt

import (
	"testing"
	"unicode/utf8"

	"cellroom/engine/sheet"
)

func TestNumbersShowAsInExcel(t *testing.T) {
	const accounting = `_("$"* #,##0.00_);_("$"* \(#,##0.00\);_("$"* "-"??_);_(@_)`
	for _, c := range []struct {
		n          float64
		code, want string
	}{
		{1.0 / 3, "", "0.333333333"},
		{-1234.5, "General", "-1234.5"},
		{123456789012, "", "1.23457E+11"},
		{12345678901.4, "", "12345678901"},
		{0.00001234567891, "", "1.23457E-05"},
		{5, `General" kg"`, "5 kg"},
		{5, "@", "5"},
		{1.005, "0.00", "1.01"},
		{999.999, "#,##0.00", "1,000.00"},
		{-0.001, "0.00", "0.00"},
		{0.5, "#.##", ".5"},
		{12, ".0", "12.0"},
		{0, "#", ""},
		{5, "0,000", "0,005"},
		{1.5, "??.??", " 1.5 "},
		{1234567, "#,##0,", "1,235"},
		{1234567, `0.0,,"M"`, "1.2M"},
		{0.256, "0.0%", "25.6%"},
		{5551234, "000-0000", "555-1234"},
		{-5, "$0", "-$5"},
		{1234.5, "[$€-407] #,##0.00", "€ 1,234.50"},
		{-1234.5, accounting, " $(1,234.50)"},
		{0, accounting, " $-   "},
		{-5, "0;", ""},
		{0, `0;-0;"nil"`, "nil"},
		{1500, `[>=1000000]0,,"M";[>=1000]0.0,"K";0`, "1.5K"},
		{-15, `[>=1000000]0,,"M";[>=1000]0.0,"K";0`, "-15"},
		{8005551234, "[<=9999999]###-####;(###) ###-####", "(800) 555-1234"},
		{12345, "0.00E+00", "1.23E+04"},
		{0.00012, "0.0E-0", "1.2E-4"},
		{99999, "0.0E+00", "1.0E+05"},
		{12345, "##0.0E+0", "12.3E+3"},
		{0, "##0.0E+0", "000.0E+0"},
		{0, "0.00E+00", "0.00E+00"},
		{1.5, "# ?/?", "1 1/2"},
		{3.14159, "# ??/??", "3  1/7 "},
		{2, "# ?/?", "2    "},
		{0.3, "# ?/8", " 2/8"},
		{1.25, "?/?", "5/4"},
		{0.31, "0/100", "31/100"},
		{45352, "yyyy-mm-dd", "2024-03-01"},
		{45352, "dddd, mmmm d, yy", "Friday, March 1, 24"},
		{45352.75, "m/d/yyyy h:mm AM/PM", "3/1/2024 6:00 PM"},
		{45352, "DD.MM.YYYY", "01.03.2024"},
		{60, "[$-409]d-mmm-yyyy;@", "29-Feb-1900"},
		{0.999999999, "hh:mm:ss", "00:00:00"},
		{1.5, "[h]:mm", "36:00"},
		{61.25 / 86400, "mm:ss.00", "01:01.25"},
		{1.5, `[h]" = "h`, "36 = 36"},
		{61.0 / 86400, "s:m", "1:1"},
		{12345, `0%E+" "0`, "1%E +4"},
		{45352, "mm###", "########"},
		{-1, "yyyy", "########"},
		{3e6, "yyyy", "########"},
	} {
		if got := Format(sheet.Number(c.n), c.code, false).Text; got != c.want {
			t.Errorf("%v as %s = %q, want %q", c.n, c.code, got, c.want)
		}
	}
}

func TestSectionsGiveColoursAndDressText(t *testing.T) {
	const code = `0;[Red](0);[Color10]0;[Blue]"<"@">"`
	for v, want := range map[sheet.Value]Rendered{
		sheet.Number(2):          {Text: "2"},
		sheet.Number(-2):         {Text: "(2)", Color: "#FF0000"},
		sheet.Number(0):          {Text: "0", Color: "#008000"},
		sheet.Text("x"):          {Text: "<x>", Color: "#0000FF"},
		sheet.Error(sheet.ErrNA): {Text: "#N/A"},
		{}:                       {},
	} {
		if got := Format(v, code, false); got != want {
			t.Errorf("%v = %+v, want %+v", v, got, want)
		}
	}
}

func TestIsDateIgnoresLiterals(t *testing.T) {
	for code, want := range map[string]bool{"": false, "d-mmm": true, "[h]": true, `0 "days"`: false, "[Red]0": false, `0\h`: false, "0.0E+00": false} {
		if IsDate(code) != want {
			t.Errorf("IsDate(%q) = %v", code, !want)
		}
	}
}

func TestGeneralKeepsFifteenDigits(t *testing.T) {
	for n, want := range map[float64]string{
		0: "0", -7: "-7", 0.30000000000000004: "0.3", 1.0 / 3: "0.333333333333333", 1e19: "10000000000000000000",
		1e20: "1E+20", 1e-10: "0.0000000001", -1.23456789012345e-7: "-1.23456789012345E-07",
	} {
		if got := General(n); got != want {
			t.Errorf("General(%v) = %s, want %s", n, got, want)
		}
	}
}

func FuzzFormat(f *testing.F) {
	for _, code := range []string{"#,##0.00;[Red](0)", "# ??/16", "[h]:mm:ss.00 AM/PM", "##0.0E+0", `[<5]"a"@;_(*x\y`} {
		f.Add(code, 1234.5)
	}
	f.Fuzz(func(t *testing.T, code string, n float64) {
		for _, v := range []sheet.Value{sheet.Number(n), sheet.Text("x")} {
			if text := Format(v, code, n < 0).Text; utf8.ValidString(code) && !utf8.ValidString(text) {
				t.Errorf("%v as %q is not valid text: %q", v, code, text)
			}
		}
	})
}
