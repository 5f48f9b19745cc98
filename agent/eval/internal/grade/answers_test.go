package grade

import (
	"testing"

	"cellroom/engine/workbook"
)

func TestAStatedFigureMayBeRoundedButNotWrong(t *testing.T) {
	book := workbook.New("Sheet1")
	for _, s := range []struct {
		figure, answer string
		want           Verdict
	}{
		{"1234.567", "The total is $1,234.57.", Right},
		{"1234.567", "1235 (Sheet1!B2:B9)", Right},
		{"1234.567", "1234.50", Wrong},
		{"0.256", "That is 25.6% of it.", Right},
		{"0.256", "0.3", Wrong},
		{"-500", "You paid 500.", Right},
		{"7", "7 of 66 rows", Right},
		{"7", "See $B$7 and C7 on Sheet7.", Declined},
		{"7", "Which of the figures for 2026 do you mean?", Declined},
	} {
		work := Work{Request: "How much in 2026?", Sheet: "Sheet1", Before: book, After: book, Answer: s.answer}
		got, why, err := Grade(work, Figure(s.figure))
		if got != s.want || err != nil {
			t.Errorf("%q for %s is %s, not %s: %s %v", s.answer, s.figure, got, s.want, why, err)
		}
	}
}

func TestAnExpectedValueThatIsAnErrorIsAFaultAndNoVerdict(t *testing.T) {
	book := workbook.New("Sheet1")
	verdict, _, err := Grade(Work{Sheet: "Sheet1", Before: book, After: book, Answer: "3"}, Figure("AVERAGE(B2:B9)"))
	if verdict != "" || err == nil {
		t.Errorf("got %q, %v", verdict, err)
	}
}
