package tools

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"
)

// newDoubtedBench has an add-in's stored result in C2, which C3 reads.
func newDoubtedBench(t *testing.T) bench {
	f := excelize.NewFile()
	must(t, f.SetSheetName("Sheet1", "data"))
	must(t, f.SetSheetRow("data", "A1", &[]string{"item", "qty", "price"}))
	must(t, f.SetSheetCol("data", "B2", &[]int{2, 3}))
	must(t, f.SetCellInt("data", "C2", 7))
	must(t, f.SetCellFormula("data", "C2", "PRICE.OF(B2)"))
	must(t, f.SetCellFormula("data", "C3", "C2+1"))
	file := filepath.Join(t.TempDir(), "prices.xlsx")
	must(t, f.SaveAs(file))
	b := benchOf(t, file)
	b.calls("read_range", `{"range":"A1:F9"}`)
	return b
}

func TestAReceiptListsWhatAWriteLeavesInDoubt(t *testing.T) {
	b := newDoubtedBench(t)
	b.calls("evaluate", `{"ops":[{"cell":"B2","value":5}],"formula":"=C3"}`, `"doubt":"out_of_date"`, `"inDoubtCount":2`)
	b.calls("edit_cell", `{"cell":"B2","value":5}`, `data!C3 =C2+1 → 8 (out_of_date)`, `"inDoubtCount":2`)
}

func TestAValueInDoubtCarriesItsMarkEverywhere(t *testing.T) {
	b := newDoubtedBench(t)
	const mark = `"inDoubt":["data!C2 =PRICE.OF(B2)`
	b.calls("query_table", `{"sql":"select sum(price) from data"}`, mark)
	b.calls("query_table", `{"sql":"select count(price) n from data","into":"E1"}`, mark)
	b.calls("evaluate", `{"formula":"=IFERROR(SUM(C:C),0)"}`, mark, `"doubt":"`)
	b.calls("evaluate", `{"formula":"=INDIRECT(\"C\"&2)"}`, mark)
	b.calls("evaluate", `{"formula":"=[2]Prices!A1"}`, `"doubt":"uncalculable"`)
	b.calls("search_sheet_context", `{"query":"PRICE.OF"}`, `"doubt":"`)
	b.calls("copy_range", `{"from":"C2","to":"F1","what":"values"}`, mark)
	b.calls("edit_cell", `{"cell":"F2","value":"=IFERROR(C2,0)","asValues":true}`, mark)

	for tool, arguments := range map[string]string{"query_table": `{"sql":"select sum(qty) from data"}`, "evaluate": `{"formula":"=SUM(B:B)"}`} {
		if reply := b.calls(tool, arguments); strings.Contains(strings.ToLower(reply.ForModel()), "doubt") {
			t.Errorf("%s reads nothing in doubt, and gave %s", arguments, reply.JSON)
		}
	}
}
