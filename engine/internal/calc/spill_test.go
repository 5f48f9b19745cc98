package calc

import (
	"fmt"
	"testing"
)

func TestSpillsGrowAndShrinkUnderTheirReaders(t *testing.T) {
	b := newBench(t, "A1 =C3", "A2 =SUM(C1#)", "B1 2", "C1 =SEQUENCE(B1)")
	b.expect("A1:A2", "0,3")
	b.edit("B1 3")
	b.expect("A1:A2", "3,6")
	b.edit("B1 1")
	b.expect("A1:C3", "0,1,1,1,,,,,")
}

func TestASpillWaitsForItsWayToClear(t *testing.T) {
	b := newBench(t, "A1 =SEQUENCE(3)", "B1 =A3")
	b.edit("A2 x")
	b.expect("A1:B3", "#SPILL!,0,x,,,")
	b = b.reopened()
	b.edit("A2")
	b.expect("A1:B3", "1,3,2,,3,")
	b.edit("C2 =A:A")
	b.expect("C2", "#SPILL!")
}

func TestAnOverwrittenAnchorLosesItsSpill(t *testing.T) {
	b := newBench(t, "A1 =SEQUENCE(2)", "B1 =A2")
	b.edit("A1 7")
	b.expect("A1:B2", "7,0,,")
	if arrays := b.book.Sheets[0].Arrays; len(arrays) > 0 {
		t.Errorf("%v is left", arrays)
	}
}

func TestAFixedArrayFillsItsArea(t *testing.T) {
	b := newBench(t, "A1:A2 1", "B1:C3 {A1:A2*2", "D1:D2 {ROW()")
	b.edit("A2 5")
	b.expect("B1:D3", "2,2,1,10,10,2,#N/A,#N/A,")
	if got := fmt.Sprint(b.book.Sheets[0].Arrays); got != "[B1:C3 D1:D2]" {
		t.Error(got)
	}
}
