package functions

import (
	"math"

	"cellroom/engine/sheet"
)

func init() {
	register("Statistics", []entry{
		{"CHISQ.TEST(observed:array, expected:array)", "The p-value of a chi-squared test.", chiSquaredTest},
		{"CONFIDENCE.NORM(alpha, deviation, size)", "Half the width of a confidence interval, by the normal distribution.", confidence(false)},
		{"CONFIDENCE.T(alpha, deviation, size)", "Half the width of a confidence interval, by the t distribution.", confidence(true)},
		{"F.TEST(first:array, second:array)", "The two-tailed p-value that two variances are equal.", varianceTest},
		{"T.TEST(first:array, second:array, tails, kind)", "The p-value of a t test: paired (1), with equal variances (2) or not (3).", studentTest},
		{"Z.TEST(sample:range, mean, [deviation])", "The one-tailed p-value of a z test.", normalTest},
	})
	registerOlderNames(map[string]string{
		"CHITEST": "CHISQ.TEST", "CONFIDENCE": "CONFIDENCE.NORM", "FTEST": "F.TEST", "TTEST": "T.TEST", "ZTEST": "Z.TEST",
	})
}

type sample struct{ size, mean, variance float64 }

// sampleOf fails the call if there are too few numbers for a variance.
func (c Call) sampleOf(numbers []float64) sample {
	if len(numbers) < 2 {
		c.fail(sheet.ErrDiv0)
	}
	size := float64(len(numbers))
	return sample{size, mean(numbers), squaredDeviations(numbers) / (size - 1)}
}

// tail returns the probability above a test's statistic, or #DIV/0! if that could not be worked out.
func (d distribution) tail(statistic float64) Value {
	if !d.valid || math.IsNaN(statistic) || math.IsInf(statistic, 0) {
		return errDiv0
	}
	return number(d.above(statistic))
}

func chiSquaredTest(c Call) Value {
	g := c.grid(0)
	observed, expected := c.pairs(g, c.grid(1))
	freedom, statistic := (g.rows-1)*(g.cols-1), 0.0
	if g.isVector() {
		freedom = g.Size() - 1
	}
	for i, e := range expected {
		statistic += (observed[i] - e) * (observed[i] - e) / e
	}
	switch {
	case freedom < 1:
		return errNA
	case len(expected) == 0:
		return errDiv0
	case statistic < 0:
		return errNum
	}
	return gamma(float64(freedom)/2, 2).tail(statistic)
}

func confidence(byStudent bool) func(Call) Value {
	return func(c Call) Value {
		alpha, size, d := c.number(0), math.Trunc(c.number(2)), normal(0, 1)
		if byStudent {
			d = student(size - 1)
		}
		switch {
		case alpha <= 0 || alpha >= 1 || c.number(1) <= 0 || size < 1 || size > maxFreedom:
			return errNum
		case !d.valid:
			return errDiv0
		}
		return number(-d.quantile(alpha/2) * c.number(1) / math.Sqrt(size))
	}
}

func varianceTest(c Call) Value {
	a, b := c.sampleOf(c.numbers(c.arg(0))), c.sampleOf(c.numbers(c.arg(1)))
	d, ratio := fisher(a.size-1, b.size-1), a.variance/b.variance
	if d.tail(ratio).Code() != 0 || ratio == 0 {
		return errDiv0
	}
	return number(2 * min(d.above(ratio), d.below(ratio)))
}

func studentTest(c Call) Value {
	const paired, equalVariances, unequalVariances = 1, 2, 3
	tails, kind := c.int(2), c.int(3)
	if tails < 1 || tails > 2 || kind < paired || kind > unequalVariances {
		return errNum
	}
	var gap, variance, freedom float64
	if kind == paired {
		differences, second := c.pairs(c.grid(0), c.grid(1))
		for i := range differences {
			differences[i] -= second[i]
		}
		d := c.sampleOf(differences)
		gap, variance, freedom = d.mean, d.variance/d.size, d.size-1
	} else {
		a, b := c.sampleOf(c.numbers(c.arg(0))), c.sampleOf(c.numbers(c.arg(1)))
		x, y := a.variance/a.size, b.variance/b.size
		gap, variance, freedom = a.mean-b.mean, x+y, (x+y)*(x+y)/(x*x/(a.size-1)+y*y/(b.size-1))
		if kind == equalVariances {
			freedom = a.size + b.size - 2
			variance = ((a.size-1)*a.variance + (b.size-1)*b.variance) / freedom * (1/a.size + 1/b.size)
		}
	}
	p := student(freedom).tail(math.Abs(gap) / math.Sqrt(variance))
	if p.Code() != 0 {
		return p
	}
	return number(float64(tails) * p.scalar.Number())
}

func normalTest(c Call) Value {
	numbers, deviation := c.numbers(c.arg(0)), c.number(2)
	switch {
	case len(numbers) == 0:
		return errNA
	case c.given(2) && deviation <= 0:
		return errNum
	case !c.given(2):
		if deviation = math.Sqrt(c.sampleOf(numbers).variance); deviation == 0 {
			return errDiv0
		}
	}
	return number(normal(mean(numbers), deviation/math.Sqrt(float64(len(numbers)))).below(c.number(1)))
}
