package numfmt

import (
	"testing"

	"cellroom/engine/sheet"
)

var (
	british = sheet.Locale{DayFirst: true}
	german  = sheet.Locale{DayFirst: true, DecimalComma: true, Language: "de"}
	french  = sheet.Locale{DayFirst: true, DecimalComma: true, Language: "fr"}
)

func TestTextIsReadInItsLocale(t *testing.T) {
	const twelfthOfMay = 46154
	for _, c := range []struct {
		locale sheet.Locale
		text   string
		want   float64
		format string
	}{
		{british, "12/05/2026", twelfthOfMay, "dd/mm/yyyy"},
		{british, "12-5-26 18:00", twelfthOfMay + 0.75, "dd-mm-yyyy h:mm"},
		{british, "2026-05-12", twelfthOfMay, "yyyy-mm-dd"},
		{british, "1,500", 1500, "#,##0"},
		{german, "12.05.2026", twelfthOfMay, "dd.mm.yyyy"},
		{german, "12. Mai 2026", twelfthOfMay, "d-mmm-yy"},
		{german, "12 May 2026", twelfthOfMay, "d-mmm-yy"},
		{french, "1 févr. 2026", 46054, "d-mmm-yy"},
		{german, "1.500", 1500, "#,##0"},
		{german, "1,500", 1.5, ""},
		{german, "-1.234,50 €", -1234.5, `"€"#,##0.00`},
		{french, "1\u00A0234,5", 1234.5, "#,##0.00"},
		{german, "7,5%", 0.075, "0.00%"},
		{german, "1.5", 1.5, ""},
		{german, "0.125", 0.125, ""},
		{german, "6:30", 6.5 / 24, "h:mm"},
	} {
		n, format, ok := ParseIn(c.locale, c.text, false)
		if !ok || n != c.want || format != c.format {
			t.Errorf("%s in %+v is %v as %q, want %v as %q", c.text, c.locale, n, format, c.want, c.format)
		}
	}
	for _, text := range []string{"05/13/2026", "1.2.24", "1,2,3", ",", "Mai", "1.500 kg"} {
		if n, _, ok := ParseIn(german, text, false); ok {
			t.Errorf("%s is %v", text, n)
		}
	}
}

func TestTEXTTakesItsLocalesLettersAndEnglishOnes(t *testing.T) {
	for _, c := range []struct {
		locale     sheet.Locale
		code, want string
	}{
		{german, "TT.MM.JJJJ", "12.05.2026"},
		{german, `TTTT, T. MMMM "Jahr" JJ`, "Dienstag, 12. Mai Jahr 26"},
		{german, "yyyy-mm-dd", "2026-05-12"},
		{german, "[$-409]mmmm", "May"},
		{french, "jjjj j mmmm aaaa", "mardi 12 mai 2026"},
		{french, "h AM/PM", "12 PM"},
		{german, "#.##0,00", "46.154,50"},
		{german, "#,##0.00", "46.154,50"},
		{german, `0.0 t "i.e."`, "46154,5 t i.e."},
		{french, "# ##0,0", "46\u00A0154,5"},
		{german, "General", "46154,5"},
		{british, "#,##0.00", "46,154.50"},
	} {
		if got := FormatIn(c.locale, sheet.Number(46154.5), CodeFrom(c.locale, c.code), false).Text; got != c.want {
			t.Errorf("%s in %+v gives %q, want %q", c.code, c.locale, got, c.want)
		}
	}
}

func TestEveryLanguageReadsItsOwnMonths(t *testing.T) {
	for _, language := range Languages {
		if len(language.days) != 7 || len(language.shortDays) != 7 {
			t.Errorf("%s lacks a day", language.Name)
		}
		for i := range 12 {
			if language.Month(language.months[i]) != i+1 || language.Month(language.shortMonths[i]) != i+1 {
				t.Errorf("%s misreads %s", language.Name, language.months[i])
			}
		}
	}
}

func FuzzLocale(f *testing.F) {
	f.Add("1.234,5 €")
	f.Add(`TT.MM "x" #.##0,00`)
	f.Fuzz(func(t *testing.T, text string) {
		n, format, ok := ParseIn(german, text, false)
		if ok && FormatIn(german, sheet.Number(n), format, false).Text == "" {
			t.Errorf("%q shows as nothing", text)
		}
		FormatIn(french, sheet.Number(1234.5), CodeFrom(french, text), false)
	})
}
