package functions

import (
	"math"
	"slices"
	"sort"

	"cellroom/engine/sheet"
)

func init() {
	register("Statistics", []entry{
		{"AVEDEV({number:range})", "The mean distance from the mean.", ofNumbers(meanDeviation)},
		{"AVERAGEA({value:range})", "AVERAGE, with text as 0 and TRUE as 1.", ofValues(func(ns []float64) Value { return quotient(sum(ns), float64(len(ns))) })},
		{"DEVSQ({number:range})", "The sum of the squared distances from the mean.", ofSome(squaredDeviations)},
		{"FISHER(x)", "The Fisher transformation.", unary(math.Atanh)},
		{"FISHERINV(y)", "The inverse of FISHER.", unary(math.Tanh)},
		{"FREQUENCY(data:array, bins:array) spills", "How many numbers fall in each bin.", frequency},
		{"GEOMEAN({number:range})", "The geometric mean.", ofSome(meanThrough(math.Log, math.Exp))},
		{"HARMEAN({number:range})", "The harmonic mean.", ofSome(meanThrough(inverse, inverse))},
		{"KURT({number:range})", "The excess kurtosis of a sample.", ofNumbers(kurtosis)},
		{"MAXA({value:range})", "MAX, with text as 0 and TRUE as 1.", ofValues(extreme(slices.Max[[]float64]))},
		{"MINA({value:range})", "MIN, with text as 0 and TRUE as 1.", ofValues(extreme(slices.Min[[]float64]))},
		{"MODE.MULT({number:array}) spills", "All of the most frequent numbers.", everyMode},
		{"PERCENTRANK.EXC(array:range, x, [digits=3])", "The inverse of PERCENTILE.EXC.", percentRank(1)},
		{"PERCENTRANK.INC(array:range, x, [digits=3])", "The inverse of PERCENTILE.INC.", percentRank(0)},
		{"PERMUT(number, chosen)", "The number of ways to choose some items in order.", binary(permutations)},
		{"PERMUTATIONA(number, chosen)", "The number of ways to choose items in order, with repeats.", binary(permutationsWithRepeats)},
		{"PROB(values:array, probabilities:array, lower, [upper])", "The probability of a value between two limits.", probability},
		{"SKEW({number:range})", "The skewness of a sample.", ofNumbers(skewness(1))},
		{"SKEW.P({number:range})", "The skewness of a population.", ofNumbers(skewness(0))},
		{"STANDARDIZE(x, mean, deviation)", "How many standard deviations a number is from the mean.", standardize},
		{"STDEVA({value:range})", "STDEV.S, with text as 0 and TRUE as 1.", ofValues(deviation(1))},
		{"STDEVPA({value:range})", "STDEV.P, with text as 0 and TRUE as 1.", ofValues(deviation(0))},
		{"TRIMMEAN(array:range, fraction)", "The mean without a fraction of the most extreme numbers.", trimmedMean},
		{"VARA({value:range})", "VAR.S, with text as 0 and TRUE as 1.", ofValues(variance(1))},
		{"VARPA({value:range})", "VAR.P, with text as 0 and TRUE as 1.", ofValues(variance(0))},
	})
	registerOlderNames(map[string]string{"PERCENTRANK": "PERCENTRANK.INC"})
}

func ofValues(f func([]float64) Value) func(Call) Value {
	return func(c Call) Value { return f(c.numbersA(c.args...)) }
}

// ofSome is ofNumbers for a function that needs at least one.
func ofSome(f func([]float64) float64) func(Call) Value {
	return ofNumbers(func(numbers []float64) Value {
		if len(numbers) == 0 {
			return errNum
		}
		return number(f(numbers))
	})
}

func extreme(pick func([]float64) float64) func([]float64) Value {
	return func(numbers []float64) Value {
		if len(numbers) == 0 {
			return integer(0)
		}
		return number(pick(numbers))
	}
}

func meanDeviation(numbers []float64) Value {
	middle, total := mean(numbers), 0.0
	for _, n := range numbers {
		total += math.Abs(n - middle)
	}
	return number(total / float64(len(numbers)))
}

func inverse(n float64) float64 { return 1 / n }

// meanThrough makes a mean of positive numbers that is taken on another scale.
func meanThrough(there, back func(float64) float64) func([]float64) float64 {
	return func(numbers []float64) float64 {
		for i, n := range numbers {
			if numbers[i] = there(n); n <= 0 {
				return math.NaN()
			}
		}
		return back(mean(numbers))
	}
}

