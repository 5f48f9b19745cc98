package plan_test

import "testing"

func TestATermOfBusinessHasItsUsualMeaning(t *testing.T) {
	const (
		stated  = "Book,Sales,Cost\nDune,200,150\nEmma,100,40\n"
		perUnit = "Book,Quantity,Price,Unit cost\nDune,10,20,15\nEmma,5,20,8\n"
	)
	wrong := replies{named("New", "[Cost]/[Sales]")}
	scenarios{
		"margin":           {book: stated, request: "add a margin column", replies: wrong, cells: cells{"D2:D3": "25.0%|60.0%"}},
		"markup":           {book: stated, request: "add a markup column", replies: wrong, cells: cells{"D2:D3": "33.3%|150.0%"}},
		"profit":           {book: stated, request: "add a profit column", replies: wrong, cells: cells{"D2:D3": "50|60"}},
		"revenue of units": {book: perUnit, request: "add a revenue column", replies: replies{named("New", "[Price]")}, cells: cells{"E2:E3": "200|100"}},
		"profit of units":  {book: perUnit, request: "add a profit column", replies: replies{named("New", "[Price]-[Unit cost]")}, cells: cells{"E2:E3": "50|60"}},
		"an age": {book: "Name,Born,Pay\nAnn,1980-05-01,10\nBo,1990-06-01,20\n", request: "add a column with their age", replies: replies{named("Age", "YEAR([Born])-YEAR(TODAY())")},
			says: "the whole years since Born", cells: cells{"D2": `=DATEDIF(B2,TODAY(),"Y")`}},
		"as it is spelt out": {book: stated, request: "add a margin column: cost divided by sales", replies: wrong, cells: cells{"D2": "=C2/B2"}},
	}.play(t, "add_column")
}
