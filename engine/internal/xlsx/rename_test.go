package xlsx

import (
	"testing"

	"cellroom/engine/internal/cells"
)

func TestChartsRulesAndPivotsFollowASheetsName(t *testing.T) {
	p := withPivot(fixture("")).link("chart", "charts/chart1.xml", `<c:chartSpace><c:f>Plan!$A$1:$A$9</c:f><c:f>[1]Plan!$A$1</c:f></c:chartSpace>`).
		replace(firstSheet, "</sheetData>", `</sheetData><dataValidation><formula1>plan!$B$1:$B$3</formula1></dataValidation><hyperlink location="Plan!A1"/>`)
	book := p.read(t)
	book.Sheets[0].Name = "Q3 plan"
	saved := p.save(t, book)
	saved.holds(t, "xl/charts/chart1.xml", `<c:f>'Q3 plan'!$A$1:$A$9</c:f><c:f>[1]Plan!$A$1</c:f>`)
	saved.holds(t, firstSheet, `'Q3 plan'!$B$1:$B$3`, `location="'Q3 plan'!A1"`)
	saved.holds(t, pivotPart, `sheet="Q3 plan"`)

	book.Sheets = []*cells.Sheet{cells.NewSheet(cells.Header{ID: 9, Name: "Other"})}
	p.save(t, book).holds(t, "xl/charts/chart1.xml", `<c:f>#REF!</c:f>`)
}
