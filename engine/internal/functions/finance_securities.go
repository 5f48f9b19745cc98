package functions

import (
	"math"

	"cellroom/engine/sheet"
)

func init() {
	const term, basis = "(settlement, maturity, ", ", [basis=0]) toolpak"
	register("Finance", []entry{
		{"ACCRINTM(issue, settlement, rate, par" + basis, "The interest accrued on a security that pays at maturity.", overTerm(func(rate, par, years float64) float64 { return par * rate * years })},
		{"DISC" + term + "price, redemption" + basis, "The discount rate of a security.", overTerm(func(price, redemption, years float64) float64 { return (1 - price/redemption) / years })},
		{"INTRATE" + term + "investment, redemption" + basis, "The interest rate of a fully invested security.", overTerm(simpleYield)},
		{"PRICEDISC" + term + "discount, redemption" + basis, "The price of a discounted security.", overTerm(func(discount, redemption, years float64) float64 { return redemption * (1 - discount*years) })},
		{"PRICEMAT" + term + "issue, rate, yield" + basis, "The price of a security that pays interest at maturity.", priceAtMaturity},
		{"RECEIVED" + term + "investment, discount" + basis, "What a fully invested security pays at maturity.", overTerm(received)},
		{"TBILLEQ" + term + "discount) toolpak", "The bond-equivalent yield of a Treasury bill.", treasuryBill(bondEquivalent)},
		{"TBILLPRICE" + term + "discount) toolpak", "The price of a Treasury bill, per 100.", treasuryBill(billPrice)},
		{"TBILLYIELD" + term + "price) toolpak", "The yield of a Treasury bill.", treasuryBill(func(price, days float64) float64 { return simpleYield(price, 100, days/360) })},
		{"YIELDDISC" + term + "price, redemption" + basis, "The yield of a discounted security.", overTerm(simpleYield)},
		{"YIELDMAT" + term + "issue, rate, price" + basis, "The yield of a security that pays interest at maturity.", yieldAtMaturity},
	})
}

// basis reads a day-count basis.
func (c Call) basis(i int) int {
	if c.number(i) < basisUS30 || c.int(i) > basisEuropean30 {
		c.fail(sheet.ErrNum)
	}
	return c.int(i)
}

// overTerm makes a function of two dates, two positive numbers and a basis.
func overTerm(f func(a, b, years float64) float64) func(Call) Value {
	return func(c Call) Value {
		c.require(c.serial(0) < c.serial(1) && c.number(2) > 0 && c.number(3) > 0)
		return number(f(c.number(2), c.number(3), c.yearFraction(c.serial(0), c.serial(1), c.basis(4))))
	}
}

func simpleYield(price, redemption, years float64) float64 {
	return (redemption - price) / price / years
}

func positive(n float64) float64 {
	if n <= 0 {
		return math.NaN()
	}
	return n
}

func received(investment, discount, years float64) float64 {
	return investment / positive(1-discount*years)
}

// atMaturity returns, per 100, what is paid at maturity and what has accrued by settlement, and the years between.
func (c Call) atMaturity() (paid, accrued, years float64) {
	settlement, maturity, issue, basis := c.serial(0), c.serial(1), c.serial(2), c.basis(5)
	c.require(issue < settlement && settlement < maturity && c.number(3) >= 0 && c.number(4) >= 0)
	year := c.yearLength(issue, settlement, basis)
	whole, past := float64(c.daysByBasis(issue, maturity, basis))/year, float64(c.daysByBasis(issue, settlement, basis))/year
	return 100 + 100*c.number(3)*whole, 100 * c.number(3) * past, whole - past
}

func priceAtMaturity(c Call) Value {
	paid, accrued, years := c.atMaturity()
	return number(paid/(1+years*c.number(4)) - accrued)
}

func yieldAtMaturity(c Call) Value {
	paid, accrued, years := c.atMaturity()
	return number(simpleYield(positive(c.number(4))+accrued, paid, years))
}

func treasuryBill(f func(quote, days float64) float64) func(Call) Value {
	return func(c Call) Value {
		c.require(c.serial(0) < c.serial(1) && c.serial(1) <= c.serialOf(c.date(0).addMonths(12)) && c.number(2) > 0)
		return number(f(c.number(2), float64(c.serial(1)-c.serial(0))))
	}
}

func billPrice(discount, days float64) float64 { return positive(100 * (1 - discount*days/360)) }

// bondEquivalent allows for the coupon that a bond would have paid, if the bill runs past half a year.
func bondEquivalent(discount, days float64) float64 {
	price, years := billPrice(discount, days), days/max(365, days)
	if days <= 182 {
		return simpleYield(price, 100, years)
	}
	return (math.Sqrt(years*years-(2*years-1)*(1-100/price)) - years) / (years - 0.5)
}
