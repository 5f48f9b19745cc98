package audit

import (
	"strings"
	"testing"
)

func TestAFindingSaysHowManyCellsDependOnIt(t *testing.T) {
	for dependents, want := range map[string]string{
		"E1 =SUM(C1:C9)":    " One other cell depends on this.",
		"D5:F5 =C5+1":       " 3 other cells depend on this.",
		"D1:D5000 =$C$5+A1": " More than 1,000 other cells depend on this.",
	} {
		if got := Run(build(priced("C5 99", dependents)...))[0].Detail; !strings.HasSuffix(got, want) {
			t.Errorf("got %q", got)
		}
	}
}
