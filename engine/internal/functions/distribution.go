package functions

import (
	"math"

	"gonum.org/v1/gonum/mathext"
)

func init() {
	const family = "Distributions"
	register(family, []entry{
		{"BETA.DIST(x, alpha, beta, cumulative:bool, [lower=0], [upper=1])", "The beta distribution.", func(c Call) Value { return betaDistribution(c, c.bool(3), 4) }},
		{"BETA.INV(probability, alpha, beta, [lower=0], [upper=1])", "The inverse of the beta distribution.", betaInverse},
		{"BETADIST(x, alpha, beta, [lower=0], [upper=1])", "The cumulative beta distribution.", func(c Call) Value { return betaDistribution(c, true, 3) }},
		{"CHISQ.DIST(x, freedom, cumulative:bool)", "The chi-squared distribution.", distributed(chiSquared, 2)},
		{"CHISQ.DIST.RT(x, freedom)", "The right tail of the chi-squared distribution.", rightTail(chiSquared, 1)},
		{"CHISQ.INV(probability, freedom)", "The inverse of CHISQ.DIST.", inverted(chiSquared)},
		{"CHISQ.INV.RT(probability, freedom)", "The inverse of CHISQ.DIST.RT.", invertedTail(chiSquared, 1)},
		{"EXPON.DIST(x, rate, cumulative:bool)", "The exponential distribution.", distributed(exponential, 2)},
		{"F.DIST(x, freedom1, freedom2, cumulative:bool)", "The F distribution.", distributed(snedecor, 3)},
		{"F.DIST.RT(x, freedom1, freedom2)", "The right tail of the F distribution.", rightTail(snedecor, 1)},
		{"F.INV(probability, freedom1, freedom2)", "The inverse of F.DIST.", inverted(snedecor)},
		{"F.INV.RT(probability, freedom1, freedom2)", "The inverse of F.DIST.RT.", invertedTail(snedecor, 1)},
		{"GAMMA(x)", "The gamma function.", unary(math.Gamma)},
		{"GAMMA.DIST(x, shape, scale, cumulative:bool)", "The gamma distribution.", distributed(gammaOf, 3)},
		{"GAMMA.INV(probability, shape, scale)", "The inverse of GAMMA.DIST.", inverted(gammaOf)},
		{"GAMMALN.PRECISE(x)", "The natural logarithm of the gamma function.", unary(logGamma)},
		{"GAUSS(z)", "The standard normal probability between 0 and z.", unary(func(z float64) float64 { return math.Erf(z/math.Sqrt2) / 2 })},
		{"LOGNORM.DIST(x, mean, deviation, cumulative:bool)", "The log-normal distribution.", distributed(logNormal, 3)},
		{"LOGNORM.INV(probability, mean, deviation)", "The inverse of LOGNORM.DIST.", inverted(logNormal)},
		{"LOGNORMDIST(x, mean, deviation)", "The cumulative log-normal distribution.", distributed(logNormal, 3)},
		{"NORM.DIST(x, mean, deviation, cumulative:bool)", "The normal distribution.", distributed(normalOf, 3)},
		{"NORM.INV(probability, mean, deviation)", "The inverse of NORM.DIST.", inverted(normalOf)},
		{"NORM.S.DIST(z, cumulative:bool)", "The standard normal distribution.", distributed(standardNormal, 1)},
		{"NORM.S.INV(probability)", "The inverse of NORM.S.DIST.", inverted(standardNormal)},
		{"NORMSDIST(z)", "The cumulative standard normal distribution.", distributed(standardNormal, 1)},
		{"PHI(z)", "The density of the standard normal distribution.", unary(normal(0, 1).density)},
		{"T.DIST(x, freedom, cumulative:bool)", "Student's t distribution.", distributed(studentOf, 2)},
		{"T.DIST.2T(x, freedom)", "Both tails of the t distribution.", rightTail(studentOf, 2)},
		{"T.DIST.RT(x, freedom)", "The right tail of the t distribution.", rightTail(studentOf, 1)},
		{"T.INV(probability, freedom)", "The inverse of T.DIST.", inverted(studentOf)},
		{"T.INV.2T(probability, freedom)", "The inverse of T.DIST.2T.", invertedTail(studentOf, 2)},
		{"TDIST(x, freedom, tails)", "One or both tails of the t distribution.", studentTails},
		{"WEIBULL.DIST(x, shape, scale, cumulative:bool)", "The Weibull distribution.", distributed(weibull, 3)},
	})
	registerOlderNames(map[string]string{
		"BETAINV": "BETA.INV", "CHIDIST": "CHISQ.DIST.RT", "CHIINV": "CHISQ.INV.RT", "EXPONDIST": "EXPON.DIST",
		"FDIST": "F.DIST.RT", "FINV": "F.INV.RT", "GAMMADIST": "GAMMA.DIST", "GAMMAINV": "GAMMA.INV",
		"GAMMALN": "GAMMALN.PRECISE", "LOGINV": "LOGNORM.INV", "NORMDIST": "NORM.DIST", "NORMINV": "NORM.INV",
		"NORMSINV": "NORM.S.INV", "TINV": "T.INV.2T", "WEIBULL": "WEIBULL.DIST",
	})
}

