package functions

import "math"

func init() {
	const french = "(cost, purchased, first_period_end, salvage, period, rate, [basis=0]) toolpak"
	register("Finance", []entry{
		{"AMORDEGRC" + french, "Declining depreciation for a period, by French rules.", frenchDeclining},
		{"AMORLINC" + french, "Straight-line depreciation for a period, by French rules.", frenchLinear},
		{"DB(cost, salvage, life, period, [months=12])", "Depreciation for a period, at a fixed declining rate.", fixedDeclining},
		{"DDB(cost, salvage, life, period, [factor=2])", "Depreciation for a period, at a multiple of the straight-line rate.", doubleDeclining},
		{"SLN(cost, salvage, life)", "Straight-line depreciation for a period.", func(c Call) Value { return quotient(c.number(0)-c.number(1), c.number(2)) }},
		{"SYD(cost, salvage, life, period)", "Depreciation for a period, by the sum of the years' digits.", sumOfYears},
		{"VDB(cost, salvage, life, start, end, [factor=2], [no_switch:bool=FALSE])", "Declining depreciation between two times, turning to straight-line.", variableDeclining},
	})
}

func sumOfYears(c Call) Value {
	life, period := c.number(2), c.number(3)
	if c.number(1) < 0 || period <= 0 || period > life {
		return errNum
	}
	return number((c.number(0) - c.number(1)) * (life - period + 1) * 2 / (life * (life + 1)))
}

func fixedDeclining(c Call) Value {
	cost, salvage, life, period, months := c.number(0), c.number(1), c.number(2), c.number(3), math.Trunc(c.number(4))
	if cost < 0 || salvage < 0 || life <= 0 || period <= 0 || months < 1 || months > 12 || period > life+min(12-months, 1) {
		return errNum
	}
	if cost == 0 {
		return integer(0)
	}
	rate := roundTo(1-math.Pow(salvage/cost, 1/life), 3, math.Round)
	first := cost * rate * months / 12
	if period < 2 {
		return number(first)
	}
	amount := (cost - first) * math.Pow(1-rate, math.Trunc(period)-2) * rate
	if math.Trunc(period) > life {
		amount *= (12 - months) / 12
	}
	return number(amount)
}

func doubleDeclining(c Call) Value {
	cost, salvage, life, period := c.number(0), c.number(1), c.number(2), c.number(3)
	if cost < 0 || salvage < 0 || period <= 0 || period > life || c.number(4) <= 0 {
		return errNum
	}
	rate := min(c.number(4)/life, 1)
	left := cost * math.Pow(1-rate, max(period-1, 0))
	return number(max(min(left*rate, left-salvage), 0))
}

func variableDeclining(c Call) Value {
	left, salvage, life, start, end := c.number(0), c.number(1), c.number(2), c.number(3), c.number(4)
	if left < 0 || life <= 0 || start < 0 || end < start || end > life || c.number(5) < 0 {
		return errNum
	}
	total := 0.0
	for period := 0.0; period < end && c.Spend(1); period++ {
		amount := min(left*c.number(5)/life, left-salvage)
		if !c.bool(6) {
			amount = max(amount, (left-salvage)/(life-period))
		}
		total += amount * max(min(end, period+1)-max(start, period), 0)
		left -= amount
	}
	return number(total)
}

// firstFrenchPeriod returns the part of a year for which the first period counts.
func (c Call) firstFrenchPeriod() float64 {
	basis := c.basis(6)
	c.require(c.number(0) > 0 && c.serial(1) <= c.serial(2) && 0 <= c.number(3) && c.number(3) <= c.number(0))
	c.require(c.number(4) >= 0 && c.number(5) > 0 && basis != basisActual360)
	return c.yearFraction(c.serial(1), c.serial(2), basis)
}

func frenchLinear(c Call) Value {
	yearly, depreciable, period := c.number(0)*c.number(5), c.number(0)-c.number(3), math.Trunc(c.number(4))
	first := yearly * c.firstFrenchPeriod()
	if period == 0 {
		return number(min(first, depreciable))
	}
	return number(max(min(yearly, depreciable-first-yearly*(period-1)), 0))
}

func frenchDeclining(c Call) Value {
	life, factor := 1/c.number(5), 2.5
	switch {
	case life < 3 || (life > 4 && life < 5):
		return errNum
	case life <= 4:
		factor = 1.5
	case life <= 6:
		factor = 2
	}
	left, rate := c.number(0), c.number(5)*factor
	amount := math.Round(left * rate * c.firstFrenchPeriod())
	for period := 1; period <= c.int(4) && c.Spend(1); period++ {
		switch left -= amount; {
		case left < c.number(3) || float64(period) >= math.Ceil(life):
			return integer(0)
		case float64(period) == math.Ceil(life)-1: // the last two periods share what is left
			amount = left
		case float64(period) == math.Ceil(life)-2:
			amount = left / 2
		default:
			amount = left * rate
		}
	}
	return number(math.Round(amount))
}
