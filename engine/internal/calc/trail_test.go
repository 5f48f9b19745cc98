package calc

import (
	"runtime/debug"
	"testing"
)

func TestLongChainsNeedLittleStack(t *testing.T) {
	defer debug.SetMaxStack(debug.SetMaxStack(1 << 20))
	b := newBench(t, "A1:A200000 =A2+1")
	b.expect("A1", "200000")
	b.edit("A200001 5")
	b.expect("A1", "200005")
}

func TestCyclesAreFlaggedUntilBroken(t *testing.T) {
	b := newBench(t, "A1 =B1+1", "B1 =A1+1", "C1 =B1+5", "D1 =SUM(D:D)", "E1 =IF(TRUE,1,E1)")
	b.expect("A1:E1", "0(c),0(c),5,0(c),1")
	b.edit("B1 2")
	b.expect("A1:C1", "3,2,7")
	b.edit("F1:F999 =F2", "F1000 =F1")
	b.expect("F500", "0(c)")
}

func TestIterationSettlesTheSameWayEveryTime(t *testing.T) {
	b := newBench(t)
	b.book.Settings.Iterate = true
	b.edit("A1 90", "B1 =0.1*C1", "C1 =A1+B1", "D1 =ROUND(C1,9)", "E1 =E1+1")
	b.expect("D1:E1", "100,100")
	b.reopened().expect("B1:E1", b.shows("B1:E1"))
}

func TestAStoredTimeStampStands(t *testing.T) {
	b := newBench(t)
	b.book.Settings.Iterate = true
	b = b.opened(`A1 =IF(A1="",NOW(),A1) ← 45000`)
	b.edit("B1 1")
	b.expect("A1", "45000(s)")
}
