package api

import "testing"

func TestADoubleClickFillsAsFarAsTheListGoesAndSparesATotal(t *testing.T) {
	p := newList(t)
	p.write("C2", "=B2*2", p.room().Revision)
	p.write("C6", "total", p.room().Revision)
	call[editReply](p, "fill", fillRequest{target: p.on("C2"), How: "series"})
	p.shows("C2:C7", "60|20|40|80|total|")
}

func TestAFillFromAboveHiddenRowsLeavesThemAlone(t *testing.T) {
	p := newList(t)
	p.write("C2", "=B2*2", p.room().Revision)
	call[editReply](p, "reshape", reshapeRequest{target: p.on("3:4"), Do: "hide"})
	call[editReply](p, "fill", fillRequest{target: p.on("C2"), To: new(at("C5").Rect), How: "copies"})
	p.shows("C2:C5", "60|||80")
}
