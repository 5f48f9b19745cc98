package structure

import (
	"slices"
	"testing"

	"cellroom/engine/sheet"
)

func on(area string) sheet.Range { return sheet.Range{Sheet: 1, Rect: rect(area)} }

func TestTablesInARangeIgnoreAllElse(t *testing.T) {
	book := draw("Item | Qty | Price\nTea | 1 | 2\nJam | 3 | 4\nFig | 5 | 6")
	got := each(TablesIn(book, on("A1:B3")), outlineOf)
	if !slices.Equal(got, []string{"Data: header A1:B1, body A2:B3"}) {
		t.Errorf("got %q", got)
	}
}

func TestARangesHeaderIsThatOfItsMainTable(t *testing.T) {
	for _, c := range []struct {
		rule, picture string
		want          []string // for columns A to D
	}{
		{"below a title and settings", "Orders\n\nRate | 5%\nTerm | 3\n\nItem | Qty | Price | Shop\nTea | 1 | 2 | York", []string{"Item", "Qty", "Price", "Shop"}},
		{"with a heading that stands apart", "Item | Qty | | Origin\nTea | 1", []string{"Item", "Qty", "", "Origin"}},
		{"in two rows", "Item | Plan\n | Units | Value\nTea | 1 | 2\nmerge B1:C1", []string{"Item", "Plan Units", "Plan Value", ""}},
		{"with no records yet", "Orders\nItem | Qty", []string{"Item", "Qty", "", ""}},
		{"or none", "Tea | 1\nJam | 2", nil},
		{"or none on an empty sheet", "", nil},
	} {
		header, found := HeaderOf(draw(c.picture), on("A:D"))
		var got []string
		for col := 0; found && col < 4; col++ {
			got = append(got, header.Name(col))
		}
		if !slices.Equal(got, c.want) {
			t.Errorf("%s: got %q, want %q", c.rule, got, c.want)
		}
	}
}

func TestSortingLeavesOnlyPlainHeaderRowsInPlace(t *testing.T) {
	for _, c := range []struct {
		rule, picture string
		want          int
	}{
		{"text above figures", "Item | Qty\nTea | 1", 1},
		{"text above text", "Name | Town\nAnn | York", 0},
		{"bold above plain", "*Name* | *Town*\nAnn | York", 1},
		{"an Excel table's", "Name | Town\nAnn | York\ntable Staff A1:B2", 1},
		{"years", "Line | 2025 | 2026\nSales | 1 | 2", 1},
		{"a title and a header", "Orders\nItem | Qty\nTea | 1", 2},
		{"two rows", "Item | Plan\n | Units | Value\nTea | 1 | 2\nmerge B1:C1", 2},
		{"one heading for two columns", "Qty\n1 | 2\n3 | 4", 1},
		{"a record", "Tea | 1\nJam | 2", 0},
		{"a record with only its name", "Tea\nJam | 2\nFig | 3", 0},
	} {
		got := HeaderRows(draw(c.picture), on("A:C"))
		if got != c.want {
			t.Errorf("%s: got %d rows, want %d", c.rule, got, c.want)
		}
	}
}

func TestTotalsAreTakenOffTheEndOfARange(t *testing.T) {
	const list = "Item | Qty\nTea | 1\nJam | 2\n"
	for last, want := range map[string]string{
		"Fig | 3":                             "A2:B4",
		"Fig | =B2*2":                         "A2:B4",
		"All | =SUM(B1:B3)":                   "A2:B3",
		"All | =SUMPRODUCT(B2:B3,B2:B3)":      "A2:B3",
		"Total | 3":                           "A2:B3",
		"Count | 2\ntable Stock A1:B4 totals": "A2:B3",
	} {
		got := WithoutTotals(draw(list+last), on("A2:B4")).Rect.String()
		if got != want {
			t.Errorf("%s: got %s, want %s", last, got, want)
		}
	}
}
