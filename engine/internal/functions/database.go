package functions

import (
	"slices"

	"cellroom/engine/sheet"
)

func init() {
	const params = "(database:cells, field:any, criteria:cells)"
	register("Database", []entry{
		{"DAVERAGE" + params, "The mean of a field in the matching records.", ofRecords("AVERAGE")},
		{"DCOUNT" + params, "Counts the numbers in a field of the matching records.", ofRecords("COUNT")},
		{"DCOUNTA" + params, "Counts the values in a field of the matching records.", ofRecords("COUNTA")},
		{"DGET" + params, "A field of the one matching record.", onlyRecord},
		{"DMAX" + params, "The largest number in a field of the matching records.", ofRecords("MAX")},
		{"DMIN" + params, "The smallest number in a field of the matching records.", ofRecords("MIN")},
		{"DPRODUCT" + params, "Multiplies a field of the matching records.", ofRecords("PRODUCT")},
		{"DSTDEV" + params, "STDEV.S of a field in the matching records.", ofRecords("STDEV.S")},
		{"DSTDEVP" + params, "STDEV.P of a field in the matching records.", ofRecords("STDEV.P")},
		{"DSUM" + params, "Adds a field of the matching records.", ofRecords("SUM")},
		{"DVAR" + params, "VAR.S of a field in the matching records.", ofRecords("VAR.S")},
		{"DVARP" + params, "VAR.P of a field in the matching records.", ofRecords("VAR.P")},
	})
}

func ofRecords(summary string) func(Call) Value {
	return func(c Call) Value {
		values := append(c.fieldOfMatches(summary == "COUNT" || summary == "COUNTA"), sheet.Value{})
		return Named(summary).Apply(c.Context, []Value{NewArray(len(values), 1, values).Value()})
	}
}

func onlyRecord(c Call) Value {
	switch values := slices.DeleteFunc(c.fieldOfMatches(false), sheet.Value.IsBlank); len(values) {
	case 0:
		return errValue
	case 1:
		return Scalar(values[0])
	}
	return errNum
}

// fieldOfMatches returns the field of each record that meets all the conditions in some row of the criteria.
// If the field may be left out and is, it returns a 1 for each.
func (c Call) fieldOfMatches(optional bool) []sheet.Value {
	database, field := c.grid(0), c.scalar(1)
	col := truncate(field.Number()) - 1
	if c.fail(field.Code()); field.Kind() == sheet.KindText {
		col = c.fieldNamed(database, field)
	}
	if (uint(col) >= uint(database.cols) && (!optional || c.given(1))) || database.rows < 2 || c.grid(2).rows < 2 {
		c.fail(sheet.ErrValue)
	}
	if c.failed() {
		return nil
	}
	var found []sheet.Value
	alternatives := c.alternatives(database, c.grid(2))
	for row := 1; row < database.height() && c.Spend(len(alternatives)); row++ {
		fails := func(passes recordTest) bool { return !passes(row) }
		if !slices.ContainsFunc(alternatives, func(all []recordTest) bool { return !slices.ContainsFunc(all, fails) }) {
			continue
		}
		if col < 0 {
			found = append(found, sheet.Number(1))
		} else {
			found = append(found, database.At(row, col))
		}
	}
	return found
}

// fieldNamed returns the first column with a heading, which is compared as text, or -1.
func (c *Context) fieldNamed(database *Grid, heading sheet.Value) int {
	for col, v := range database.row(0).values() {
		if same(c.toText(v), c.toText(heading)) {
			return col
		}
	}
	return -1
}

// recordTest reports whether the record in a row of the database passes.
type recordTest func(row int) bool

// alternatives reads the tests in each row of the criteria.
func (c Call) alternatives(database, criteria *Grid) [][]recordTest {
	rows := make([][]recordTest, max(criteria.height(), 2)-1)
	for i, v := range criteria.part(1, 0, len(rows), criteria.cols).values() {
		row, col := i/criteria.cols, i%criteria.cols
		at := sheet.Addr{Row: criteria.top + 1 + row, Col: criteria.left + col}
		switch field, f := c.fieldNamed(database, criteria.At(0, col)), criteria.sheet.Formula(at); {
		case v == sheet.Text(""):
		case field >= 0:
			rows[row] = append(rows[row], c.fieldTest(database.column(field), v))
		case f != nil: // under any other heading, a formula is written for the first record and copied down
			rows[row] = append(rows[row], func(record int) bool {
				result := c.Host.Evaluate(f, criteria.sheet, sheet.Addr{Row: at.Row + record - 1, Col: at.Col})
				return !isError(result) && result.Number() != 0
			})
		default:
			rows[row] = append(rows[row], c.fieldTest(NewArray(database.rows, 1, []sheet.Value{{}}), v))
		}
	}
	return rows
}

// fieldTest is a criterion as in COUNTIF, but that plain text matches whatever starts with it.
func (c Call) fieldTest(field *Grid, criterion sheet.Value) recordTest {
	k := c.newCriterion(criterion)
	if k.operator == "" && k.operand.Kind() == sheet.KindText {
		k.pattern = append(newPattern(k.operand.Text()), anyRun)
	}
	return func(row int) bool { return k.matches(field.item(row)) }
}
