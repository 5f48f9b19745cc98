package functions

import "testing"

func TestSignaturesSayHowManyArgumentsFit(t *testing.T) {
	for name, want := range map[string]string{
		"PI": "y------", "IF": "--yy---", "SUM": "-yyyyyy", "SUMIFS": "---y-y-", "SORTBY": "--yyyyy",
		"LET": "---y-y-", "SWITCH": "---yyyy", "LAMBDA": "-yyyyyy", "MAP": "--yyyyy",
	} {
		for count := range want {
			if Named(name).Accepts(count) != (want[count] == 'y') {
				t.Errorf("%s with %d arguments", name, count)
			}
		}
	}
}

func TestSyntaxShowsOptionsAndRepeats(t *testing.T) {
	if got := Named("SWITCH").Syntax(); got != "SWITCH(value, case, result, …, [default])" {
		t.Error(got)
	}
}
