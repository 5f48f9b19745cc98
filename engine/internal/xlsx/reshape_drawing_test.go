package xlsx

import (
	"fmt"
	"testing"

	"cellroom/engine/sheet"
)

func TestAShapeMovesAndStretchesAsItsAnchorSays(t *testing.T) {
	anchor := func(kind string, top, bottom int) string {
		return fmt.Sprintf(`<twoCellAnchor editAs=%q><from><col>1</col><row>%d</row></from><to><col>4</col><row>%d</row></to></twoCellAnchor>`, kind, top, bottom)
	}
	for _, c := range []struct {
		kind        string
		change      sheet.Change
		top, bottom int
	}{
		{"twoCell", insertRows(1, 2), 5, 10}, {"twoCell", insertRows(6, 2), 3, 10}, {"oneCell", insertRows(6, 2), 3, 8},
		{"absolute", insertRows(1, 2), 3, 8}, {"twoCell", insertRows(2, -20), 1, 6}, {"twoCell", move("A1:F20", 1, "A11"), 13, 18},
	} {
		fixture("").own(plan, "drawing", "drawing1.xml", "<wsDr>"+anchor(c.kind, 3, 8)+"</wsDr>").
			after(t, c.change).holds(t, "xl/drawing1.xml", anchor(c.kind, c.top, c.bottom))
	}
}

func TestACommentAndItsBoxGoWithTheirCell(t *testing.T) {
	p := fixture("").own(plan, "comments", "comments1.xml", `<comments><commentList><comment ref="B2"><t>agreed</t></comment></commentList></comments>`).
		own(plan, "vmlDrawing", "box.vml", `<xml><v:shapetype id="t"></v:shapetype><v:shape id="a"><x:Anchor>
		2, 15, 0, 2, 4, 15, 3, 16</x:Anchor><x:Row>1</x:Row><x:Column>1</x:Column></v:shape><v:shape id="b"><x:FmlaLink>$C$9</x:FmlaLink></v:shape></xml>`)
	saved := p.after(t, reverse, insertCols("A", 1))
	saved.holds(t, "xl/comments1.xml", `ref="C4"`)
	saved.holds(t, "xl/box.vml", "3, 15, 2, 2, 5, 15, 5, 16</x:Anchor><x:Row>3</x:Row><x:Column>2<", ">$D$9<")
	saved = p.after(t, insertRows(2, -1))
	saved.nowhere(t, "agreed", "x:Row")
	saved.holds(t, "xl/box.vml", "shapetype", ">$C$8<")
}
