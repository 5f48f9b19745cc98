package sample

import (
	"math"
	"testing"

	"cellroom/engine/audit"
	"cellroom/engine/sheet"
	"cellroom/engine/workbook"
)

func number(t *testing.T, book *workbook.Workbook, address string) float64 {
	t.Helper()
	r, err := book.Range(address)
	if err != nil {
		t.Fatal(err)
	}
	return book.Cell(sheet.Cell{Sheet: r.Sheet, Addr: r.Corner()}).Value().Number()
}

func TestTheFirstYearAddsUp(t *testing.T) {
	book, err := Workbook()
	if err != nil {
		t.Fatal(err)
	}
	revenue := 128000*21.5 + 3400*312
	ebitda := revenue*(1-0.112-0.075) - (128000+3400*7.8)*9.2 - 16*58000 - 365000
	for address, want := range map[string]float64{"B8": revenue, "B20": ebitda, "B28": ebitda - (ebitda-118000)*0.25 - 140000} {
		if got := number(t, book, address); math.Abs(got-want) > 1e-6 {
			t.Errorf("%s is %v, want %v", address, got, want)
		}
	}
}

func TestTheAuditFindsThePlantedMistakesAndNoOthers(t *testing.T) {
	book, err := Workbook()
	if err != nil {
		t.Fatal(err)
	}
	right, err := correct().finish()
	if err != nil {
		t.Fatal(err)
	}
	findings := audit.Run(book)
	if len(findings) != len(mistakes) {
		t.Fatalf("%d mistakes were planted, but the findings are %+v", len(mistakes), findings)
	}
	for _, finding := range findings {
		if book, err = book.Apply(workbook.Now(), finding.Repair()...); err != nil {
			t.Fatal(err)
		}
	}
	for _, s := range right.Sheets() {
		for want := range right.Cells(sheet.Range{Sheet: s.ID, Rect: sheet.Everything()}) {
			if got := book.Cell(want.At); got.Typed() != want.Typed() || got.Value().Kind() == sheet.KindError {
				t.Errorf("after the repairs, %s is %s (%s), want %s", book.Address(want.At.Range()), got.Typed(), got.Text(), want.Typed())
			}
		}
	}
}
