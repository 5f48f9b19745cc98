package calc

import (
	"runtime"
	"slices"
	"testing"

	"cellroom/engine/sheet"
)

// Evaluate calculates one formula with nothing cached, so it also checks the indexes and running tallies.
func TestLongColumnsAgreeWithOneCellAtATime(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(4))
	b := newBench(t, `A1:A1500 =CHOOSE(1+MOD(ROW(),4),INT(RAND()*40)/7,"k"&INT(RAND()*40),"K"&INT(RAND()*40),""&INT(RAND()*5))`,
		"B1:B1500 =SUM(A$1:A1)+B2", "C1:C1500 =COUNTIF(A$1:A1,A1)", "D1:D1500 =MATCH(A1,A:A,0)&XMATCH(A1,A:A,0,-1)",
		`E1:E1500 =SUMIFS(F:F,A:A,A1,C:C,">2")`, "F1:F1500 =RANK(C1,C:C)+AVERAGE(C$1:C1)", "G1:G1500 =IF(MOD(ROW(),700),1,{1,2})",
		"I1:J300 =C1-MEDIAN(C:C)+SUM(C$1:C$260*ROW())+SUM(C$1:C$260*@C:C)", "K1:K300 ~SUM(C:C*2)+LET(x,C1,SUM(x,C:C))")
	s := b.book.Sheets[0]
	for at, f := range s.Formulas(sheet.Everything()) {
		if want := b.Evaluate(f, sheet.Cell{Sheet: s.ID, Addr: at}); s.Value(at) != want || s.Flags(at) != 0 {
			t.Fatalf("%v shows %s, want %v", at, b.shows(at.String()), want)
		}
	}
	runtime.GOMAXPROCS(1)
	if !slices.Equal(contents(b.book), contents(fromScratch(b))) {
		t.Error("one core gives other results than four")
	}
}
