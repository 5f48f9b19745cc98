package structure

import (
	"fmt"
	"strings"
	"testing"
)

func TestAKeyIsUniqueInAllItsRowsAndNotOnlyThoseSampled(t *testing.T) {
	var picture strings.Builder
	picture.WriteString("# Orders\nItem | Qty\nP1 | 1\nP2 | 1\nP3 | 1\nP1 | 1\n# Products\nCode | Price\n")
	for i := range 5 * sampleKeys {
		fmt.Fprintf(&picture, "P%d | 1\n", i)
	}
	expect(t, joins, []scenario{
		{"all unique", picture.String(), []string{"Orders.Item → Products.Code"}},
		{"the last repeats", picture.String() + "p7 | 2", nil},
	})
}
