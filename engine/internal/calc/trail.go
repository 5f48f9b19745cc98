package calc

import (
	"cmp"
	"math"

	"cellroom/engine/internal/cells"
	"cellroom/engine/sheet"
)

// trail is the formulas that have been started and not finished. It finds cycles by Tarjan's algorithm,
// over the cells that are really read: a branch of IF that is not taken closes no cycle.
type trail struct {
	open    []visit // in the order entered: those being calculated, and those that wait for their cycle to close
	path    []int   // the positions in open of those being calculated, each for the one before it
	entered cellSet

	positions map[place]int // of the first located visits in open; made only once there is a cycle
	located   int

	depth     int      // how much of path is on the Go stack
	iterating *[]place // the cycle that is being iterated
}

type visit struct {
	at      place
	reaches int  // the earliest position in open that it reads, directly or not
	loops   bool // it reads something that is open
}

// maxDepth is how many formulas deep the Go stack gets before it is unwound onto path.
const maxDepth = 128

// Excel's settings for iteration, where a workbook gives none.
const (
	defaultIterations = 100
	defaultMaxChange  = 0.001
)

// unwinding is the panic that abandons the formulas on the Go stack. They stay on path, to be started again.
type unwinding struct{}

// drive calculates a pending formula and all that it reads, however long the chain.
func (p *pass) drive(at place) {
	base, depth := len(p.path), p.depth
	for p.enter(at); len(p.path) > base; {
		p.depth = 0
		p.attempt()
	}
	p.depth = depth
}

func (p *pass) attempt() {
	frame, site := p.evaluator.frame, p.evaluator.Site
	defer func() {
		switch recover().(type) {
		case nil:
			return
		case unwinding:
		default:
			p.leave(faulty)
		}
		p.evaluator.frame, p.evaluator.Site = frame, site
	}()
	p.calculateLast()
}

// demand calculates a pending formula for the one that is being calculated.
func (p *pass) demand(at place) {
	switch {
	case p.entered.has(at):
		p.readsOpen(at)
	case p.iterating != nil && p.depth == 0:
		p.drive(at)
	default:
		if p.enter(at); p.depth >= maxDepth {
			panic(unwinding{})
		}
		p.calculateLast()
	}
}

func (p *pass) enter(at place) {
	p.entered.add(at)
	p.path = append(p.path, len(p.open))
	p.open = append(p.open, visit{at: at, reaches: len(p.open)})
}

func (p *pass) calculateLast() {
	weight := 1 + p.evaluator.calls/8
	p.depth += weight
	at := p.open[p.path[len(p.path)-1]].at
	o := p.evaluator.run(p.formulaAt(at), at)
	p.depth -= weight
	p.leave(o)
}

// leave finishes the last formula on path.
func (p *pass) leave(o outcome) {
	position := p.path[len(p.path)-1]
	p.path = p.path[:len(p.path)-1]
	switch v := p.open[position]; {
	case !v.loops:
		p.release(position)
		p.commit(v.at, o)
	case v.reaches == position:
		p.closeCycle(position)
	default:
		p.restart(v.at)
		p.reachBack(v.reaches)
	}
	if p.iterating != nil && len(p.open) == position {
		*p.iterating = append(*p.iterating, p.open[:position+1][position].at)
	}
}

// release takes the visits from a position on off the trail, and makes them no longer pending.
func (p *pass) release(position int) {
	for _, v := range p.open[position:] {
		p.entered.remove(v.at)
		p.pending.remove(v.at)
	}
	p.open, p.located = p.open[:position], min(p.located, position)
}

// readsOpen notes that the formula being calculated closes a cycle.
func (p *pass) readsOpen(at place) {
	if p.positions == nil {
		p.positions = map[place]int{}
	}
	for ; p.located < len(p.open); p.located++ {
		p.positions[p.open[p.located].at] = p.located
	}
	p.restart(at)
	p.reachBack(p.positions[at])
}

func (p *pass) reachBack(position int) {
	v := &p.open[p.path[len(p.path)-1]]
	v.reaches, v.loops = min(v.reaches, position), true
}

// restart gives a cell in a cycle the value that it starts from. That is never its last one,
// so that the results depend neither on the order of calculation nor on how often it has run.
func (p *pass) restart(at place) {
	p.evaluator.Cache = nil
	if p.evaluator.program(p.formulaAt(at), at.sheet).unknown {
		return
	}
	s, start := p.book.Sheets[at.sheet], sheet.Number(0)
	if p.book.Settings.Iterate {
		start = sheet.Value{}
	}
	for spilled, flags := range s.Flagged(p.spillOf(at)) {
		if flags&cells.Spilled != 0 {
			p.store(place{at.sheet, spilled}, start, flags)
		}
	}
	p.store(at, start, cells.Circular)
}

// closeCycle finishes the visits from a position on, all of which read one another.
func (p *pass) closeCycle(position int) {
	var cycle []place
	for _, v := range p.open[position:] {
		cycle = append(cycle, v.at)
		p.restart(v.at)
	}
	if p.release(position); p.book.Settings.Iterate {
		p.iterate(cycle)
	} else {
		for _, at := range cycle {
			// The cycle may run through cells that the formula would no longer spill over.
			if p.spillOf(at).Size() > 1 && p.formulaAt(at).Mode() == sheet.Dynamic && !p.retried.has(at) {
				p.retried.add(at)
				p.grown = append(p.grown, region{at.sheet, p.spillOf(at)})
			}
			flags := cells.Circular | p.evaluator.program(p.formulaAt(at), at.sheet).flags()
			p.commit(at, outcome{value: sheet.Number(0), flags: flags})
		}
	}
	if p.iterating == nil {
		p.evaluator.Cache = p.cache
	}
}

// iterate calculates a cycle in reading order until it settles, or as often as the workbook allows.
func (p *pass) iterate(cycle []place) {
	limit, tolerance := p.book.Settings.MaxIterations, p.book.Settings.MaxChange
	if limit <= 0 {
		limit = defaultIterations
	}
	// Excel goes on from its last results at every change, and so ends up much closer than its tolerance.
	tolerance = cmp.Or(max(tolerance, 0), defaultMaxChange) * 1e-9
	outer, depth := p.iterating, p.depth
	defer func() { p.iterating, p.depth = outer, depth }()
	p.iterating, p.depth = &cycle, 0 // what a later round reads for the first time joins the cycle
	for round, settled := 0, false; round < min(limit, math.MaxInt16) && !settled; round++ {
		cycle, settled = inReadingOrder(cycle), true
		for _, at := range cycle {
			s := p.book.Sheets[at.sheet]
			before := s.Value(at.Addr)
			p.evaluator.Cache = nil
			p.commit(at, p.evaluator.run(p.formulaAt(at), at))
			after := s.Value(at.Addr)
			settled = settled && before.Kind() == after.Kind() && before.Text() == after.Text() &&
				math.Abs(after.Number()-before.Number()) < tolerance
		}
	}
}
