package api

import "testing"

func TestASortTakesTheWholeListButItsHeaderTotalAndHiddenRows(t *testing.T) {
	p := newList(t)
	p.write("B6", "=SUM(B2:B5)", p.room().Revision)
	call[editReply](p, "reshape", reshapeRequest{target: p.on("3:3"), Do: "hide"})
	reply := call[editReply](p, "sort", sortRequest{p.on("B:B"), 1, true})
	if p.shows("A1:B6", "Town|Spend|Ely|40|Ely|10|Rye|30|Rye|20||100"); reply.Note != "Sorted A2:B5 by Spend." {
		t.Errorf("the note is %q", reply.Note)
	}
	wantRefusal(p, "sort", sortRequest{p.on("H9"), 7, true}, "bad_range")
}

func TestASortLeavesATitleAndATypedTotalInPlace(t *testing.T) {
	p := newPage(t)
	p.open(upload("list.csv", "Spending,\nTown,Spend\nRye,30\nEly,10\nTotal,40\n"))
	call[editReply](p, "sort", sortRequest{p.on("B3"), 1, false})
	p.shows("A1:B5", "Spending||Town|Spend|Ely|10|Rye|30|Total|40")
}
