package calc

import (
	"fmt"
	"strings"
	"testing"

	"cellroom/engine/internal/formula"
	"cellroom/engine/sheet"
)

func refusalOf(t *testing.T, text string) string {
	t.Helper()
	f, err := formula.Parse(text, sheet.Addr{}, sheet.Dynamic)
	if err != nil {
		t.Fatal(err)
	}
	return fmt.Sprint(Check(f))
}

func TestWhatExcelWouldRefuseIsRefusedWithWhatWouldWork(t *testing.T) {
	long := `"` + strings.Repeat("x", 256) + `"`
	for text, advice := range map[string]string{
		"SUMIFS(B:B,YEAR(A:A),2026)": "SUMPRODUCT((YEAR", `COUNTIF(A1:A9*2,">1")`: "SUMPRODUCT(--", "SUMIF({1,2},1)": "Argument 1 of SUMIF",
		"MAXIFS(B:B,MONTH(A:A),1)": "MAX(FILTER(", "AVERAGEIF(--A:A,1)": "AVERAGE(FILTER(", `COUNTIF(UNIQUE(A:A),"x")`: "must be a range",
		"RANK(1,A1:A9+0)": "refer to the cells", "OFFSET(1,1,1)": "refer to the cells", "SUBTOTAL(9,ABS(A1:A9))": "refer to the cells", `ROW("A1")`: "refer to the cells",
		long: "with &", "{1," + long + "}": "with &",
		"LET(x,1,X,2,x)": "another name", "LAMBDA(a,a,a)(1,2)": "another name",
	} {
		if got := refusalOf(t, text); !strings.Contains(got, advice) {
			t.Errorf("%.40s gave %q, want %q in it", text, got, advice)
		}
	}
}

func TestWhatExcelTakesIsTaken(t *testing.T) {
	for _, text := range []string{
		"SUMIF(INDEX(A:C,0,2),1)", `SUMIF(INDIRECT("A:A"),1,OFFSET(A1,0,1))`, "COUNTIF(IF(A1,B:B,C:C),{1,2})", "COUNTIF(A1#,1)", "SUMIF(#REF!,1,#REF!)",
		"SUMIF(Costs,1,Sales[Qty])", "COUNTIF(A1:INDEX(A:A,9),1)", "SUMIF(A:A,1,)", "LET(r,A:A,COUNTIF(r,1))", "LET(x,1,LET(x,2,x))",
		`"` + strings.Repeat("é", 255) + `"`,
	} {
		if got := refusalOf(t, text); got != "<nil>" {
			t.Errorf("%.40s gave %s", text, got)
		}
	}
}
