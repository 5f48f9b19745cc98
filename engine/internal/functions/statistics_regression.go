package functions

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"cellroom/engine/sheet"
)

func init() {
	const fitted = "(ys:array, [xs:array], [intercept:bool=TRUE], [statistics:bool=FALSE]) spills"
	const projected = "(ys:array, [xs:array], [new_xs:array], [intercept:bool=TRUE]) spills"
	register("Statistics", []entry{
		{"CORREL(ys:array, xs:array)", "The correlation coefficient.", ofPairs(correlation)},
		{"COVARIANCE.P(ys:array, xs:array)", "The covariance of a population.", ofPairs(covariance(0))},
		{"COVARIANCE.S(ys:array, xs:array)", "The covariance estimated from a sample.", ofPairs(covariance(1))},
		{"FORECAST.LINEAR(x, ys:array, xs:array)", "A point on the line that fits best.", forecast},
		{"GROWTH" + projected, "Points on the exponential curve that fits best.", projecting(true)},
		{"INTERCEPT(ys:array, xs:array)", "Where the line that fits best meets the y axis.", ofPairs(func(m moments) Value { return m.lineAt(0) })},
		{"LINEST" + fitted, "The coefficients of a least-squares fit, and its statistics.", estimating(false)},
		{"LOGEST" + fitted, "LINEST for an exponential curve.", estimating(true)},
		{"RSQ(ys:array, xs:array)", "The square of the correlation coefficient.", ofPairs(func(m moments) Value { return quotient(m.xy*m.xy, m.xx*m.yy) })},
		{"SLOPE(ys:array, xs:array)", "The slope of the line that fits best.", ofPairs(func(m moments) Value { return quotient(m.xy, m.xx) })},
		{"STEYX(ys:array, xs:array)", "The standard error of the line that fits best.", ofPairs(standardError)},
		{"TREND" + projected, "Points on the least-squares fit.", projecting(false)},
	})
	registerOlderNames(map[string]string{"COVAR": "COVARIANCE.P", "FORECAST": "FORECAST.LINEAR", "PEARSON": "CORREL"})
}

// moments are the sums of squares and products of pairs, about their means.
type moments struct{ count, meanX, meanY, xx, yy, xy float64 }

func momentsOf(ys, xs []float64) moments {
	m := moments{float64(len(xs)), mean(xs), mean(ys), squaredDeviations(xs), squaredDeviations(ys), 0}
	for i := range xs {
		m.xy += (xs[i] - m.meanX) * (ys[i] - m.meanY)
	}
	return m
}

func ofPairs(f func(moments) Value) func(Call) Value {
	return func(c Call) Value { return f(momentsOf(c.pairs(c.grid(0), c.grid(1)))) }
}

func correlation(m moments) Value { return quotient(m.xy, math.Sqrt(m.xx*m.yy)) }

func covariance(lost float64) func(moments) Value {
	return func(m moments) Value { return quotient(m.xy, max(m.count-lost, 0)) }
}

func (m moments) lineAt(x float64) Value {
	if m.xx == 0 {
		return errDiv0
	}
	return number(m.meanY + m.xy/m.xx*(x-m.meanX))
}

func forecast(c Call) Value { return momentsOf(c.pairs(c.grid(1), c.grid(2))).lineAt(c.number(0)) }

func standardError(m moments) Value {
	if m.xx == 0 || m.count < 3 {
		return errDiv0
	}
	return number(math.Sqrt(max(m.yy-m.xy*m.xy/m.xx, 0) / (m.count - 2)))
}

// fit is a least-squares fit. A variable that the earlier ones already explain is left out, with a slope of 0.
type fit struct {
	slopes, slopeErrors       []float64 // the errors are in units of the residual standard error
	intercept, interceptError float64
	total, residual           float64 // sums of squares
	used, freedom             int
}

// leastSquares changes its arguments. Each of the variables has a number for each y.
func leastSquares(ys []float64, variables [][]float64, hasIntercept bool) fit {
	centre := func(numbers []float64) (middle float64) {
		if hasIntercept {
			middle = mean(numbers)
			floats.AddConst(-middle, numbers)
		}
		return middle
	}
	f := fit{slopes: make([]float64, len(variables)), slopeErrors: make([]float64, len(variables)), intercept: centre(ys)}
	f.total, f.residual, f.freedom = floats.Dot(ys, ys), floats.Dot(ys, ys), len(ys)
	if hasIntercept {
		f.freedom, f.interceptError = f.freedom-1, 1/math.Sqrt(float64(len(ys)))
	}
	// Modified Gram-Schmidt, which unlike gonum's QR can pass over a column.
	var kept []int
	var means, projections []float64
	r := mat.NewTriDense(len(variables), mat.Upper, nil)
	for i, xs := range variables {
		size, middle, n := floats.Norm(xs, 2), centre(xs), len(kept)
		for j, earlier := range kept {
			r.SetTri(j, n, floats.Dot(variables[earlier], xs))
			floats.AddScaled(xs, -r.At(j, n), variables[earlier])
		}
		if rest := floats.Norm(xs, 2); rest > 1e-13*size && n < f.freedom {
			r.SetTri(n, n, rest)
			floats.Scale(1/rest, xs)
			kept, means, projections = append(kept, i), append(means, middle), append(projections, floats.Dot(xs, ys))
			floats.AddScaled(ys, -projections[n], xs)
		}
	}
	if f.used = len(kept); f.used == 0 {
		return f
	}
	var inverse mat.TriDense
	_ = inverse.InverseTri(r.SliceTri(0, f.used)) // a poor condition is not a failure, and no pivot is 0
	for j, i := range kept {
		row := mat.Row(nil, j, &inverse)
		f.slopes[i], f.slopeErrors[i] = floats.Dot(row, projections), floats.Norm(row, 2)
		f.intercept -= f.slopes[i] * means[j]
		f.interceptError = math.Hypot(f.interceptError, floats.Dot(mat.Col(nil, j, &inverse), means))
	}
	f.residual, f.freedom = floats.Dot(ys, ys), f.freedom-f.used
	return f
}

