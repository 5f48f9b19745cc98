package plan_test

import "testing"

func TestTextInPlaceOfDatesOrNumbersIsNamed(t *testing.T) {
	amount := measured("sum", "[Amount]", "")
	scenarios{
		"dates": {book: "Item,Day,Amount\nRope,'15/01/2026,4\nSail,'20/02/2026,5\n", request: "total amount in February 2026", replies: replies{amount, amount},
			asks: "Day holds text, such as “15/01/2026”, and not dates."},
		"numbers": {book: "Item,Amount,Units\nRope,'(12),4\nSail,'(30),5\n", request: "total amount", replies: replies{amount, amount},
			asks: "Amount holds text, such as “(12)”, and not numbers."},
	}.play(t, "figure")
}
