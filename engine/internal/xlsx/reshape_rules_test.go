package xlsx

import (
	"testing"
)

func format(areas, formula string) string {
	return `<conditionalFormatting sqref="` + areas + `"><cfRule><formula>` + formula + `</formula></cfRule></conditionalFormatting>`
}

func TestEachCellKeepsTheMeaningOfItsRules(t *testing.T) {
	expectFrames(t,
		followCase{insertRows(4, 2), format("B2:B9", "$A2=$E$5"), format("B2:B11", "$A2=$E$7")},
		followCase{insertRows(2, -1), format("B2:B9", "$A2=1"), format("B2:B8", "$A2=1")},
		followCase{insertRows(1, 1), format("B1:B1048576", "A1=1"), format("B2:B1048576", "A2=1")},
		followCase{insertRows(1, -2), format("B1:B1048576", "A1=1"), format("B1:B1048576", "A1=1")},
		followCase{insertCols("B", 1), format("B2:B9 D2", "A2=1"), format("C2:C9", "A2=1") + format("E2", "D2=1")},
		followCase{insertRows(5, 1), format("B2:B9", "B2=B1"), format("B2:B5 B7:B10", "B2=B1") + format("B6", "B6=B4")},
		followCase{move("B3", 1, "F7"), format("B2:B4", "B2=1"), format("B2 F7 B4", "B2=1")},
		followCase{reverse, format("B2", "B2=1"), format("B2", "B2=1")},
		followCase{insertCols("B", -1), `<dataValidations count="2"><dataValidation sqref="B2"/><dataValidation sqref="C2"><formula1>$D$1:$D$3</formula1></dataValidation></dataValidations>`,
			`<dataValidations count="1"><dataValidation sqref="B2"><formula1>$C$1:$C$3</formula1></dataValidation></dataValidations>`},
		followCase{insertRows(1, 1), `<dataValidation><formula1><f>Plan!$D$1</f></formula1><sqref>A1</sqref></dataValidation>`,
			`<dataValidation><formula1><f>Plan!$D$2</f></formula1><sqref>A2</sqref></dataValidation>`},
	)
}

func TestARuleMovesToAnotherSheetWithItsCells(t *testing.T) {
	saved := fixture("").frame(format("B2:B3", "B2=$E$1")).after(t, addOther, move("B3", 2, "A1"))
	saved.holds(t, firstSheet, format("B2", "B2=$E$1"))
	saved.holds(t, secondSheet, format("A1", "A1=Plan!$E$1"))
}
