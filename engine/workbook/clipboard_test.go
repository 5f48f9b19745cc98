package workbook

import (
	"testing"

	"cellroom/engine/sheet"
)

func (d *desk) pasteClip(clip Clip, to string, what Paste) {
	d.t.Helper()
	changes, _, err := d.Paste(clip, d.at(to), what)
	if err != nil {
		d.t.Fatalf("%v", err)
	}
	d.do(changes...)
}

func TestPastedTextIsReadAsItsOwnCellsSpellIt(t *testing.T) {
	for text, want := range map[string][2]string{
		"1,200\t12%":              {"1200", "12%"},
		"2,5\t1.200":              {"2.5", "1200"},
		"1 234,50 €\tv1.2":        {"1234.5", "v1.2"},
		"31/01/2026\t01/02/2026":  {"2026-01-31", "2026-02-01"},
		"01/31/2026\t01/02/2026":  {"2026-01-31", "2026-01-02"},
		"05150\t4111111111111111": {"'05150", "'4111111111111111"},
		"1.2.10\t01/02/2026":      {"1.2.10", "2026-01-02"},
		"=1+1\t=oops(":            {"=1+1", "'=oops("},
		"'tis\t<b>x</b>":          {"''tis", "<b>x</b>"},
	} {
		d := newDesk(t)
		d.pasteClip(Clip{Text: text + "\r\n"}, "A1", PasteAll)
		if got := [2]string{d.cell("A1").Typed(), d.cell("B1").Typed()}; got != want {
			t.Errorf("%q gives %q, want %q", text, got, want)
		}
	}
}

func TestOneOddCellDoesNotChangeHowAPasteIsRead(t *testing.T) {
	for text, want := range map[string][]string{
		"1,200\n3,400\n2,5":                              {"1200", "3400", "2,5"},
		"1,200\t1,5\n3,400\tx":                           {"1200", "3400"},
		"1.500\n2,50\n3,75\n1.5":                         {"1500", "2.5", "3.75", "'1.5"},
		"1.500\n2.000\n1.234,50":                         {"1500", "2000", "1234.5"},
		"01/02/2026\t10.11.12\n03/04/2026":               {"2026-01-02", "2026-03-04"},
		"01/02/2026\n13/02/2026\n14/02/2026\n02/15/2026": {"2026-02-01", "2026-02-13", "2026-02-14", "'02/15/2026"},
		"0410\n6100":                                     {"'0410", "'6100"},
		"5.00 DR\n7.00 CR\nn/a":                          {"-5", "7", "n/a"},
	} {
		d := newDesk(t)
		d.pasteClip(Clip{Text: text}, "A1", PasteAll)
		for row, want := range want {
			if got := d.cell(sheet.Addr{Row: row}.String()).Typed(); got != want {
				t.Errorf("row %d of %q gives %q, want %q", row+1, text, got, want)
			}
		}
	}
}

func TestAPastedTableBringsLooksButNoFormulas(t *testing.T) {
	clip := Clip{HTML: `<table><tr><th colspan=2>=1+1<tr><td style='mso-number-format:"\@"'>007<td style='mso-number-format:"0\;0\;\-"'>-</table>`}
	d := newDesk(t, "B1", "old")
	d.pasteClip(clip, "A1", PasteAll)
	d.pasteClip(clip, "D1", PasteValues)
	d.shows("A1:E2", "=1+1|||=1+1||007|-||007|0")
	if on, _ := d.Sheet(1); len(on.Layout.Merges) != 1 || !d.cell("A1").Style().Font.Bold || d.cell("D1").Style().Font.Bold {
		t.Errorf("the merges are %v, and the fonts %+v and %+v", on.Layout.Merges, d.cell("A1").Style().Font, d.cell("D1").Style().Font)
	}
}

func TestAClipKeepsEveryDigitAndKeepsTextAsText(t *testing.T) {
	d := newDesk(t, "A1", "=1/3", "B1", "'007", "A2", "2026-01-31", "B2", "'=A1")
	d.do(sheet.Format{Range: d.at("A1"), Style: sheet.Style{NumberFormat: "0.0"}, Parts: sheet.PartNumberFormat})
	clip, _ := d.Clip(d.at("A:B"))
	if want := "0.3\t007\r\n" + d.cell("A2").Text() + "\t=A1"; clip.Text != want {
		t.Errorf("the text is %q, want %q", clip.Text, want)
	}
	d.pasteClip(clip, "D1", PasteAll)
	for at := range d.at("A1:B2").Addrs() {
		if was, is := d.cell(at.String()), d.cell(at.Rect().Offset(0, 3).String()); was.Value() != is.Value() || was.Text() != is.Text() {
			t.Errorf("%s came back as %v, shown as %s", at, is.Value(), is.Text())
		}
	}
}

func TestOnePastedCellFillsTheSelectionAndABlockMustFit(t *testing.T) {
	d := newDesk(t)
	d.pasteClip(Clip{Text: "5%\n"}, "A1:B2", PasteAll)
	d.shows("A1:B2", "5%|5%|5%|5%")
	d.pasteClip(Clip{HTML: "<table><tr><td><b>x</b></table>"}, "A1", PasteAll)
	if d.pasteClip(Clip{HTML: "<table><tr><td><b>y</b></table>"}, "A1:A2", PasteAll); !d.cell("A2").Style().Font.Bold {
		t.Error("the looks that the first cell already had did not reach the second")
	}
	for want, clip := range map[string]Clip{"bad_range": {Text: "1\n2"}, "nothing_to_paste": {HTML: "<img>"}} {
		if _, to, err := d.Paste(clip, d.at("A1048576"), PasteAll); code(to, err) != want {
			t.Errorf("%+v: %v, want %s", clip, err, want)
		}
	}
}