// distribution is a continuous one. Each tail has functions of its own, as 1 minus the other would lose a small one.
type distribution struct {
	valid                  bool
	least                  float64 // x may not be below this
	density, below, above  func(x float64) float64
	quantile, quantileFrom func(p float64) float64 // the inverses of below and above
}

// distributed makes a function that gives the density, or the probability below x if an argument is true or absent.
func distributed(of func(Call) distribution, cumulativeAt int) func(Call) Value {
	return func(c Call) Value {
		switch d, x := of(c), c.number(0); {
		case !d.valid || x < d.least:
			return errNum
		case cumulativeAt >= len(c.args) || c.bool(cumulativeAt):
			return number(d.below(x))
		default:
			return number(d.density(x))
		}
	}
}

func rightTail(of func(Call) distribution, tails float64) func(Call) Value {
	return func(c Call) Value {
		d, x := of(c), c.number(0)
		if !d.valid || x < d.least || (tails == 2 && x < 0) {
			return errNum
		}
		return number(tails * d.above(x))
	}
}

func inverted(of func(Call) distribution) func(Call) Value {
	return func(c Call) Value {
		d, p := of(c), c.number(0)
		if !d.valid || p < 0 || p >= 1 || (p == 0 && d.least != 0) {
			return errNum
		}
		return number(d.quantile(p))
	}
}

func invertedTail(of func(Call) distribution, tails float64) func(Call) Value {
	return func(c Call) Value {
		d, p := of(c), c.number(0)
		if !d.valid || p <= 0 || p > 1 {
			return errNum
		}
		return number(d.quantileFrom(p / tails))
	}
}

func logGamma(x float64) float64 {
	if x <= 0 {
		return math.NaN()
	}
	result, _ := math.Lgamma(x)
	return result
}

// logPower is the logarithm of base to a power, in which 0 to the 0 is 1.
func logPower(base, exponent float64) float64 {
	if exponent == 0 {
		return 0
	}
	return exponent * math.Log(base)
}

// maxFreedom is Excel's limit on degrees of freedom. Shapes keep to it too, which keeps the series short.
const maxFreedom = 1e10

func isShape(n float64) bool { return 0 < n && n <= maxFreedom }

func normal(mean, deviation float64) distribution {
	return distribution{
		valid: deviation > 0, least: math.Inf(-1),
		density: func(x float64) float64 {
			z := (x - mean) / deviation
			return math.Exp(-z*z/2) / (deviation * math.Sqrt2 * math.SqrtPi)
		},
		below:    func(x float64) float64 { return math.Erfc((mean-x)/deviation/math.Sqrt2) / 2 },
		quantile: func(p float64) float64 { return mean + deviation*mathext.NormalQuantile(p) },
	}
}

func normalOf(c Call) distribution { return normal(c.number(1), c.number(2)) }

func standardNormal(Call) distribution { return normal(0, 1) }

func logNormal(c Call) distribution {
	n := normalOf(c)
	return distribution{
		valid: n.valid, least: smallestNumber,
		density:  func(x float64) float64 { return n.density(math.Log(x)) / x },
		below:    func(x float64) float64 { return n.below(math.Log(x)) },
		quantile: func(p float64) float64 { return math.Exp(n.quantile(p)) },
	}
}

func gamma(shape, scale float64) distribution {
	return distribution{
		valid: isShape(shape) && scale > 0,
		density: func(x float64) float64 {
			return math.Exp(logPower(x/scale, shape-1)-x/scale-logGamma(shape)) / scale
		},
		below:        func(x float64) float64 { return mathext.GammaIncReg(shape, x/scale) },
		above:        func(x float64) float64 { return mathext.GammaIncRegComp(shape, x/scale) },
		quantile:     func(p float64) float64 { return scale * mathext.GammaIncRegInv(shape, p) },
		quantileFrom: func(p float64) float64 { return scale * mathext.GammaIncRegCompInv(shape, p) },
	}
}