// maxVariables is Excel's limit for a regression.
const maxVariables = 64

// variablesOf splits xs into variables: one if it has the shape of ys, and otherwise its columns or its rows.
func (c Call) variablesOf(xs, ys *Grid) [][]float64 {
	a := axis{c, ys.cols == 1}
	count, length := a.size(xs)
	if xs.sameShape(ys) {
		return [][]float64{c.allNumbers(xs)}
	}
	if !ys.isVector() || length != ys.Size() || count > maxVariables {
		c.fail(sheet.ErrRef)
		return nil
	}
	variables := make([][]float64, count)
	for i := range variables {
		variables[i] = c.allNumbers(a.line(xs, i))
	}
	return variables
}

// regress fits the first argument to the second, and returns that as well: 1, 2, 3… if it is left out.
func (c Call) regress(logarithmic, hasIntercept bool) (fit, *Grid) {
	known, xs := c.grid(0), c.grid(1)
	ys := c.allNumbers(known)
	if !c.given(1) && !c.failed() {
		xs = c.tabulate(known.rows, known.cols, func(row, col int) sheet.Value { return sheet.Number(float64(row*known.cols + col + 1)) }).asGrid()
	}
	variables := c.variablesOf(xs, known)
	for i := 0; i < len(ys) && logarithmic; i++ {
		if ys[i] <= 0 {
			c.fail(sheet.ErrNum)
		}
		ys[i] = math.Log(ys[i])
	}
	if c.failed() {
		return fit{}, xs
	}
	return leastSquares(ys, variables, hasIntercept), xs
}

func unlogged(n float64, logarithmic bool) sheet.Value {
	if logarithmic {
		n = math.Exp(n)
	}
	return finite(n)
}

func estimating(logarithmic bool) func(Call) Value {
	return func(c Call) Value {
		f, _ := c.regress(logarithmic, c.bool(2))
		slices.Reverse(f.slopes)
		slices.Reverse(f.slopeErrors)
		coefficients, errors := slices.Concat(f.slopes, []float64{f.intercept}), slices.Concat(f.slopeErrors, []float64{f.interceptError})
		explained, spread := f.total-f.residual, 0.0
		if f.freedom > 0 {
			spread = math.Sqrt(f.residual / float64(f.freedom))
		}
		summary := [3][2]float64{
			{explained / f.total, spread},
			{explained / float64(f.used) / (spread * spread), float64(f.freedom)},
			{explained, f.residual},
		}
		if f.total == 0 {
			summary[0][0] = 1
		}
		return c.tabulate(1+4*c.int(3), len(coefficients), func(row, col int) sheet.Value {
			switch {
			case row == 0:
				return unlogged(coefficients[col], logarithmic)
			case row == 1 && (c.bool(2) || col < len(f.slopes)):
				return finite(errors[col] * spread)
			case row > 1 && col < 2:
				return finite(summary[row-2][col])
			}
			return errNA.scalar
		})
	}
}

func projecting(logarithmic bool) func(Call) Value {
	return func(c Call) Value {
		f, xs := c.regress(logarithmic, c.bool(3))
		if c.given(2) {
			xs = c.grid(2)
		}
		points, a := c.allNumbers(xs), axis{c, c.grid(0).cols != 1}
		switch count, breadth := a.size(xs); {
		case c.failed():
			return errValue
		case len(f.slopes) == 1:
			return c.tabulate(xs.rows, xs.cols, func(row, col int) sheet.Value {
				return unlogged(f.intercept+f.slopes[0]*points[row*xs.cols+col], logarithmic)
			})
		case breadth != len(f.slopes):
			return errRef
		default:
			return a.build(count, 1, func(i, _ int) sheet.Value {
				return unlogged(f.intercept+floats.Dot(f.slopes, c.allNumbers(a.line(xs, i))), logarithmic)
			})
		}
	}
}
