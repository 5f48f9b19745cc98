package calc

import (
	"slices"

	"cellroom/engine/internal/functions"
)

// hoisted is the value of a part of a formula that is the same all the way down a column,
// such as MEDIAN(B:B) in B2-MEDIAN(B:B). It is worked out once for all the copies.
type hoisted struct {
	of    *expression
	col   int
	cache *functions.Cache // it holds for as long as this does
	value functions.Value
	stale bool
}

// hoisting compiles a call or an operator, and hoists it if it reads a tall range and does not vary by row.
func (c *compiler) hoisting(compile func() expression) expression {
	varying, first := c.varying, len(c.reaches)
	x := compile()
	if c.varying > varying || x.single != nil || !slices.ContainsFunc(c.reaches[first:], reach.isTall) {
		return x
	}
	return expression{several: x.several, run: func(e *evaluator) functions.Value { return e.hoist(&x) }}
}

func (e *evaluator) hoist(x *expression) functions.Value {
	for i := range e.hoisted {
		if h := &e.hoisted[i]; h.of == x && h.col == e.At.Col && h.cache == e.Cache {
			e.stale = e.stale || h.stale
			return h.value
		}
	}
	stale := e.stale
	e.stale = false
	v := x.run(e)
	if e.Cache != nil && !e.Exhausted() && !e.Uncalculable {
		e.hoisted[e.nextHoisted] = hoisted{x, e.At.Col, e.Cache, v, e.stale}
		e.nextHoisted = (e.nextHoisted + 1) % len(e.hoisted)
	}
	e.stale = e.stale || stale
	return v
}
