package cli

import "testing"

func TestEverydayRequestsAreGradedAsEachEnds(test *testing.T) {
	t := newTerminal(test)
	mockOllama(t)
	t.run("models pull", exitDone)
	t.put("Sheet1.csv", "Svc_Date,Clinic ID\n2021-04-01,Denver\n")
	t.run("calc Sheet1.csv -o 1_53449_init.xlsx", exitDone)
	const command = "eval everyday --protocol managed --workbooks . --case "
	t.run(command+"missing-4", exitDone, "missing-4     right")
	t.run(command+"missing-4,duplicates", exitNo,
		`"dedupe this list": nothing was changed. Ended as done: "Mocked."`, "2 requests: right 1 (50%), wrong 0 (0%), declined 1 (50%)")
	t.run(command+"duplicates --json", exitNo, `"right":0,"wrong":0,"declined":1`, `"id":"duplicates-1"`)
	t.run(command+"sort", exitRefused, "lacks simple-monthly-budget.xlsx, 56702.xlsx")
}
