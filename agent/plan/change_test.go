package plan_test

import "testing"

func TestValuesAreChangedInPlace(t *testing.T) {
	scenarios{
		"a rise that the model got wrong": {request: "Raise East fines by 10%", replies: replies{changed("Fine", "[Fine]*0.1", "")}, cells: cells{"G2:G4": "2.75|0|4.4"}},
		"a cut":                           {request: "take 50% off all pages", replies: replies{changed("Pages", "[Pages]-50", "")}, cells: cells{"F2:F3": "200|150"}},
		"a replacement":                   {request: "replace West with Docks", replies: replies{changed("Branch", "'docks'", "[Branch]='West'")}, cells: cells{"B2:B3": "East|Docks"}},
		"stray spaces":                    {book: untidy, request: "get rid of the extra spaces in Branch", replies: replies{changed("Branch", "SUBSTITUTE([Branch],'a','')", "")}, says: "TRIM(Branch), in 1 row"},
		"blanks stay":                     {book: untidy, request: "add 5 to the pages of West", replies: replies{changed("Pages", "[Pages]+5", "[Branch]='West'")}, cells: cells{"C4:C7": "705|200||105"}},
		"a text like a formula":           {request: "replace North with =1+1", replies: replies{changed("Branch", "'=1+1'", "[Branch]='North'")}, cells: cells{"B5:B6": "=1+1|West"}},
		"a constant":                      {book: forecast, request: "set the tax rate to 30%", replies: replies{changed("Tax rate", "30", "")}, cells: cells{"B1": "30%", "B7": "120"}},
		"a formula stays one":             {book: forecast, request: "raise FY2027 income by 10%", replies: replies{changed("Income", "[Income]*1.1", "")}, cells: cells{"D4": "=(C4*1.1)*1.1"}},
		"it would compound":               {book: forecast, request: "raise income by 10%", replies: replies{changed("Income", "[Income]*1.1", "")}, asks: "would compound"},
		"a lost condition":                {request: "set the big fines to 3", replies: replies{changed("Fine", "3", ""), changed("Fine", "3", "")}, asks: "It gives all 5 rows the same Fine."},
	}.play(t, "change_values")
}

func TestAWhatIfWritesNothing(t *testing.T) {
	scenario{book: forecast, action: "what_if", request: "What would tax be in FY2025 if the tax rate were 50%?", replies: replies{changed("Tax rate", "0.5", "")},
		says: "goes from 100 to 200. Nothing is written.", cells: cells{"B1": "25%"}}.play(t)
}

func TestWhatTheRequestSpellsOutIsTyped(t *testing.T) {
	scenarios{
		"a text":          {request: "Write Checked by Bo in J1", replies: replies{`{"text":"checked by bo"}`}, cells: cells{"J1": "Checked by Bo"}},
		"a percentage":    {request: "set J1 to 7%", replies: replies{`{"text":"7%"}`}, cells: cells{"J1": "7%"}},
		"a formula":       {request: "put =F2*2 in J1", replies: replies{`{"text":"x"}`}, cells: cells{"J1": "=F2*2"}},
		"an invented one": {request: "Write something in J1", replies: replies{`{"text":"Hello"}`, `{"text":"Hello"}`}, asks: "Put it in quotes."},
	}.play(t, "type_in_cell")
}
