package csv

import (
	"fmt"
	"strings"
	"testing"
)

func TestRowsFormattedOnSeveralCoresKeepTheirOrder(t *testing.T) {
	var in, out strings.Builder
	for row := range 2*bandRows + 1 {
		fmt.Fprintf(&in, "%d,item\n", row)
	}
	book, dialect := read(t, in.String(), Options{})
	if err := Write(t.Context(), &out, book, book.Sheets[0], dialect); err != nil || out.String() != in.String() {
		t.Errorf("wrote %d bytes of %d: %v", out.Len(), in.Len(), err)
	}
}
