package formula

import (
	"fmt"
	"testing"

	"cellroom/engine/sheet"
)

func TestPoolSharesCopiesAndNothingElse(t *testing.T) {
	var pool Pool
	first := pool.Intern(`A1&"A1"`, sheet.Addr{Col: 1}, sheet.Legacy)
	for _, c := range []struct {
		text   string
		row    int
		mode   sheet.Mode
		shared bool
	}{
		{`A2&"A1"`, 1, sheet.Legacy, true},
		{`A3&"A3"`, 2, sheet.Legacy, false},
		{`A4&"A1"`, 3, sheet.Legacy, true},
		{`A5&"A1"`, 4, sheet.Dynamic, false},
		{`$A6&"A1"`, 5, sheet.Legacy, false},
		{`A7 &"A1"`, 6, sheet.Legacy, false},
	} {
		at := sheet.Addr{Row: c.row, Col: 1}
		if f := pool.Intern(c.text, at, c.mode); (f == first) != c.shared || f.Text(at) != c.text {
			t.Errorf("%s came back as %s, shared: %v", c.text, f.Text(at), f == first)
		}
	}
}

func TestPoolKeepsWhatItCannotParse(t *testing.T) {
	var pool Pool
	const text = "app|topic!'item' + B2"
	f := pool.Intern(text, c3, sheet.Legacy)
	if f.Err() == nil || f.Root() != nil || f.Text(c3) != text || f.FileText(c3) != text {
		t.Errorf("got %q, error %v", f.Text(c3), f.Err())
	}
}

func BenchmarkIntern(b *testing.B) {
	texts := make([]string, 1000)
	for i := range texts {
		texts[i] = fmt.Sprintf("ROUND(L%d*(1+H%[1]d),2)", i+1)
	}
	var pool Pool
	for i := 0; b.Loop(); i++ {
		pool.Intern(texts[i%len(texts)], sheet.Addr{Row: i % len(texts)}, sheet.Legacy)
	}
}