// standardMoment adds a power of each number's distance from the mean, in standard deviations.
// It returns false if there are fewer numbers than the power, or they are all the same.
func standardMoment(numbers []float64, exponent, lost int) (total float64, ok bool) {
	middle, spread := mean(numbers), math.Sqrt(squaredDeviations(numbers)/float64(len(numbers)-lost))
	for _, n := range numbers {
		total += math.Pow((n-middle)/spread, float64(exponent))
	}
	return total, len(numbers) >= exponent && spread > 0
}

func skewness(lost int) func([]float64) Value {
	return func(numbers []float64) Value {
		total, ok := standardMoment(numbers, 3, lost)
		if !ok {
			return errDiv0
		}
		n, l := float64(len(numbers)), float64(lost)
		return number(total * n / ((n - l) * (n - 2*l)))
	}
}

func kurtosis(numbers []float64) Value {
	total, ok := standardMoment(numbers, 4, 1)
	if !ok {
		return errDiv0
	}
	n := float64(len(numbers))
	return number((total*n*(n+1)/(n-1) - 3*(n-1)*(n-1)) / ((n - 2) * (n - 3)))
}

func frequency(c Call) Value {
	data, bins := c.sorted(c.arg(0)), c.numbers(c.arg(1))
	if len(bins) == 0 {
		bins = []float64{0}
	}
	upTo := func(limit float64) int { return sort.Search(len(data), func(i int) bool { return data[i] > limit }) }
	limits, seen := slices.Sorted(slices.Values(bins)), map[float64]bool{}
	bins = append(bins, math.Inf(1))
	return c.tabulate(len(bins), 1, func(i, _ int) sheet.Value {
		count := upTo(bins[i])
		if lower, _ := slices.BinarySearch(limits, bins[i]); seen[bins[i]] {
			count = 0
		} else if lower > 0 {
			count -= upTo(limits[lower-1])
		}
		seen[bins[i]] = true
		return sheet.Number(float64(count))
	})
}

func everyMode(c Call) Value {
	found := modes(c.numbers(c.args...))
	if len(found) == 0 {
		return errNA
	}
	return c.tabulate(len(found), 1, func(i, _ int) sheet.Value { return sheet.Number(found[i]) })
}

// percentRank takes how many places lie beyond each end of the data.
func percentRank(margin float64) func(Call) Value {
	return func(c Call) Value {
		numbers, x := c.sorted(c.arg(0)), c.number(1)
		i, found := slices.BinarySearch(numbers, x)
		place := float64(i)
		switch {
		case c.int(2) < 1:
			return errNum
		case !found && (i == 0 || i == len(numbers)):
			return errNA
		case len(numbers) == 1:
			return integer(1)
		case !found:
			place -= (numbers[i] - x) / (numbers[i] - numbers[i-1])
		}
		return number(roundTo((place+margin)/(float64(len(numbers)-1)+2*margin), c.int(2), math.Trunc))
	}
}

func permutations(n, k float64) float64 {
	if n < 0 || k < 0 || math.Trunc(n) < math.Trunc(k) {
		return math.NaN()
	}
	result := 1.0
	for i := 0.0; i < math.Trunc(k) && !math.IsInf(result, 0); i++ {
		result *= math.Trunc(n) - i
	}
	return result
}

func permutationsWithRepeats(n, k float64) float64 {
	if n < 0 || k < 0 {
		return math.NaN()
	}
	return math.Pow(math.Trunc(n), math.Trunc(k))
}

func probability(c Call) Value {
	values, chances := c.pairs(c.grid(0), c.grid(1))
	lower, upper, total := c.number(2), c.number(2), 0.0
	if c.given(3) {
		upper = c.number(3)
	}
	if len(values) == 0 {
		return errDiv0
	}
	if math.Abs(sum(chances)-1) > 1e-7 {
		return errNum
	}
	for i, v := range values {
		if lower <= v && v <= upper {
			total += chances[i]
		}
	}
	return number(total)
}

func standardize(c Call) Value {
	if c.number(2) <= 0 {
		return errNum
	}
	return number((c.number(0) - c.number(1)) / c.number(2))
}

func trimmedMean(c Call) Value {
	numbers := c.sorted(c.arg(0))
	if c.number(1) < 0 || c.number(1) >= 1 {
		return errNum
	}
	cut := int(tidy(float64(len(numbers)) * c.number(1) / 2))
	return number(mean(numbers[cut : len(numbers)-cut]))
}
