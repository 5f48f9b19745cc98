package functions

import (
	"errors"
	"math"

	"gonum.org/v1/gonum/mat"

	"cellroom/engine/sheet"
)

func init() {
	register("Maths", []entry{
		{"MDETERM(matrix:array)", "The determinant of a matrix.", determinant},
		{"MINVERSE(matrix:array) spills", "The inverse of a matrix.", matrixInverse},
		{"MMULT(left:array, right:array) spills", "The product of two matrices.", matrixProduct},
		{"MUNIT(size) spills", "The identity matrix.", identity},
	})
}

// allNumbers returns every item of a grid, and fails the call unless all are numbers.
func (c Call) allNumbers(g *Grid) []float64 {
	var numbers []float64
	for _, v := range g.values() {
		if c.fail(v.Code()); v.Kind() == sheet.KindNumber {
			numbers = append(numbers, v.Number())
		}
	}
	if len(numbers) != g.Size() {
		c.fail(sheet.ErrValue)
	}
	return numbers
}

// matrix returns an argument, or else fails the call and returns nil. Each item will take so many multiplications.
func (c Call) matrix(i, work int) *mat.Dense {
	g := c.grid(i)
	numbers := c.allNumbers(g)
	if c.failed() || !c.Spend(g.Size()*work/32) {
		return nil
	}
	return mat.NewDense(g.rows, g.cols, numbers)
}

func (c Call) squareMatrix() *mat.Dense {
	if g := c.grid(0); g.rows != g.cols {
		c.fail(sheet.ErrValue)
	}
	return c.matrix(0, c.grid(0).rows)
}

func (c Call) fromMatrix(m mat.Matrix) Value {
	rows, cols := m.Dims()
	return c.tabulate(rows, cols, func(row, col int) sheet.Value { return finite(m.At(row, col)) })
}

func determinant(c Call) Value {
	m := c.squareMatrix()
	if m == nil {
		return errValue
	}
	// Multiplying the pivots keeps whole numbers whole, which mat.Det's sum of logarithms does not.
	var factors mat.LU
	var upper mat.TriDense
	factors.Factorize(m)
	factors.UTo(&upper)
	_, result := factors.LogDet()
	for i := range c.grid(0).rows {
		result *= math.Abs(upper.At(i, i))
	}
	return number(result)
}

func matrixInverse(c Call) Value {
	var result mat.Dense
	m := c.squareMatrix()
	if m == nil {
		return errValue
	}
	if condition, ok := errors.AsType[mat.Condition](result.Inverse(m)); ok && math.IsInf(float64(condition), 0) {
		return errNum
	}
	return c.fromMatrix(&result)
}

func matrixProduct(c Call) Value {
	rows, cols := c.grid(0).rows, c.grid(1).cols
	left, right := c.matrix(0, cols), c.matrix(1, 0)
	switch {
	case left == nil || right == nil || c.grid(0).cols != c.grid(1).rows:
		return errValue
	case !c.affords(rows, cols):
		return errNum
	}
	var result mat.Dense
	result.Mul(left, right)
	return c.fromMatrix(&result)
}

func identity(c Call) Value {
	if c.int(0) < 1 {
		return errValue
	}
	return c.tabulate(c.int(0), c.int(0), func(row, col int) sheet.Value { return sheet.Number(sheet.Bool(row == col).Number()) })
}