func gammaOf(c Call) distribution { return gamma(c.number(1), c.number(2)) }

func chiSquared(c Call) distribution { return gamma(math.Trunc(c.number(1))/2, 2) }

func exponential(c Call) distribution {
	rate := c.number(1)
	return distribution{
		valid:   rate > 0,
		density: func(x float64) float64 { return rate * math.Exp(-rate*x) },
		below:   func(x float64) float64 { return -math.Expm1(-rate * x) },
	}
}

func weibull(c Call) distribution {
	shape, scale := c.number(1), c.number(2)
	return distribution{
		valid: shape > 0 && scale > 0,
		density: func(x float64) float64 {
			if x == 0 {
				return 0
			}
			return shape / scale * math.Exp(logPower(x/scale, shape-1)-math.Pow(x/scale, shape))
		},
		below: func(x float64) float64 { return -math.Expm1(-math.Pow(x/scale, shape)) },
	}
}

func betaDensity(a, b, x float64) float64 {
	return math.Exp(logPower(x, a-1) + logPower(1-x, b-1) - mathext.Lbeta(a, b))
}

func betaDistribution(c Call, cumulative bool, boundsAt int) Value {
	a, b, width := c.number(1), c.number(2), c.number(boundsAt+1)-c.number(boundsAt)
	switch x := (c.number(0) - c.number(boundsAt)) / width; {
	case !isShape(a) || !isShape(b) || width <= 0 || !(x >= 0 && x <= 1):
		return errNum
	case cumulative:
		return number(mathext.RegIncBeta(a, b, x))
	default:
		return number(betaDensity(a, b, x) / width)
	}
}

func betaInverse(c Call) Value {
	p, a, b, width := c.number(0), c.number(1), c.number(2), c.number(4)-c.number(3)
	if !isShape(a) || !isShape(b) || width <= 0 || p <= 0 || p >= 1 {
		return errNum
	}
	return number(c.number(3) + width*mathext.InvRegIncBeta(a, b, p))
}

// fisher is the F distribution.
func fisher(first, second float64) distribution {
	a, b := first/2, second/2
	return distribution{
		valid: isShape(first) && isShape(second),
		density: func(x float64) float64 {
			return math.Exp(logPower(a*x/b, a-1)-(a+b)*math.Log1p(a*x/b)-mathext.Lbeta(a, b)) * a / b
		},
		below:        func(x float64) float64 { return mathext.RegIncBeta(a, b, 1/(1+b/(a*x))) },
		above:        func(x float64) float64 { return mathext.RegIncBeta(b, a, 1/(1+a*x/b)) },
		quantile:     func(p float64) float64 { return b / a / (1/mathext.InvRegIncBeta(a, b, p) - 1) },
		quantileFrom: func(p float64) float64 { return b / a * (1/mathext.InvRegIncBeta(b, a, p) - 1) },
	}
}

func snedecor(c Call) distribution { return fisher(math.Trunc(c.number(1)), math.Trunc(c.number(2))) }

// student is the t distribution, whose square is an F.
func student(freedom float64) distribution {
	square := fisher(1, freedom)
	above := func(x float64) float64 {
		switch {
		case math.Abs(x) < 1:
			return 0.5 - math.Copysign(square.below(x*x)/2, x)
		case x < 0:
			return 1 - square.above(x*x)/2
		}
		return square.above(x*x) / 2
	}
	from := func(p float64) float64 {
		tails := 2 * min(p, 1-p)
		if tails > 0.5 {
			return math.Copysign(math.Sqrt(square.quantile(1-tails)), 0.5-p)
		}
		return math.Copysign(math.Sqrt(square.quantileFrom(tails)), 0.5-p)
	}
	return distribution{
		valid: square.valid, least: math.Inf(-1), above: above, quantileFrom: from,
		density: func(x float64) float64 {
			return math.Exp(-(freedom+1)/2*math.Log1p(x*x/freedom)-mathext.Lbeta(0.5, freedom/2)) / math.Sqrt(freedom)
		},
		below:    func(x float64) float64 { return above(-x) },
		quantile: func(p float64) float64 { return -from(p) },
	}
}

func studentOf(c Call) distribution { return student(math.Trunc(c.number(1))) }

func studentTails(c Call) Value {
	if c.number(0) < 0 || c.int(2) < 1 || c.int(2) > 2 {
		return errNum
	}
	return rightTail(studentOf, float64(c.int(2)))(c)
}
