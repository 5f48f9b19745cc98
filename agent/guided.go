package agent

import (
	"slices"
	"strings"

	"cellroom/agent/model"
	"cellroom/agent/tools"
)

// shown returns the tools as the model is to see them. One that was not trained on tools gets their plainest forms,
// and an argument that those leave out once a refusal has named it.
func (l *loop) shown() []tools.Tool {
	if !model.CallsInText(l.model) {
		return l.session.Tools
	}
	named := func(argument string) bool {
		return slices.ContainsFunc(l.steps, func(e entry) bool { return e.Failed && strings.Contains(e.Summary, argument+": true") })
	}
	var shown, last []tools.Tool
	for _, tool := range l.session.Tools {
		switch {
		case tool.Name == "say" && len(l.session.Tools) > 1: // it would answer through that, and never end
		case tool.Name == "write_locked_cells": // it favours the tool that it has read of last
			last = tool.Forms(named)
		default:
			shown = append(shown, tool.Forms(named)...)
		}
	}
	return append(shown, last...)
}
