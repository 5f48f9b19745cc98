// Package progress lets the readers and writers of files say how far they are, by way of their context.
package progress

import (
	"context"
	"sync"
)

// Report is told the stage that is under way, and how much of it is done, from 0 to 1. Calls never overlap.
type Report func(stage string, done float64)

type key struct{}

// With returns a context under which report hears of progress.
func With(ctx context.Context, report Report) context.Context {
	return context.WithValue(ctx, key{}, report)
}

// Meter counts the work of one stage, from any number of goroutines. A nil Meter counts nothing.
type Meter struct {
	mu          sync.Mutex
	report      Report
	stage       string
	done, total int
}

// Start begins a stage. It returns nil if nobody listens.
func Start(ctx context.Context, stage string, total int) *Meter {
	report, ok := ctx.Value(key{}).(Report)
	if !ok {
		return nil
	}
	report(stage, 0)
	return &Meter{report: report, stage: stage, total: max(total, 1)}
}

// Add counts work as done, and reports it if that makes another percent.
func (m *Meter) Add(n int) {
	if m == nil {
		return
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	before := m.done * 100 / m.total
	if m.done = min(m.done+n, m.total); m.done*100/m.total > before {
		m.report(m.stage, float64(m.done)/float64(m.total))
	}
}
