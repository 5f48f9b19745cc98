package workbook

import (
	"bytes"
	"testing"

	"cellroom/engine/sheet"
)

var (
	british = sheet.Locale{DayFirst: true}
	german  = sheet.Locale{DayFirst: true, DecimalComma: true, Language: "de"}
)

func TestATagNamesALocale(t *testing.T) {
	for tag, want := range map[string]sheet.Locale{
		"en-US": {}, "en": {}, "ja-JP": {}, "en-GB": british, "de": german,
		"de-CH": {DayFirst: true, Language: "de"}, "no": {DayFirst: true, DecimalComma: true, Language: "nb"}, "ru-RU": {DayFirst: true, DecimalComma: true},
	} {
		if got, err := LocaleNamed(tag); err != nil || got != want {
			t.Errorf("%s is %+v: %v", tag, got, err)
		}
	}
	if got := code(LocaleNamed("not a tag")); got != "bad_locale" {
		t.Errorf("got %s", got)
	}
}

func TestACSVsLocaleIsItsDialectsOrElseTheUsualOne(t *testing.T) {
	continental := sheet.Locale{DayFirst: true, DecimalComma: true}
	for _, c := range []struct {
		text        string
		usual, want sheet.Locale
	}{
		{"a;b\n1;2,5\n", sheet.Locale{}, continental},
		{"a;b\n1;2\n", sheet.Locale{}, continental},
		{"a;b\n1. März 2026;2\n", sheet.Locale{}, german},
		{"a,b\n13/01/2026,2\n", sheet.Locale{}, british},
		{"a,b\n01/13/2026,2.5\n", german, sheet.Locale{Language: "de"}},
		{"a\tb\n1\t2\n", german, german},
	} {
		file, err := Parse(t.Context(), "a.csv", []byte(c.text), ReadOptions{Usual: c.usual})
		if err != nil {
			t.Fatal(err)
		}
		if got := file.Open(Now()).Locale(); got != c.want {
			t.Errorf("%q has the locale %+v", c.text, got)
		}
	}
}

func TestAWorkbooksLocaleIsTheOneThatReproducesItsResults(t *testing.T) {
	for _, c := range []struct {
		text, formula, stored string
		usual, want           sheet.Locale
	}{
		{"12/05/2026", "A1+0", "46154", sheet.Locale{}, british},
		{"12/05/2026", "MONTH(A1)", "12", british, sheet.Locale{}},
		{"1.500", "VALUE(A1)", "1500", sheet.Locale{}, sheet.Locale{DayFirst: true, DecimalComma: true}},
		{"2026-05-12", `TEXT(A1,"TT. MMMM")`, "12. Mai", sheet.Locale{}, german},
		{"2026-05-12", "A1+0", "46154", german, german},
		{"12/05/2026", "A1+0", "7", british, british},
	} {
		d := newDesk(t, "A1", "'"+c.text, "B1", "="+c.formula)
		result, _ := readTyped(sheet.Locale{}, c.stored, "", false)
		d.book.Sheets[0].SetResult(d.at("B1").Corner(), result.Value, 0)
		var saved bytes.Buffer
		if err := d.Encode(t.Context(), &saved, "a.xlsx", Source{}, 0); err != nil {
			t.Fatal(err)
		}
		file, err := Parse(t.Context(), "a.xlsx", saved.Bytes(), ReadOptions{Usual: c.usual})
		if err != nil {
			t.Fatal(err)
		}
		if got := file.Open(Now()).Locale(); got != c.want {
			t.Errorf("%s of %s stored as %s gives the locale %+v", c.formula, c.text, c.stored, got)
		}
	}
}

func TestPeopleTypeInTheLocaleAndProgramsDoNot(t *testing.T) {
	d := newDesk(t)
	d.do(sheet.SetLocale{Locale: german})
	for text, want := range map[string][2]string{
		"1.500": {"1500", "1.500"}, "12,5": {"12,5", "12,5"}, "7,5%": {"7,5%", "7,50%"}, "12/05/2026": {"2026-05-12", "12/05/2026"}, "'1,5": {"'1,5", "1,5"},
	} {
		d.do(sheet.Format{Range: d.at("A1")})
		d.do(d.TypedLocally(d.at("A1"), text)...)
		shown, _ := d.cell("A1").Shown()
		if got := [2]string{d.cell("A1").TypedLocally(), shown}; got != want {
			t.Errorf("%s is edited and shown as %q, want %q", text, got, want)
		}
	}
	d.enter("B1", "1.500")
	d.pasteClip(Clip{Text: "1.500"}, "C1", PasteAll)
	d.shows("B1:C1", "1.5|1,500")
}

func TestAWorkbookWhoseDatesPutTheDayFirstIsTypedSo(t *testing.T) {
	d := newDesk(t, "A1", "46154")
	d.do(sheet.Format{Range: d.at("A1"), Style: sheet.Style{NumberFormat: "dd/mm/yyyy"}, Parts: sheet.PartNumberFormat})
	file, err := d.reopened(t, Source{})
	if err != nil || file.Open(Now()).Locale() != british {
		t.Errorf("the month is first: %v", err)
	}
}

func TestANewLocaleReplacesOnlyTheStoredResultsThatItBearsOn(t *testing.T) {
	d := newDesk(t, "A1", "'12/05/2026", "B1", "=MONTH(A1)", "C1", "=B1*2", "D1", "=1+1")
	d.book.Sheets[0].SetResult(d.at("D1").Corner(), sheet.Number(3), 0)
	file, err := d.reopened(t, Source{})
	if err != nil {
		t.Fatal(err)
	}
	file.book.Settings.FullCalc = false
	d.Workbook = file.Open(Now())
	d.do(sheet.SetLocale{Locale: british})
	d.shows("B1:D1", "5|10|3")
}

func TestCalculationFollowsTheLocale(t *testing.T) {
	d := newDesk(t, "A1", "'12/05/2026", "A2", "1.25",
		"B1", "=MONTH(A1)", "C1", `=A2&""`, "D1", `=VALUE("1.500")`, "E1", `=COUNTIF(A2,">"&1.125)`, "F1", `=TEXT(46154,"mmmm")`, "G1", `=FIXED(1234.5)`)
	d.shows("B1:G1", "12|1.25|1.5|1|May|1,234.50")
	d.do(sheet.SetLocale{Locale: german})
	d.shows("B1:G1", "5|1,25|1500|1|Mai|1.234,50")
}
