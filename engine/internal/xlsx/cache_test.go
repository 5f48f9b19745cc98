package xlsx

import (
	"testing"

	"cellroom/engine/sheet"
)

func TestAChangedPriceLeavesTheChartsToo(t *testing.T) {
	p := withChart(fixture(`<row><c t="s"><v>0</v></c><c><v>4711</v></c><c><f>B1*2</f><v>9422</v></c></row>`).strings("<si><t>Acme</t></si>"),
		`<c:strRef><c:f>Plan!$A$1</c:f><c:strCache><c:ptCount val="1"/><c:pt idx="0"><c:v>Acme</c:v></c:pt></c:strCache></c:strRef>`+
			`<c:numRef><c:f>Plan!$B$1:$C$1</c:f><c:numCache><c:ptCount val="2"/><c:pt idx="0"><c:v>4711</c:v></c:pt><c:pt idx="1"><c:v>9422</c:v></c:pt></c:numCache></c:numRef>`)
	book := p.read(t)
	s := book.Sheets[0]
	s.SetResult(at("C1"), sheet.Number(10), 0)
	p.save(t, book).holds(t, chartPart, p[chartPart])

	setValue(s, "A1", sheet.Text("Bolt"))
	setValue(s, "B1", sheet.Number(5))
	saved := p.save(t, book)
	saved.nowhere(t, "4711", "9422", "Acme")
	saved.holds(t, chartPart, "<c:v>Bolt<", `<c:pt idx="0"><c:v>5</c:v></c:pt><c:pt idx="1"><c:v>10<`)
	p.after(t, insertRows(1, -1)).nowhere(t, "4711", "Acme")
}
