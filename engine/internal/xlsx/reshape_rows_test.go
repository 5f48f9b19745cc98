package xlsx

import (
	"testing"
)

func TestACellTakesItsRichTextAndPictureAlong(t *testing.T) {
	p := fixture(`<row r="2"><c r="A2" t="s"><v>0</v></c><c r="B2" t="e" vm="1"><v>#VALUE!</v></c></row><row r="3"><c r="A3" t="s"><v>1</v></c></row>`).
		strings("<si><r><t>rich</t></r></si><si><t>secret</t></si>")
	saved := p.after(t, reverse, insertRows(3, -1), addOther, move("B3", 2, "C1"))
	saved.holds(t, firstSheet, `<c r="A3" t="s"><v>0</v></c></row>`)
	saved.holds(t, secondSheet, `<c r="C1" t="e" vm="1">`)
	saved.nowhere(t, "secret")
}

func TestInsertingAColumnBesideASharedFormulaSparesItsCopies(t *testing.T) {
	saved := fixture(filledDown).after(t, insertCols("B", 1))
	expectContents(t, saved.read(t).Sheets[0], map[string]string{"C1": "0=A1*2", "C2": "0=A2*2", "C3": "0=A3*2"})
	if text, _ := saved.excelize(t).GetCellFormula("Plan", "C3"); text != "A3*2" {
		t.Errorf("C3 has %q", text)
	}
}

func TestDeletingARowOfFormulasLeavesNoDanglingChain(t *testing.T) {
	saved := fixture(filledDown).link("calcChain", "calcChain.xml", `<calcChain><c r="B3" i="1"/></calcChain>`).after(t, insertRows(1, -1))
	saved.nowhere(t, "calcChain")
	expectContents(t, saved.read(t).Sheets[0], map[string]string{"B1": "0=A1*2", "B2": "0=A2*2"})
}
