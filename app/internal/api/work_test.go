package api

import (
	"context"
	"testing"
)

func TestWorkShowsInTheStateUntilItIsCancelled(t *testing.T) {
	p := newPage(t)
	err := p.server.track(t.Context(), "Opening plan.xlsx", func(ctx context.Context) error {
		if shown := call[state](p, "state", stateRequest{}).Work; shown == nil || shown.Title != "Opening plan.xlsx" {
			t.Errorf("the state shows %+v", shown)
		}
		call[nothing](p, "cancel", nothing{})
		return ctx.Err()
	})
	if refusal := refusalIn(err); refusal == nil || refusal.Code != "cancelled" || p.server.latestWork() != nil {
		t.Errorf("it ended with %v", err)
	}
}

func TestStopLeavesWorkThatItDoesNotShow(t *testing.T) {
	p := newPage(t)
	err := p.server.track(t.Context(), "Saving plan.xlsx", func(saving context.Context) error {
		if p.server.track(t.Context(), "Calculating", func(ctx context.Context) error {
			call[nothing](p, "cancel", nothing{})
			return ctx.Err()
		}) == nil {
			t.Error("the work that was shown went on")
		}
		return saving.Err()
	})
	if err != nil {
		t.Errorf("the save ended with %v", err)
	}
}
