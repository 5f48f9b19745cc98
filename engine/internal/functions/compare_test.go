package functions_test

import "testing"

func TestComparisonGoesByKindThenValue(t *testing.T) {
	check(t, `
		0.1+0.2=0.3 → TRUE
		"a"="A" → TRUE
		{1,"1",FALSE}<"z" → TRUE,TRUE,FALSE
		C4={0,"",FALSE} → TRUE,TRUE,TRUE
		SORT({"f";"é";"_";"E";"1";"a-c";"ab"}) → "_";"1";"ab";"a-c";"E";"é";"f"
	`)
}
