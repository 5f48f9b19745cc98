package workbook

import (
	"strings"
	"testing"
)

func TestFindLooksAtWhatShowsAndAtWhatWasTyped(t *testing.T) {
	d := newDesk(t, "A1", "Net sales", "B1", "$1,200", "A2", "=B1*2", "B2", "sales", "A3", "why?")
	for search, want := range map[Search]string{
		{Text: "SALES"}: "A1 B2", {Text: "SALES", MatchCase: true}: "", {Text: "sales", WholeCell: true}: "B2",
		{Text: "1,200"}: "B1", {Text: "1200"}: "B1", {Text: "2,400"}: "A2", {Text: "b1"}: "A2",
		{Text: "n*s"}: "A1", {Text: "~?"}: "A3", {Text: "("}: "", {}: "",
	} {
		var found []string
		for c := range d.Find(d.at("One"), search) {
			found = append(found, c.At.Addr.String())
		}
		if got := strings.Join(found, " "); got != want {
			t.Errorf("%+v finds %q, want %q", search, got, want)
		}
	}
}

func TestReplaceChangesInputsAndMakesNoFormulaOfText(t *testing.T) {
	d := newDesk(t, "A1", "x1+1", "A2", "x12", "A3", `="x"&1`, "A4", "'007", "A5", "70")
	for _, c := range []struct {
		area, text, with, want string
		cells                  int
	}{
		{"A1", "x", "=", "=1+1", 1}, {"A2:A3", "x", "", "12|1", 2}, {"A4:A5", "7", "8", "008|80", 2},
	} {
		changes, cells := d.Replace(d.at(c.area), Search{Text: c.text}, c.with)
		d.do(changes...)
		if d.shows(c.area, c.want); cells != c.cells {
			t.Errorf("%+v changed %d cells", c, cells)
		}
	}
	if !isNumber(d.cell("A2")) || !d.cell("A3").HasFormula() {
		t.Error("a number stayed text, or a formula was lost")
	}
}
