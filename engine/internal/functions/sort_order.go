package functions

import "cellroom/engine/sheet"

// SortOrder compares two values as Excel's Sort command does. Blanks go last in either direction.
func SortOrder(a, b sheet.Value, descending bool) int {
	if descending && !a.IsBlank() && !b.IsBlank() {
		a, b = b, a
	}
	return compare(a, b)
}
