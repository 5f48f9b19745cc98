package workbook

import "testing"

func TestAFormulaTakesTheFormatOfItsFunctionOrInputs(t *testing.T) {
	for formula, want := range map[string]string{
		"=DATE(2027,1,31)": "2027-01-31", "=TIME(9,30,0)": "9:30", "=EOMONTH(A1,0)": "2026-03-31", "=RATE(1,0,-100,110)": "10.00%",
		"=A1+30": "2026-04-08", "=30+A1": "2026-04-08", "=A1+E1": "2026-03-09 6:00", "=MAX(A:A)": "2026-03-19", `=IF(A1="","",A1-1)`: "2026-03-08",
		"=A2-A1": "10", "=YEAR(A1)": "2026", "=COUNT(A1:A2)": "2", "=SUBTOTAL(3,B1:B2)": "2", "=E1*24": "6", `=A1&""`: "46090",
		"=SUM(B1:B2)": "$1,500.00", "=D1*B1": "$3,600.00", "=B1*(1+C1)": "$1,500.00", "=B1/D1": "$400.00", "=B1/B2": "4", `=SUMIF(D1:D2,3,B1:B2)`: "$1,200.00",
		"=1-C1": "75%", "=C1*D1": "0.75", "='Q3 plan'!A1": "5%",
	} {
		d := newDesk(t, "A1", "2026-03-09", "A2", "2026-03-19", "B1", "$1,200.00", "B2", "300", "B2", "$300.00", "C1", "25%", "D1", "3", "E1", "6:00",
			"'Q3 plan'!A1", "5%", "G1", formula)
		if got := d.cell("G1").Text(); got != want {
			t.Errorf("%s shows %s, want %s", formula, got, want)
		}
	}
}

func TestAFormulaLeavesTheFormatsThatCellsHave(t *testing.T) {
	d := newDesk(t, "A1:A3", "2026-03-09", "B2", "1,000", "B1:B3", "=A1+1")
	d.shows("B1:B3", "2026-03-10|46,091|2026-03-10")
}
