package follow

import (
	"reflect"
	"testing"

	"cellroom/engine/sheet"
)

func TestALayoutFollowsItsColumns(t *testing.T) {
	arrangement := func(frozen int, wide sheet.Band, merge, table string, columns ...string) sheet.Arrange {
		return sheet.Arrange{
			Sheet:  1,
			Layout: sheet.Layout{FrozenCols: frozen, Cols: []sheet.Band{wide}, Merges: []sheet.Rect{area(1, merge).Rect}},
			Tables: []sheet.Table{{Area: area(1, table).Rect, Columns: columns}},
		}
	}
	before := arrangement(2, sheet.Band{First: 3, Last: 4}, "A1:C1", "A2:C9", "Column1", "b", "c")
	for count, want := range map[int]sheet.Arrange{
		1:  arrangement(3, sheet.Band{First: 4, Last: 5}, "A1:D1", "A2:D9", "Column1", "Column2", "b", "c"),
		-1: arrangement(1, sheet.Band{First: 2, Last: 3}, "A1:B1", "A2:B9", "Column1", "c"),
	} {
		if got := NewStep(tabs, sheet.Shift{Sheet: 1, Axis: sheet.Cols, At: 1, Count: count}).Arrangement(before); !reflect.DeepEqual(got, want) {
			t.Errorf("got %+v\nwant %+v", got, want)
		}
	}
}
