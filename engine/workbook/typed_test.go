package workbook

import (
	"testing"

	"cellroom/engine/sheet"
)

func TestTypingIsReadAsExcelReadsItAndComesBackForEditing(t *testing.T) {
	for _, c := range []struct {
		typed string
		value sheet.Value
		again string
	}{
		{"1,200.50", sheet.Number(1200.5), "1200.5"},
		{"7.1%", sheet.Number(0.071), "7.1%"},
		{"3/1/2024", sheet.Number(45352), "2024-03-01"},
		{"2024-03-01 18:00", sheet.Number(45352.75), "2024-03-01 18:00:00"},
		{"6:00", sheet.Number(0.25), "06:00:00"},
		{"true", sheet.Bool(true), "TRUE"},
		{"#n/a", sheet.Error(sheet.ErrNA), "#N/A"},
		{"'007", sheet.Text("007"), "'007"},
		{"'=A2", sheet.Text("=A2"), "'=A2"},
		{"''tis", sheet.Text("'tis"), "''tis"},
		{"=", sheet.Text("="), "="},
		{"rent", sheet.Text("rent"), "rent"},
		{"=1+2", sheet.Number(3), "=1+2"},
	} {
		if got := newDesk(t, "A1", c.typed).cell("A1"); got.Value() != c.value || got.Typed() != c.again {
			t.Errorf("%s gives %v and is edited as %s", c.typed, got.Value(), got.Typed())
		}
	}
}

func TestTypingKeepsAFormatThatTheCellHas(t *testing.T) {
	d := newDesk(t, "A1", "$5.00", "A1", "50%")
	d.do(sheet.Format{Range: d.at("B1"), Style: sheet.Style{NumberFormat: "@"}, Parts: sheet.PartNumberFormat})
	d.enter("B1", "05150")
	d.shows("A1:B1", "$0.50|05150")
}

func TestAPersonMayStartAFormulaWithASign(t *testing.T) {
	for text, want := range map[string]string{"+B1*2": "=+B1*2", "-SUM(B:B)": "=-SUM(B:B)", "-5": "", "- of which rent": "", "-": ""} {
		d := newDesk(t)
		if d.do(d.TypedAt(sheet.Addr{}, d.at("A1"), text)...); d.cell("A1").Formula() != want {
			t.Errorf("%q gives the formula %q, want %q", text, d.cell("A1").Formula(), want)
		}
	}
}

func TestANumberTypedInAPercentCellIsAPercentage(t *testing.T) {
	for typed, want := range map[string]float64{"25": 0.25, "0.25": 0.25, "25%": 0.25, "0.5%": 0.005, "1": 0.01, "-7.1": -0.071, "1,200": 12, "=25": 25} {
		d := newDesk(t, "A1", "10%", "A1", typed)
		if got := d.cell("A1").Value().Number(); got != want {
			t.Errorf("%s is %v, want %v", typed, got, want)
		}
	}
}

func TestDigitsTypedAmongCodesAreACode(t *testing.T) {
	d := newDesk(t, "A1", "'0410", "A2", "'6100", "B1", "'6100")
	d.enter("A2", "0500", "A3", "6200", "A9", "12", "B1", "6100")
	for address, want := range map[string]sheet.Value{
		"A2": sheet.Text("0500"), "A3": sheet.Text("6200"), "A9": sheet.Number(12), "B1": sheet.Number(6100),
	} {
		if got := d.cell(address).Value(); got != want {
			t.Errorf("%s holds %#v, want %#v", address, got, want)
		}
	}
}

func TestAShortDateWithPointsIsADateInACellForDates(t *testing.T) {
	d := newDesk(t, "A1", "2026-01-01")
	d.do(sheet.SetLocale{Locale: sheet.Locale{DayFirst: true, DecimalComma: true}})
	d.do(d.TypedLocally(d.at("A1"), "3.4.26")...)
	d.do(d.TypedLocally(d.at("B1"), "3.4.26")...)
	d.shows("A1:B1", "2026-04-03|3.4.26")
}
