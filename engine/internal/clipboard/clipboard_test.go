package clipboard

import (
	"reflect"
	"strings"
	"testing"

	"cellroom/engine/sheet"
)

func texts(t Table) string {
	var rows []string
	for _, row := range t.Rows {
		var cells []string
		for _, cell := range row {
			cells = append(cells, cell.Text)
		}
		rows = append(rows, strings.Join(cells, "|"))
	}
	return strings.Join(rows, "/")
}

func TestTextIsSplitAsExcelJoinedIt(t *testing.T) {
	for text, want := range map[string]string{
		"a\tb\r\n1\t\r\n":                 "a|b/1|",
		"\"two\nlines \"\"x\"\"\"\tb\r\n": "two\nlines \"x\"|b",
		"\"quoted\"\t5\" pipe\n\"open\tx": "\"quoted\"|5\" pipe/\"open|x",
		"a\n\nb":                          "a//b",
		`"`:                               `"`,
		`"""`:                             `"""`,
		"":                                "",
	} {
		if got := texts(ReadTSV(text)); got != want {
			t.Errorf("%q is read as %q, want %q", text, got, want)
		}
	}
}

const fromExcel = `<html xmlns:x="urn:schemas-microsoft-com:office:excel"><head><meta name=ProgId content=Excel.Sheet><style>
<!--table
	{mso-displayed-decimal-separator:"\,";}
td
	{color:black; font-size:11.0pt; font-weight:400; font-family:Calibri, sans-serif; mso-number-format:General;
	text-align:general; vertical-align:bottom; border:none; white-space:nowrap;}
.xl65
	{font-weight:700; background:yellow; border-bottom:.5pt solid windowtext;}
.xl66
	{mso-number-format:"\0022$\0022\#\,\#\#0\.00\;\[Red\]0"; color:#0070C0;}
--></style></head><body><table><!--StartFragment--><col width=64 span=3>
 <tr><td class=xl65 rowspan=2>Unit
  price</td><td colspan=2 style='mso-ignore:colspan'>a &lt;b&gt;<br>
  c<script>alert(1)</script></td></tr>
 <tr><td class=xl66 align=right x:num="1.005">$1,01</td><td>&nbsp;</td></tr><!--EndFragment--></table></body></html>`

func TestExcelsTableBringsItsLooksAndMerges(t *testing.T) {
	table, _ := ReadHTML(fromExcel)
	font := sheet.Font{Name: "Calibri", Size: 11}
	heading, price := sheet.Style{Font: font, Fill: "#FFFF00"}, sheet.Style{Font: font, NumberFormat: `"$"#,##0.00;[Red]0`}
	heading.Font.Bold, heading.Borders.Bottom.Line, price.Font.Color = true, "thin", "#0070C0"
	for _, pair := range [][2]any{
		{texts(table), "Unit price|a <b>\nc|/|$1,01|"},
		{table.Merges, []sheet.Rect{{Bottom: 1}}},
		{table.At(0, 0).Style, heading},
		{table.At(1, 1), Cell{"$1,01", sheet.Number(1.005), price}},
		{table.DecimalComma, true},
	} {
		if !reflect.DeepEqual(pair[0], pair[1]) {
			t.Errorf("got %+v, want %+v", pair[0], pair[1])
		}
	}
}

func TestOnlyALoneTableOfBoundedSizeIsRead(t *testing.T) {
	for _, source := range []string{"<p>words</p>", "<p>words</p><table><tr><td>1</table>", "<table></table>", "<table><tr><td rowspan=99999 colspan=99999>"} {
		if table, ok := ReadHTML(source); ok {
			t.Errorf("%s is read as %s", source, texts(table))
		}
	}
}

func TestATableComesBackAsItWasWritten(t *testing.T) {
	style := sheet.Style{
		NumberFormat: `_("€"* #,##0_);\(0\)`, Fill: "#102030", Font: sheet.Font{Name: `A"</td>`, Size: 9.5, Italic: true, Color: "#AA0000"},
		Borders: sheet.Borders{Top: sheet.Border{Line: "medium", Color: "#00FF00"}}, Alignment: sheet.Alignment{Horizontal: "center", Wrap: true},
	}
	table := Table{
		Rows:   [][]Cell{{{Text: "  <img src=x>\n\"b\"", Style: style}, {}}, {{Text: "0.33", Value: sheet.Number(1.0 / 3)}, {Text: "a\tb"}}},
		Merges: []sheet.Rect{{Right: 1}},
	}
	if again, _ := ReadHTML(table.HTML()); !reflect.DeepEqual(again, table) {
		t.Errorf("%s is read as %+v", table.HTML(), again)
	}
	if got := texts(ReadTSV(table.TSV())); got != texts(table) {
		t.Errorf("%q is read as %q", table.TSV(), got)
	}
}

func TestABorderMayComeInParts(t *testing.T) {
	got := readDeclarations("border-width: 1px 2px; border-style: solid solid none; border-color: rgb(255, 0, 0)").style().Borders
	thin, medium := sheet.Border{Line: "thin", Color: "#FF0000"}, sheet.Border{Line: "medium", Color: "#FF0000"}
	if want := (sheet.Borders{Top: thin, Left: medium, Right: medium}); got != want {
		t.Errorf("got %+v, want %+v", got, want)
	}
}

func TestANumberFormatThatExcelWouldRefuseIsNotPasted(t *testing.T) {
	for code, want := range map[string]string{"0.0%": "0.0%", "[Foo]0": ""} {
		if got := (declarations{numberFormat: code}).style().NumberFormat; got != want {
			t.Errorf("%s is pasted as %q, want %q", code, got, want)
		}
	}
}
