package functions_test

import "testing"

func TestOperatorsCoerceAsExcelDoes(t *testing.T) {
	check(t, `
		"3"+TRUE+C4 → 4
		"1/2/2024"+0 → 45293
		" 2024-01-10"+0 → #VALUE!
		""+1 → #VALUE!
		1/0&#N/A → #DIV/0!
		1/3&TRUE → "0.333333333333333TRUE"
		-2^2+50% → 4.5
		0^0 → #NUM!
		(-8)^(1/3) → -2
		1E+308*10 → #NUM!
	`)
}

func TestOnlyTheLastStepDropsRoundingNoise(t *testing.T) {
	check(t, `
		0.5-0.4-0.1 → 0
		(0.5-0.4-0.1) → -2.8E-17…
		SUM(0.5,-0.4,-0.1) → 0
	`)
}

func TestOperatorsWorkItemByItem(t *testing.T) {
	check(t, `
		{1,2}*{10;20} → 10,20;20,40
		{1,2,3}+{1,2} → 2,4,#N/A
		SUM((A:A="")*1) → 1048571
		INDEX(A:A+{1;2},9) → #N/A
	`)
}
