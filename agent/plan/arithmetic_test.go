package plan_test

import "testing"

func TestSpokenArithmeticIsTakenAsItStands(t *testing.T) {
	scenarios{
		"a ratio upside down": {request: "add fine divided by pages", replies: replies{named("Ratio", "[Pages]/[Fine]")}, cells: cells{"H2": "=G2/F2"}},
		"a wrong sign":        {request: "add pages minus the fine", replies: replies{named("Net", "[Pages]+[Fine]")}, cells: cells{"H2": "=F2-G2"}},
		"an invented guard": {request: "add the gap from pages to fine", replies: replies{named("Gap", "IF([Fine]>[Pages],[Fine]-[Pages],0)")},
			cells: cells{"H2": "-397.50"}},
		"an invented exception": {request: "add the ratio of fine to pages", replies: replies{named("Ratio", "IF([Fine]=MAX([Fine]),1,[Fine]/[Pages])"), named("Ratio", "[Fine]/[Pages]")},
			cells: cells{"H2": "=G2/F2"}},
		"a guard that was asked for": {request: "add the gap from fine to pages, only when positive", replies: replies{named("Gap", "IF([Pages]>[Fine],[Pages]-[Fine],0)")},
			cells: cells{"H2": "=IF(F2>G2,F2-G2,0)"}},
	}.play(t, "add_column")
}
