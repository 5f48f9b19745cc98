package cli

import "testing"

func TestAWriteAndACSVExportNameTheResultsInDoubt(test *testing.T) {
	t := newTerminal(test)
	t.put("costs.csv", "rent,5\n")
	t.run("write costs.csv C1 =C1+1 --json", exitDone, `"inDoubt":["costs!C1 (circular)"]`)
	t.run("export costs.csv -o out.csv", exitDone, "costs!C1 (circular)", "does not mark")
}
