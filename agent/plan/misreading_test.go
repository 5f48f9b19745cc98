package plan_test

import "testing"

const timesheet = `Date,Person,Hours,Billable,Notes
2025-11-03,Ann Lee,7.5,Yes,call
2025-12-01,Bo Park,2,No,call
2026-01-05,Ann Lee,4,No,travel
2026-02-02,Bo Park,8.5,Yes,
2026-03-02,Ann Lee,1,Yes,call
`

const monthly = `Line,Jan,Feb,Mar
Income,100,=B2*(1+$B$6),=C2*(1+$B$6)
Rent,30,30,30
Surplus,=B2-B3,=C2-C3,=D2-D3
,,,
Monthly growth,10%,,
`

func TestNoRowsGoThatTheRequestWouldKeep(t *testing.T) {
	east := replies{rowsWhere("[Branch]='East'")}
	scenarios{
		"keep the rest":   {request: "remove East, keep everything else", replies: east, says: "“East”: 2 of 5"},
		"remove the rest": {request: "keep East and delete the rest", replies: east, says: "but those where Branch is “East”: 3 of 5"},
		"both":            {request: "delete East but keep West", replies: east, asks: "Say either"},
		"cells, not rows": {book: timesheet, request: "remove the notes for January", replies: replies{rowsWhere("")}, asks: "deletes whole rows, and the request speaks of Notes"},
		"two sets":        {request: "delete the East rows and any with over 250 pages", replies: replies{rowsWhere("[Branch]='East' AND [Pages]>250")}, asks: "meet both conditions"},
		"a search":        {action: "duplicates", request: "Please find duplicates by branch", says: "repeat an earlier one in Branch: 2."},
		"a denial":        {action: "duplicates", request: "Don't delete anything, just tell me the duplicates by branch", says: "repeat an earlier one in Branch: 2."},
	}.play(t, "delete_rows")
}

func TestAFigureTakesInJustTheRowsThatAreMeant(t *testing.T) {
	hours, count := replies{measured("sum", "[Hours]", "")}, measured("count", "", "")
	all := scenarios{
		"hours are added up":  {request: "how many hours did Bo Park work?", replies: replies{count}, says: ": 10.50"},
		"two months left out": {request: "total hours excluding January and February", replies: hours, says: ": 10.50"},
		"over the new year":   {request: "total hours between December and February 2026", replies: hours, says: ": 14.50"},
		"by a day":            {request: "total hours by 31 December 2025", replies: hours, says: ": 9.50"},
		"a lost condition":    {request: "how many are out of date?", replies: replies{count, count}, asks: "counts them all"},
		"a share of the rows": {request: "what percentage are for Bo Park?", replies: hours, says: "40.00%"},
		"weeks, not rows":     {request: "average weekly hours", replies: replies{measured("average", "[Hours]", "")}, asks: "not the totals of each week"},
		"a guessed value":     {request: "total hours on the road", replies: replies{measured("sum", "[Hours]", "[Notes]='travel'"), hasData(true)}, asks: "does not name “travel”"},
	}
	for name, s := range all {
		s.book = timesheet
		all[name] = s
	}
	all.play(t, "figure")
}

func TestAChangeTouchesJustTheCellsThatAreMeant(t *testing.T) {
	fee := named("Fee", "[Hours]*9")
	scenarios{
		"from a period on":  {book: monthly, request: "set rent to 35 from February", replies: replies{changed("Rent", "35", "[Month]>='Feb'")}, cells: cells{"B3:D3": "30|35|35"}},
		"an address":        {book: monthly, request: "increase C3 by 5", replies: replies{changed("Rent", "[Rent]+5", "")}, cells: cells{"B3:D3": "30|35|30"}},
		"down to a share":   {request: "cut East fines to 80%", replies: replies{changed("Fine", "80", "")}, cells: cells{"G2:G4": "2|0|3.2"}},
		"a later date":      {request: "push Lent back by 14 days", replies: replies{changed("Lent", "[Lent]-14", "")}, cells: cells{"D2": "2026-01-19"}},
		"a value's name":    {request: "rename branch West to Docks", replies: replies{changed("Branch", "'Docks'", "[Branch]='West'")}, cells: cells{"B1:B3": "Branch|East|Docks"}},
		"one period's look": {book: monthly, action: "format", request: "bold the surplus for March", says: "data!D4 in bold"},
		"years of months":   {book: monthly, action: "extend", request: "extend it by a quarter", says: "by 3 periods, to Jun"},
		"a setting":         {book: "Setting,Value\nDay rate,400\nMileage,0.45\n", request: "change the day rate to 450", replies: replies{changed("Day rate", "IF(1,450,450)", "")}, cells: cells{"A2:B2": "Day rate|450"}},
		"an assumption under a model": {book: monthly, action: "what_if", request: "What would surplus be in February if monthly growth were 20%?",
			replies: replies{changed("Monthly growth", "0.2", "")}, says: "goes from 80 to 90"},
		"a lost condition": {book: timesheet, action: "add_column", request: "add a fee column of hours times 9, but only for billable rows", replies: replies{fee, fee}, asks: "the formula has none"},
	}.play(t, "change_values")
}
