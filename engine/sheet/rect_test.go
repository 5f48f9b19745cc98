package sheet

import "testing"

func TestWithoutLeavesEachOtherCellOnce(t *testing.T) {
	r := Rect{1, 1, 3, 3}
	for corner := range (Rect{0, 0, 4, 4}).Addrs() {
		hole := corner.Rect().Union(Rect{2, 4, 2, 4})
		seen := map[Addr]int{}
		for _, part := range r.Without(hole) {
			for at := range part.Addrs() {
				seen[at]++
			}
		}
		for at := range r.Union(hole).Addrs() {
			if want := r.Contains(at) && !hole.Contains(at); seen[at] > 1 || (seen[at] == 1) != want {
				t.Fatalf("%v without %v has %v %d times", r, hole, at, seen[at])
			}
		}
	}
}
