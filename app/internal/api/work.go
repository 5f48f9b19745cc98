package api

import (
	"context"
	"slices"
	"time"

	"cellroom/engine/sheet"
	"cellroom/engine/workbook"
)

// work is a long calculation, or a read or write of a file, which the page shows and can cancel.
type work struct {
	Title   string `json:"title"`
	Percent int    `json:"percent"`
}

type workUnderWay struct {
	work
	cancel context.CancelFunc
}

// track shows do's progress in the state. A window does not cancel a request that its page gives up, so cancelling is a route.
func (s *Server) track(ctx context.Context, title string, do func(context.Context) error) error {
	return s.trackAfter(ctx, 0, title, do)
}

// trackAfter is track for work that is mostly too quick to be worth waking the pages for.
func (s *Server) trackAfter(ctx context.Context, delay time.Duration, title string, do func(context.Context) error) error {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	w := &workUnderWay{work{Title: title}, cancel}
	defer s.show(w, delay)()
	err := do(workbook.WithProgress(ctx, func(_ string, done float64) {
		s.change(func() { w.Percent = int(100 * done) })
	}))
	if err != nil && ctx.Err() != nil {
		return sheet.Refuse("cancelled", "Cancelled. Nothing was changed.")
	}
	return err
}

// show lists work after a delay, and until hide is called.
func (s *Server) show(w *workUnderWay, delay time.Duration) (hide func()) {
	shown := make(chan struct{})
	timer := time.AfterFunc(delay, func() {
		s.change(func() { s.working = append(s.working, w) })
		close(shown)
	})
	if delay == 0 {
		<-shown
	}
	return func() {
		if timer.Stop() {
			return
		}
		<-shown
		s.change(func() {
			s.working = slices.DeleteFunc(s.working, func(other *workUnderWay) bool { return other == w })
		})
	}
}

// change alters the server's state, and tells the waiting pages.
func (s *Server) change(alter func()) {
	s.mu.Lock()
	alter()
	s.mu.Unlock()
	s.wake()
}

// latestWork returns nil when there is none.
func (s *Server) latestWork() *work {
	s.mu.Lock()
	defer s.mu.Unlock()
	if len(s.working) == 0 {
		return nil
	}
	return new(s.working[len(s.working)-1].work)
}

// cancelWork stops the work that the page shows, and no other.
func (s *Server) cancelWork(context.Context, nothing) (nothing, error) {
	s.change(func() {
		if n := len(s.working); n > 0 {
			s.working[n-1].cancel()
		}
	})
	return nothing{}, nil
}
