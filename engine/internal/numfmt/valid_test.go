package numfmt

import (
	"strings"
	"testing"

	"cellroom/engine/sheet"
)

func TestOnlyCodesThatExcelTakesAreValid(t *testing.T) {
	for _, code := range []string{
		"", "General", "@", "#,##0.00;[Red](#,##0.00);-;@", `0.0"x"`, "0.0x", "[>=1000000]0.0,,\\M;[>=1000]0,\\k;0", "[$€-407] #,##0", "[h]:mm:ss.00",
		"d mmm yyyy h:mm AM/PM", "0.00E+00", "# ?/?", "[Color12]0%", `_($* #,##0_);_($* (#,##0);_($* "-"_);_(@_)`, `0";"0`, ";;;",
	} {
		if !IsValid(code) {
			t.Errorf("%s is refused", code)
		}
	}
	for _, code := range []string{
		"0;0;0;0;0", "[Foo]0", "[Color99]0", "[Red0", `0"x`, "0 units", "currency", "0.0m", "@;0", "0E+", `0\`, "[>x]0", "[>1]0;[>2]0;[>3]0", strings.Repeat("0", 256),
	} {
		if IsValid(code) {
			t.Errorf("%s is taken", code)
		}
	}
}

func FuzzAValidCodeStaysValidWithALiteralBeforeIt(f *testing.F) {
	f.Add(`#,##0.00;[Red]\(0\)`)
	f.Fuzz(func(t *testing.T, code string) {
		if IsValid(code) && code != "" && len(code) < 200 && !IsValid(`"a"`+code) {
			t.Errorf("%q", code)
		}
	})
}

func TestAsDisplayedKeepsTheDigitsThatShow(t *testing.T) {
	for code, want := range map[string]float64{
		"0.00": -1234.57, "#,##0": -1235, "0.0%": -1234.568, "0.0,": -1200, "0.00E+00": -1230, "0.00;(0)": -1235, `0.0" a.m."`: -1234.6,
		"": -1234.5678, "General": -1234.5678, "yyyy-mm-dd": -1234.5678, "# ?/?": -1234.5678, ";;;": -1234.5678,
	} {
		if got := AsDisplayed(sheet.Number(-1234.5678), code).Number(); got != want {
			t.Errorf("%s keeps %v, want %v", code, got, want)
		}
	}
}
