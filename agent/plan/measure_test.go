package plan_test

import "testing"

func TestAnAmountAddsUpAndARateDoesNot(t *testing.T) {
	const orders = "Item,Shop,Units,Unit price,Sales\nRope,East,4,10,40\nSail,East,1,50,50\nRope,West,3,10,30\n"
	scenarios{
		"a price times a quantity": {book: orders, request: "units times unit price in East", replies: replies{measured("sum", "[Units]*[Unit price]", "")}, says: ": 90"},
		"in a ranking": {book: orders, action: "top", request: "which item has the highest units times unit price?",
			replies: replies{grouped("Item", "sum", "[Units]*[Unit price]", "")}, says: "Rope (70)"},
		"a price":                  {book: orders, request: "what is the unit price of Rope?", replies: replies{measured("sum", "[Unit price]", "")}, says: ": 10"},
		"how many units":           {book: orders, request: "how many units in East?", replies: replies{measured("count", "", "")}, says: ": 5"},
		"how many sales":           {book: orders, request: "how many sales had over 2 units?", replies: replies{measured("sum", "[Sales]", "[Units]>2")}, says: "rows where Units > 2: 2"},
		"no figure at all":         {book: orders, request: "what is the total?", replies: replies{measured("sum", "", "")}, asks: "Which figure is that about?"},
		"a line that is not there": {book: forecast, request: "how many staff in FY2026?", replies: replies{measured("count", "", "")}, asks: "has nothing on “staff”"},
	}.play(t, "figure")
}
