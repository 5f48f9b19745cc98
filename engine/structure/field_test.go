package structure

import (
	"fmt"
	"slices"
	"strings"
	"testing"
)

func TestAFieldIsOfTheKindThatMostOfItsCellsHold(t *testing.T) {
	fields := func(found Book) []string {
		return each(found.Tables[0].Columns, func(f Field) string { return strings.TrimSpace(fmt.Sprint(f.Kind, " ", f.Example)) })
	}
	expect(t, fields, []scenario{{"with its first such cell as it is shown", `
		Item | Price  | Share | Day        | At    | Paid  | Notes | Ratio
		Tea  | n/a    | 5%    | 2026-03-01 | 9:30  | =1=1  |       | =1/0
		Jam  | $1,200 | 6%    | 2026-03-02 | 10:00 | =1=2  |       | =1/0
		Fig  | $3     | 7%    | 2026-03-03 | 11:00 | =1=1  |       | 2`,
		[]string{"text Tea", "number $1,200", "percent 5%", "date 2026-03-01", "time 9:30", "boolean TRUE", "empty", "number 2"}}})
}

func TestCategoriesIgnoreCaseStraySpacesAndTotals(t *testing.T) {
	categories := func(found Book) []string { return found.Tables[0].Columns[0].Categories }
	expect(t, categories, []scenario{{"in the order of their first records", `
		Town      | Qty
		' York    | 1
		Hull      | 1
		Subtotal  | 2
		YORK      | 1
		Old  Town | 1
		Total     | 4`,
		[]string{"York", "Hull", "Old Town"}}})
}

func TestAFieldWithTooManyValuesListsNone(t *testing.T) {
	for values, want := range map[int]int{MaxCategories: MaxCategories, MaxCategories + 1: 0} {
		rows := []string{"Name | Qty"}
		for i := range values {
			rows = append(rows, fmt.Sprintf("item %d | 1", i))
		}
		got := Find(draw(strings.Join(rows, "\n"))).Tables[0].Columns[0].Categories
		if len(got) != want {
			t.Errorf("%d values gave %d categories, want %d", values, len(got), want)
		}
	}
}

func TestAListMayHaveTwoHundredColumns(t *testing.T) {
	var want []string
	for i := range 200 {
		want = append(want, fmt.Sprintf("Score %d", i))
	}
	record := strings.Repeat("1 | ", 200)
	got := columnNames(Find(draw(strings.Join([]string{"Survey", strings.Join(want, " | "), record, record}, "\n"))))
	if !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}
