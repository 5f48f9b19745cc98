package functions

import "cellroom/engine/sheet"

func init() {
	register("Logic", []entry{
		// These two bind variables, so the compiler deals with them itself.
		{"LAMBDA({[parameter:lazy]}, calculation:lazy)", "A function of your own, to call or to give a name.", nil},
		{"LET({name:lazy, value:lazy}, calculation:lazy)", "Gives names to values, for use in a calculation.", nil},

		{"BYCOL(array:array, function:range) spills", "Applies a function to each column.", byColumn},
		{"BYROW(array:array, function:range) spills", "Applies a function to each row.", byRow},
		{"ISOMITTED(parameter:ref)", "Whether a LAMBDA's argument was left out.", func(c Call) Value { return boolean(!c.given(0)) }},
		{"MAKEARRAY(rows, columns, function:range) spills", "An array made by a function of row and column.", makeArray},
		{"MAP({array:array}, function:array) spills", "Applies a function to each item of one or more arrays.", mapItems},
		{"REDUCE(initial:array, array:array, [function:range]) spills", "Folds an array into one result with a function.", reduce},
		{"SCAN(initial:array, array:array, [function:range]) spills", "Like REDUCE, but gives the result after each item.", scan},
	})
}

// callback returns the last argument as a function. If it is none, the call fails.
func (c Call) callback() func(args ...Value) Value {
	last := c.args[len(c.args)-1]
	l := last.Lambda()
	if l == nil {
		c.fail(last.Code())
		c.fail(sheet.ErrValue)
		return func(...Value) Value { return errValue }
	}
	return func(args ...Value) Value { return l.Call(args) }
}

// single returns a function's result as an item of an array. Arrays do not nest, so several values fail the call.
func (c Call) single(v Value) sheet.Value {
	if g := v.Grid(); g != nil && g.Size() > 1 {
		c.fail(sheet.ErrCalc)
	}
	return c.first(v)
}

// element returns an item as a function receives it: of a range, that is a reference.
func (g *Grid) element(row, col int) Value {
	if g.sheet != nil && row < g.rows && col < g.cols {
		return g.part(row, col, 1, 1).Value()
	}
	return Scalar(g.Stretched(row, col))
}

func byRow(c Call) Value {
	g, f := c.arg(0).asGrid(), c.callback()
	return c.tabulate(g.rows, 1, func(row, _ int) sheet.Value { return c.single(f(g.row(row).Value())) })
}

func byColumn(c Call) Value {
	g, f := c.arg(0).asGrid(), c.callback()
	return c.tabulate(1, g.cols, func(_, col int) sheet.Value { return c.single(f(g.column(col).Value())) })
}

func makeArray(c Call) Value {
	if c.int(0) < 1 || c.int(1) < 1 {
		return errValue
	}
	f := c.callback()
	return c.tabulate(c.int(0), c.int(1), func(row, col int) sheet.Value { return c.single(f(integer(row+1), integer(col+1))) })
}

func mapItems(c Call) Value {
	grids, f := make([]*Grid, len(c.args)-1), c.callback()
	for i := range grids {
		grids[i] = c.arg(i).asGrid()
	}
	_, rows, cols := broadcast(grids...)
	args := make([]Value, len(grids))
	return c.tabulate(rows, cols, func(row, col int) sheet.Value {
		for i, g := range grids {
			args[i] = g.element(row, col)
		}
		return c.single(f(args...))
	})
}

// folding returns the array of REDUCE or SCAN, and a function that takes in its next item.
func (c Call) folding() (*Grid, func(row, col int) Value) {
	g, f, total := c.arg(len(c.args)-2).asGrid(), c.callback(), c.arg(0)
	started := len(c.args) == 3 && c.given(0)
	return g, func(row, col int) Value {
		if started {
			total = f(total, g.element(row, col))
		} else {
			total, started = g.element(row, col), true
		}
		return total
	}
}

func reduce(c Call) Value {
	g, step := c.folding()
	var total Value
	for i := 0; i < g.Size() && !c.Exhausted() && !c.failed(); i++ {
		total = step(i/g.cols, i%g.cols)
	}
	return total
}

func scan(c Call) Value {
	g, step := c.folding()
	return c.tabulate(g.rows, g.cols, func(row, col int) sheet.Value { return c.single(step(row, col)) })
}
