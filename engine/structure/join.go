package structure

import (
	"math"
	"regexp"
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
	owner        Table
	sheet        *cells.Sheet
	sample       []sheet.Value // distinct, and from all the way down
}

// findJoins returns the joins between lists. A column joins each other table by one key at most: the first that fits.
func findJoins(book *workbook.Workbook, tables []Table) []Join {
	if len(tables) < 2 {
		return nil
	}
	columns := keyColumns(book, tables)
	holders := map[sheet.Value][]int{} // the columns in whose sample a value is
	for i, c := range columns {
		for _, key := range c.sample {
			holders[key] = append(holders[key], i)
		}
	}
	var joins []Join
	joined := map[[2]int]bool{} // by column and table
	for _, to := range columns {
		for i, matches := range to.matches(holders) {
			from := columns[i]
			pair := [2]int{i, to.table}
			if from.table != to.table && !joined[pair] && from.refersTo(to, matches) {
				joined[pair] = true
				joins = append(joins, Join{From: from.table, To: to.table, FromKey: from.index, ToKey: to.index})
			}
		}
	}
	slices.SortFunc(joins, func(a, b Join) int {
		return slices.Compare([]int{a.From, a.FromKey, a.To}, []int{b.From, b.FromKey, b.To})
	})
	return joins
}

func keyColumns(book *workbook.Workbook, tables []Table) []keyColumn {
	var columns []keyColumn
	for i, t := range tables {
		for j, f := range t.Columns {
			if f.Kind != Text && f.Kind != Number || t.IsModel() && f.Kind != Text {
				continue
			}
			c := keyColumn{Field: f, table: i, index: j, owner: t, sheet: book.Engine().Book().Sheet(t.Body.Sheet)}
			c.sample = c.takeSample()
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
func (c keyColumn) takeSample() []sheet.Value {
	var sample []sheet.Value
	seen := map[sheet.Value]bool{{}: true}
	rows := c.Cells.Rows()
	for i := range min(rows, sampleKeys) {
		key := c.key(c.Cells.Top + i*rows/min(rows, sampleKeys))
		if key.Number() != math.Trunc(key.Number()) {
			return nil
		}
		if !seen[key] {
			seen[key] = true
			sample = append(sample, key)
		}
	}
	return sample
}

// matches counts, for each column, the values of its sample that c holds. It returns none unless c's values are unique.
func (c keyColumn) matches(holders map[sheet.Value][]int) map[int]int {
	if len(c.sample) < 2 {
		return nil
	}
	counts := map[int]int{}
	seen := map[sheet.Value]bool{}
	for row := c.Cells.Top; row <= c.Cells.Bottom; row++ {
		key := c.key(row)
		if key.IsBlank() {
			continue
		}
		if seen[key] {
			return nil
		}
		seen[key] = true
		for _, i := range holders[key] {
			counts[i]++
		}
	}
	return counts
}

var keyHeading = regexp.MustCompile(`(?i:(\b|_)(id|no|nr|num|number|code|key|ref|sku|account)\.?)$|[a-z](Id|ID|No)$|#`)

// refersTo reports whether a column names the records of a key, given how many of its sample that key holds.
// Numbers match by chance, so the headings must bear them out unless they are long.
func (c keyColumn) refersTo(key keyColumn, matches int) bool {
	if c.Kind != key.Kind || 3*matches < 2*len(c.sample) || c.owner.IsModel() && key.owner.IsModel() {
		return false
	}
	sameName := strings.EqualFold(c.Name, key.Name) && c.Heading != sheet.Cell{}
	if c.Kind == Text {
		return matches >= 2 || sameName
	}
	if key.index > 0 && !keyHeading.MatchString(key.Name) {
		return false
	}
	isLong := !slices.ContainsFunc(c.sample, func(v sheet.Value) bool { return v.Number() < 100 })
	return sameName && (key.index == 0 && c.index > 0 || isLong || !isBareKey(key.Name)) || c.namesTableOf(key) || isLong && matches >= 3
}

// isBareKey reports whether a heading such as ID or No. says nothing of what it numbers.
func isBareKey(name string) bool {
	return strings.TrimSpace(keyHeading.ReplaceAllString(name, "")) == ""
}

// namesTableOf reports whether a heading such as Customer or Customer ID speaks of a key's table, or of the key itself.
func (c keyColumn) namesTableOf(key keyColumn) bool {
	subject := strings.ToLower(strings.Trim(keyHeading.ReplaceAllString(c.Name, ""), " _"))
	if len(subject) < 3 {
		return false
	}
	subject = strings.TrimRight(subject, "ys")
	return strings.Contains(strings.ToLower(key.owner.Name+" "+key.sheet.Name+" "+key.Name), subject) && keyHeading.MatchString(key.Name)
}
