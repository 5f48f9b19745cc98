package functions

import (
	"math"
	"slices"

	"cellroom/engine/sheet"
)

func init() {
	const cumulative = "(rate, periods, present, first, last, at_start) toolpak"
	register("Finance", []entry{
		{"CUMIPMT" + cumulative, "The interest paid on a loan over some periods.", paidOver(false)},
		{"CUMPRINC" + cumulative, "The principal paid on a loan over some periods.", paidOver(true)},
		{"DOLLARDE(price, fraction) toolpak", "A price in fractions, such as 1.02 for 1 2/16, as a decimal.", fractionalPrice(1)},
		{"DOLLARFR(price, fraction) toolpak", "A decimal price in fractions.", fractionalPrice(-1)},
		{"EFFECT(nominal_rate, periods) toolpak", "The effective yearly rate.", compounded(func(rate, n float64) float64 { return math.Pow(1+rate/n, n) - 1 })},
		{"FVSCHEDULE(principal, rates:array) toolpak", "The future value after a series of rates.", scheduledValue},
		{"ISPMT(rate, period, periods, present)", "The interest in one period of a loan with equal repayments of principal.", evenPrincipalInterest},
		{"MIRR(values:array, finance_rate, reinvest_rate)", "The rate of return when borrowing and reinvesting have rates of their own.", modifiedRate},
		{"NOMINAL(effective_rate, periods) toolpak", "The nominal yearly rate.", compounded(func(rate, n float64) float64 { return n * (math.Pow(1+rate, 1/n) - 1) })},
		{"PDURATION(rate, present, future)", "The periods that an investment takes to reach a value.", periodsToReach},
		{"RRI(periods, present, future)", "The rate at which an investment reaches a value.", rateToReach},
		{"XIRR(values:array, dates:array, [guess=0.1]) toolpak", "The yearly rate at which dated cash flows are worth nothing.", datedRate},
		{"XNPV(rate, values:array, dates:array) toolpak", "The present value of dated cash flows.", datedValue},
	})
}

func paidOver(principal bool) func(Call) Value {
	return func(c Call) Value {
		a, present := annuity{c.number(0), c.number(1), c.bool(5)}, c.number(2)
		first, last := math.Ceil(c.number(3)), math.Trunc(c.number(4))
		if a.rate <= 0 || present <= 0 || c.number(3) < 1 || c.number(3) > c.number(4) || c.number(4) > a.periods ||
			(c.number(5) != 0 && c.number(5) != 1) {
			return errNum
		}
		// What is owed after a payment is the present value of those that are left.
		payment := a.payment(present, 0)
		owed := func(paid float64) float64 {
			if paid == 0 {
				return present
			}
			rest := annuity{rate: a.rate, periods: a.periods - paid}
			return -payment * rest.accrual() / rest.growth()
		}
		repaid := owed(last) - owed(first-1)
		if principal {
			return number(repaid)
		}
		return number((last-first+1)*payment - repaid)
	}
}

// fractionalPrice converts to decimals in direction 1, and back in direction -1.
func fractionalPrice(direction float64) func(Call) Value {
	return func(c Call) Value {
		fraction := math.Trunc(c.number(1))
		switch {
		case c.number(1) < 0:
			return errNum
		case fraction == 0:
			return errDiv0
		}
		whole, part := math.Modf(c.number(0))
		return number(whole + part*math.Pow(math.Pow(10, math.Ceil(log10(fraction)))/fraction, direction))
	}
}

func compounded(convert func(rate, periods float64) float64) func(Call) Value {
	return func(c Call) Value {
		if c.number(0) <= 0 || c.number(1) < 1 {
			return errNum
		}
		return number(convert(c.number(0), math.Trunc(c.number(1))))
	}
}

func scheduledValue(c Call) Value {
	total := c.number(0)
	for _, rate := range c.strictNumbers(c.arg(1)) {
		total *= 1 + rate
	}
	return number(total)
}

func evenPrincipalInterest(c Call) Value {
	return quotient(c.number(3)*c.number(0)*(c.number(1)-c.number(2)), c.number(2))
}

func modifiedRate(c Call) Value {
	flows := c.numbers(c.arg(0))
	costs, gains := make([]float64, len(flows)), make([]float64, len(flows))
	for i, flow := range flows {
		costs[i], gains[i] = max(-flow, 0), max(flow, 0)
	}
	if sum(costs) == 0 || sum(gains) == 0 || c.number(1) == -1 || c.number(2) == -1 {
		return errDiv0
	}
	return number(math.Pow(discounted(c.number(2), gains)/discounted(c.number(1), costs), 1/float64(len(flows)-1))*(1+c.number(2)) - 1)
}

func periodsToReach(c Call) Value {
	if min(c.number(0), c.number(1), c.number(2)) <= 0 {
		return errNum
	}
	return number(math.Log(c.number(2)/c.number(1)) / math.Log1p(c.number(0)))
}

func rateToReach(c Call) Value {
	switch {
	case c.number(0) <= 0:
		return errNum
	case c.number(1) == c.number(2):
		return integer(0)
	}
	return number(math.Pow(c.number(2)/c.number(1), 1/c.number(0)) - 1)
}

// datedFlows returns the cash flows in two arguments, and their present value as a function of the yearly rate.
func (c Call) datedFlows(first int) ([]float64, func(rate float64) float64) {
	values, dates := c.grid(first), c.grid(first+1)
	var flows, years []float64
	if values.Size() != dates.Size() {
		c.fail(sheet.ErrNum)
	}
	start := math.Trunc(c.asNumber(dates.item(0)))
	for i, v := range values.values() {
		if c.failed() {
			break
		}
		day := math.Trunc(c.asNumber(dates.item(i)))
		if c.day(truncate(day)).Code() != 0 || day < start {
			c.fail(sheet.ErrNum)
		}
		flows, years = append(flows, c.asNumber(v)), append(years, (day-start)/365)
	}
	return flows, func(rate float64) (total float64) {
		for i, flow := range flows {
			total += flow / math.Pow(1+rate, years[i])
		}
		return total
	}
}

func datedValue(c Call) Value {
	_, worth := c.datedFlows(1)
	if c.number(0) <= -1 {
		return errNum
	}
	return number(worth(c.number(0)))
}

func datedRate(c Call) Value {
	flows, worth := c.datedFlows(0)
	if !changesSign(flows) || c.number(2) <= -1 {
		return errNum
	}
	return solveRate(c.number(2), worth)
}

func changesSign(flows []float64) bool {
	return len(flows) > 0 && slices.Min(flows) < 0 && slices.Max(flows) > 0
}
