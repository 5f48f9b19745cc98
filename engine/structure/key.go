package structure

import (
	"math"
	"slices"
	"strings"

	"cellroom/engine/internal/cells"
	"cellroom/engine/sheet"
	"cellroom/engine/workbook"
)

// sampleKeys is how many of a column's values are looked up to judge a join.
const sampleKeys = 200

// keyColumn is a column that may stand at either end of a join.
type keyColumn struct {
	Field
	table, index int
	owner        *Table
	sheet        *cells.Sheet

	sample      []sheet.Value // distinct, and from all the way down
	looksUnique bool          // the sample had no repeats, and few blanks
}

// keyColumns returns the columns of text or whole numbers.
func keyColumns(book *workbook.Workbook, tables []Table) []keyColumn {
	var columns []keyColumn
	for i, t := range tables {
		for j, f := range t.Columns {
			if f.Kind != Text && (f.Kind != Number || t.IsModel()) {
				continue
			}
			c := keyColumn{Field: f, table: i, index: j, owner: &tables[i], sheet: book.Engine().Book().Sheet(t.Body.Sheet)}
			c.sample, c.looksUnique = c.takeSample()
			if len(c.sample) > 0 {
				columns = append(columns, c)
			}
		}
	}
	return columns
}

// key returns a row's value as a lookup matches it, or blank if the row is no record.
func (c keyColumn) key(row int) sheet.Value {
	_, isSubtotal := slices.BinarySearch(c.owner.Subtotals, row)
	v := c.sheet.Value(sheet.Addr{Row: row, Col: c.Cells.Left})
	text := strings.TrimSpace(v.Text())
	switch {
	case isSubtotal:
		return sheet.Value{}
	case text != "":
		return sheet.Text(strings.ToUpper(text))
	case v.Kind() == sheet.KindNumber:
		return v
	default:
		return sheet.Value{}
	}
}

// takeSample returns some distinct keys, or none if there is a fraction among them.
func (c keyColumn) takeSample() (sample []sheet.Value, looksUnique bool) {
	seen := map[sheet.Value]bool{}
	rows, taken, filled := c.Cells.Rows(), min(c.Cells.Rows(), sampleKeys), 0
	for i := range taken {
		key := c.key(c.Cells.Top + i*rows/taken)
		if key.Number() != math.Trunc(key.Number()) {
			return nil, false
		}
		if key.IsBlank() {
			continue
		}
		filled++
		if !seen[key] {
			seen[key] = true
			sample = append(sample, key)
		}
	}
	return sample, len(sample) == filled && 3*filled >= 2*taken
}

// isUnique reports whether no two records have the same key.
func (c keyColumn) isUnique() bool {
	seen := make(map[sheet.Value]bool, c.Cells.Rows())
	for row := c.Cells.Top; row <= c.Cells.Bottom; row++ {
		key := c.key(row)
		if seen[key] {
			return false
		}
		seen[key] = !key.IsBlank()
	}
	return true
}

// holdersOf returns, for each value, the columns that have it in their samples: all of them, and those of lists.
func holdersOf(columns []keyColumn) (inAny, inLists map[sheet.Value][]int) {
	inAny, inLists = map[sheet.Value][]int{}, map[sheet.Value][]int{}
	for i, c := range columns {
		for _, key := range c.sample {
			inAny[key] = append(inAny[key], i)
			if !c.owner.IsModel() {
				inLists[key] = append(inLists[key], i)
			}
		}
	}
	return inAny, inLists
}

// matches counts, for each column, the values of its sample that c holds.
func (c keyColumn) matches(holders map[sheet.Value][]int) map[int]int {
	counts := map[int]int{}
	for row := c.Cells.Top; row <= c.Cells.Bottom; row++ {
		for _, i := range holders[c.key(row)] {
			counts[i]++
		}
	}
	return counts
}
