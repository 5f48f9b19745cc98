package functions_test

import "testing"

func TestFilterSortUnique(t *testing.T) {
	check(t, `
		FILTER(A:A,D:D="North") → 10;30;50
		FILTER({1,2},{0,0}) → #CALC!
		FILTER({1,2},{0,0},"none") → "none"
		SORT({1,"b";2,"a";1,"a"},{1,2},{-1,1}) → 2,"a";1,"a";1,"b"
		SORTBY(A1:A5,D1:D5,1,A1:A5,-1) → 40;50;30;10;20
		UNIQUE(D1:D5) → "North";"South";"East"
		UNIQUE({1,2,1},TRUE,TRUE) → 2
	`)
}
