package functions

import (
	"math"
	"sort"

	"gonum.org/v1/gonum/mathext"
)

func init() {
	register("Distributions", []entry{
		{"BINOM.DIST(successes, trials, probability, cumulative:bool)", "The binomial distribution.", binomialDistribution},
		{"BINOM.DIST.RANGE(trials, probability, least, [most])", "The binomial probability of a range of successes.", binomialRange},
		{"BINOM.INV(trials, probability, alpha)", "The fewest successes whose cumulative probability reaches alpha.", binomialInverse},
		{"HYPGEOM.DIST(successes, sample, all_successes, population, cumulative:bool)", "The hypergeometric distribution.", hypergeometric},
		{"HYPGEOMDIST(successes, sample, all_successes, population)", "The hypergeometric probability.", hypergeometric},
		{"NEGBINOM.DIST(failures, successes, probability, cumulative:bool)", "The negative binomial distribution.", negativeBinomial},
		{"NEGBINOMDIST(failures, successes, probability)", "The negative binomial probability.", negativeBinomial},
		{"POISSON.DIST(events, mean, cumulative:bool)", "The Poisson distribution.", poisson},
	})
	registerOlderNames(map[string]string{"BINOMDIST": "BINOM.DIST", "CRITBINOM": "BINOM.INV", "POISSON": "POISSON.DIST"})
}

// count reads a number of things, and fails the call if it is negative or vast.
func (c Call) count(i int) float64 {
	if c.number(i) < 0 || c.number(i) > maxFreedom {
		c.require(false)
		return 0
	}
	return math.Trunc(c.number(i))
}

func logCombinations(n, k float64) float64 { return logGamma(n+1) - logGamma(k+1) - logGamma(n-k+1) }

type binomial struct{ trials, chance float64 }

func (b binomial) allows(successes float64) bool {
	return successes <= b.trials && 0 <= b.chance && b.chance <= 1
}

func (b binomial) exactly(k float64) float64 {
	return math.Exp(logCombinations(b.trials, k) + logPower(b.chance, k) + logPower(1-b.chance, b.trials-k))
}

func (b binomial) upTo(k float64) float64 {
	switch {
	case k < 0:
		return 0
	case k >= b.trials:
		return 1
	}
	return mathext.RegIncBeta(b.trials-k, k+1, 1-b.chance)
}

func binomialDistribution(c Call) Value {
	switch k, b := c.count(0), (binomial{c.count(1), c.number(2)}); {
	case !b.allows(k):
		return errNum
	case c.bool(3):
		return number(b.upTo(k))
	default:
		return number(b.exactly(k))
	}
}

func binomialRange(c Call) Value {
	b, least, most := binomial{c.count(0), c.number(1)}, c.count(2), c.count(2)
	if c.given(3) {
		most = c.count(3)
	}
	switch {
	case !b.allows(most) || most < least:
		return errNum
	case least == most:
		return number(b.exactly(least))
	case least > b.trials*b.chance: // count the failures, so that a small tail is not lost
		b.chance, least, most = 1-b.chance, b.trials-most, b.trials-least
	}
	return number(b.upTo(most) - b.upTo(least-1))
}

func binomialInverse(c Call) Value {
	b, alpha := binomial{c.count(0), c.number(1)}, c.number(2)
	if b.chance <= 0 || b.chance >= 1 || alpha <= 0 || alpha >= 1 {
		return errNum
	}
	return integer(sort.Search(int(b.trials), func(k int) bool { return b.upTo(float64(k)) >= alpha*(1-1e-14) }))
}

func hypergeometric(c Call) Value {
	k, sample, marked, population := c.count(0), c.count(1), c.count(2), c.count(3)
	if sample > population || marked > population {
		return errNum
	}
	first, total := max(sample+marked-population, 0), 0.0
	if !c.bool(4) {
		first = max(first, k)
	}
	for i := first; i <= min(k, sample, marked) && c.Spend(CallCost); i++ {
		total += math.Exp(logCombinations(marked, i) + logCombinations(population-marked, sample-i) - logCombinations(population, sample))
	}
	return number(min(total, 1))
}

func negativeBinomial(c Call) Value {
	switch failures, successes, p := c.count(0), c.count(1), c.number(2); {
	case successes < 1 || p <= 0 || p >= 1:
		return errNum
	case c.bool(3):
		return number(mathext.RegIncBeta(successes, failures+1, p))
	default:
		return number(p * binomial{failures + successes - 1, p}.exactly(successes-1))
	}
}

func poisson(c Call) Value {
	switch events, mean := c.count(0), c.number(1); {
	case mean < 0:
		return errNum
	case c.bool(2):
		return number(gamma(events+1, 1).above(mean))
	default:
		return number(gamma(events+1, 1).density(mean))
	}
}
