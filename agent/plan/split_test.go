package plan_test

import (
	"strings"
	"testing"

	"cellroom/agent/plan"
)

func TestAMessageIsSplitOnlyBetweenRequests(t *testing.T) {
	for _, want := range []string{
		"Bold the header row|rename the sheet to Loans",
		"Drop the West rows|sort what is left by fine.",
		"add a column for pages per day|format it with two decimals|freeze the headings",
		"Sort by branch, then highest fine first",
		"pages by branch and order date",
		"Add a column with the fine and add 20%",
		"Total the pages and put it in J2",
		`Add a note "check and delete the rest"`,
		"East readers get 5 more. Update their fines.",
	} {
		got := strings.Join(plan.Split(strings.ReplaceAll(want, "|", ", and then ")), "|")
		if got != want {
			t.Errorf("got %s\nwant %s", got, want)
		}
	}
}
