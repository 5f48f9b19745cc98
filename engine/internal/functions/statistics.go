package functions

import (
	"math"
	"slices"

	"cellroom/engine/sheet"
)

func init() {
	register("Statistics", []entry{
		{"AVERAGE({number:range})", "The mean of numbers.", tallying(tally.average)},
		{"COUNT({value:range})", "Counts numbers.", tallying(tally.numbers)},
		{"COUNTA({value:range})", "Counts values that are not blank.", tallying(tally.nonBlank)},
		{"LARGE(array:range, k)", "The k-th largest number.", nth(true)},
		{"MAX({number:range})", "The largest number.", tallying(tally.maximum)},
		{"MEDIAN({number:range})", "The middle number.", ofNumbers(median)},
		{"MIN({number:range})", "The smallest number.", tallying(tally.minimum)},
		{"MODE.SNGL({number:array})", "The most frequent number.", ofNumbers(mode)},
		{"PERCENTILE.EXC(array:range, fraction)", "The percentile, with 0 and 1 beyond the data.", percentileBy(exclusive)},
		{"PERCENTILE.INC(array:range, fraction)", "The percentile, with 0 and 1 at the ends of the data.", percentileBy(inclusive)},
		{"QUARTILE.EXC(array:range, quarter)", "A quartile, by PERCENTILE.EXC.", quartileBy(exclusive)},
		{"QUARTILE.INC(array:range, quarter)", "A quartile, by PERCENTILE.INC.", quartileBy(inclusive)},
		{"RANK.AVG(number, reference:range, [rising:bool=FALSE])", "A number's place among others; ties share their mean place.", ranking(0.5)},
		{"RANK.EQ(number, reference:range, [rising:bool=FALSE])", "A number's place among others; ties share the best place.", ranking(0)},
		{"SMALL(array:range, k)", "The k-th smallest number.", nth(false)},
		{"STDEV.P({number:range})", "The standard deviation of a population.", ofNumbers(deviation(0))},
		{"STDEV.S({number:range})", "The standard deviation estimated from a sample.", ofNumbers(deviation(1))},
		{"VAR.P({number:range})", "The variance of a population.", ofNumbers(variance(0))},
		{"VAR.S({number:range})", "The variance estimated from a sample.", ofNumbers(variance(1))},
	})
	registerOlderNames(map[string]string{
		"MODE": "MODE.SNGL", "PERCENTILE": "PERCENTILE.INC", "QUARTILE": "QUARTILE.INC", "RANK": "RANK.EQ",
		"STDEV": "STDEV.S", "STDEVP": "STDEV.P", "VAR": "VAR.S", "VARP": "VAR.P",
	})
}

func mean(numbers []float64) float64 { return sum(numbers) / float64(len(numbers)) }

// squaredDeviations returns the sum of the squares of the distances from the mean.
func squaredDeviations(numbers []float64) (total float64) {
	middle := mean(numbers)
	for _, n := range numbers {
		total += (n - middle) * (n - middle)
	}
	return total
}

// variance takes the degrees of freedom that are lost: 1 for a sample, 0 for a population.
func variance(lost int) func([]float64) Value {
	return func(numbers []float64) Value {
		return quotient(squaredDeviations(numbers), float64(max(len(numbers)-lost, 0)))
	}
}

func deviation(lost int) func([]float64) Value {
	return func(numbers []float64) Value {
		v := variance(lost)(numbers)
		if v.Code() != 0 {
			return v
		}
		return number(math.Sqrt(v.scalar.Number()))
	}
}

func median(numbers []float64) Value {
	slices.Sort(numbers)
	return interpolate(numbers, inclusive(0.5, len(numbers)))
}

// modes returns the most frequent numbers in the order that they first appear, or none if no number repeats.
func modes(numbers []float64) (found []float64) {
	counts, most := map[float64]int{}, 0
	for _, n := range numbers {
		counts[n]++
		most = max(most, counts[n])
	}
	for _, n := range numbers {
		if most > 1 && counts[n] == most {
			found, counts[n] = append(found, n), 0
		}
	}
	return found
}

func mode(numbers []float64) Value {
	if found := modes(numbers); found != nil {
		return number(found[0])
	}
	return errNA
}

func nth(fromTop bool) func(Call) Value {
	return func(c Call) Value {
		numbers, k := c.sorted(c.arg(0)), c.number(1)
		if k < 1 || k > float64(len(numbers)) {
			return errNum
		}
		if fromTop {
			k = float64(len(numbers)) + 1 - k
		}
		return number(numbers[int(tidy(k))-1])
	}
}

// inclusive and exclusive return where a percentile lies among sorted numbers, counting from 0.
func inclusive(fraction float64, count int) float64 {
	if fraction < 0 || fraction > 1 {
		return -1
	}
	return fraction * float64(count-1)
}

func exclusive(fraction float64, count int) float64 { return tidy(fraction*float64(count+1)) - 1 }

func interpolate(sorted []float64, place float64) Value {
	if place < 0 || place > float64(len(sorted)-1) {
		return errNum
	}
	below, above := sorted[int(place)], sorted[int(math.Ceil(place))]
	return number(below + (place-math.Floor(place))*(above-below))
}

func percentileBy(place func(float64, int) float64) func(Call) Value {
	return func(c Call) Value {
		numbers := c.sorted(c.arg(0))
		return interpolate(numbers, place(c.number(1), len(numbers)))
	}
}

func quartileBy(place func(float64, int) float64) func(Call) Value {
	return func(c Call) Value {
		numbers := c.sorted(c.arg(0))
		return interpolate(numbers, place(math.Floor(c.number(1))/4, len(numbers)))
	}
}

// ranking takes how much each tie adds to a place.
func ranking(perTie float64) func(Call) Value {
	return func(c Call) Value {
		if c.arg(1).Grid() == nil {
			c.fail(c.arg(1).Code())
			c.fail(sheet.ErrValue)
		}
		numbers := c.sorted(c.arg(1))
		below, found := slices.BinarySearch(numbers, c.number(0))
		if !found {
			return errNA
		}
		upTo, _ := slices.BinarySearch(numbers, math.Nextafter(c.number(0), math.Inf(1)))
		ahead := len(numbers) - upTo
		if c.bool(2) {
			ahead = below
		}
		return number(float64(ahead+1) + perTie*float64(upTo-below-1))
	}
}
