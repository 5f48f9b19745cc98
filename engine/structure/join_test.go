package structure

import "testing"

// joins gives each join as "Orders.Item → Products.Name".
func joins(found Book) []string {
	name := func(table, col int) string {
		return found.Tables[table].Name + "." + found.Tables[table].Columns[col].Name
	}
	return each(found.Joins, func(j Join) string { return name(j.From, j.FromKey) + " → " + name(j.To, j.ToKey) })
}

func TestAColumnJoinsTheKeyThatHoldsItsValues(t *testing.T) {
	expect(t, joins, []scenario{
		{"whatever the headings and the case, and with a few missing", `
			# Orders
			Item | Qty
			tea  | 1
			JAM  | 1
			Tea  | 2
			Fig  | 2
			# Products
			Name | Price
			Tea  | 1
			Jam  | 2
			Oil  | 3`,
			[]string{"Orders.Item → Products.Name"}},
		{"each way, if both are unique", `
			# Staff
			Name | Grade
			Ann  | A
			Bob  | A
			# Pay
			Name | Salary
			Bob  | 10
			Ann  | 20`,
			[]string{"Staff.Name → Pay.Name", "Pay.Name → Staff.Name"}},
		{"small numbers, if the heading names the table", `
			# Orders
			ID | Customer | Qty
			1  | 2        | 1
			2  | 2        | 3
			3  | 1        | 2
			# Customers
			ID | Name
			1  | Ann
			2  | Bob
			3  | Cy`,
			[]string{"Orders.Customer → Customers.ID"}},
		{"long numbers, whatever the heading", `
			# Hours
			Who | Time
			501 | 1
			502 | 2
			503 | 2
			501 | 3
			# Staff
			Badge | Name
			501   | Ann
			502   | Bob
			503   | Cy`,
			[]string{"Hours.Who → Staff.Badge"}},
	})
}

func TestChanceMatchesAreNoJoins(t *testing.T) {
	expect(t, joins, []scenario{
		{"a key must be unique", `
			# Orders
			Item | Qty
			Tea  | 1
			Jam  | 1
			Tea  | 1
			# Prices
			Item | Price
			Tea  | 1
			Jam  | 2
			Tea  | 3`,
			nil},
		{"most values must be found", `
			# Orders
			Item | Qty
			Tea  | 1
			Fig  | 1
			Oil  | 1
			# Prices
			Item | Price
			Tea  | 1
			Jam  | 2
			Rye  | 2`,
			nil},
		{"each list numbers its own rows", `
			# Fruit
			S.No. | Name
			1     | Fig
			2     | Pear
			3     | Plum
			# Drinks
			S.No. | Name
			1     | Tea
			2     | Milk
			3     | Cola`,
			nil},
		{"round amounts fall on round keys", `
			# Claims
			Who | Paid
			Ann | 100
			Bob | 200
			Cy  | 300
			Di  | 100
			# Ledger
			Account | Name
			100     | Cash
			200     | Stock
			300     | Debt`,
			nil},
	})
}
