package functions_test

import "testing"

func TestLetAndLambda(t *testing.T) {
	check(t, `
		LET(x,2,y,x*3,x+y) → 8
		LET(add,LAMBDA(a,LAMBDA(b,a+b)),add(1)(2)) → 3
		LAMBDA(a,[b],IF(ISOMITTED(b),a,b))(7) → 7
		LAMBDA(a,a)(1,2) → #VALUE!
		LAMBDA(a,a) → #CALC!
	`)
}

func TestLambdaHelpers(t *testing.T) {
	check(t, `
		MAP(A1:A2,{1;2},LAMBDA(a,b,a*b)) → 10;40
		REDUCE(0,A1:A5,LAMBDA(t,a,t+a)) → 150
		SCAN("",{"a","b"},LAMBDA(t,a,t&a)) → "a","ab"
		BYROW({1,2;3,4},SUM) → 3;7
		BYCOL({1,2;3,4},LAMBDA(c,MAX(c))) → 3,4
		BYROW({1,2;3,4},LAMBDA(r,r)) → #CALC!
		MAKEARRAY(2,2,LAMBDA(r,c,r*10+c)) → 11,12;21,22
	`)
}

func TestRunawayFormulasAreErrors(t *testing.T) {
	check(t, `
		LET(f,LAMBDA(g,g(g)),f(f)) → #NUM!
		LET(f,LAMBDA(g,n,IF(n<1,1,g(g,n-1)+g(g,n-1))),IFERROR(f(f,99),0)) → #NUM!
		SUM(SEQUENCE(1000000,21)) → #NUM!
	`)
}
