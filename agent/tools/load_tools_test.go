package tools

import (
	"slices"
	"testing"
)

func TestOnlyToolsWithinTheRightsAreLoaded(t *testing.T) {
	b := newBench(t, budget)
	b.Tools = append(Managed(), Loader(Managed()))
	loaded := LoadedIn(b.calls("load_tools", `{"names":["add_chart","format_range"]}`).JSON)
	if !slices.Equal(loaded, []string{"add_chart", "format_range"}) {
		t.Errorf("loaded %v", loaded)
	}
	for _, arguments := range []string{`{"names":["add_chart","fetch_source"]}`, `{"names":[]}`} {
		refusal := b.calls("load_tools", arguments, "unknown_tool", "copy_range")
		if loaded := LoadedIn(refusal.JSON); loaded != nil {
			t.Errorf("%s loaded %v", arguments, loaded)
		}
	}
}
