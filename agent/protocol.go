package agent

import (
	"cellroom/agent/prompt"
	"cellroom/agent/tools"
	"cellroom/engine/sheet"
)

// Protocol says who does the locking.
type Protocol string

// The protocols. The empty one is Managed.
const (
	Managed  Protocol = "managed"  // the runtime, so the model never sees a lock's id
	Explicit Protocol = "explicit" // the model
)

const identity = `You work on an analyst's workbook in Cellroom, a room that people and other agents are editing too. ` +
	`You change it only by calling tools. When the task is done, call no tool and answer in a few plain sentences.`

const managedSteps = `Look at the cells first. Then write: Cellroom tries each write, checks versions and handles locks for you. ` +
	`Read the receipt, and mend any error that it shows. Change only what the task asks for. ` +
	`conflict, locked, drafted and pendingApproval mean that a write is not applied: report them as they are, and never call such a write done.`

const explicitSteps = `Say in a line what you will do. Read the cells, and lock exactly those that you will change. ` +
	`Edit with the revision of your read as baseVersion; on a conflict, read again before you decide. ` +
	`If someone else holds the cells, leave a draft and do not wait. Release your lock, and say in a line what you did. ` +
	`pendingApproval and drafted mean that a write is not applied yet: report them as they are.`

// smallWindow is the context, in tokens, under which a run gets only the core tools.
const smallWindow = 16_000

// prepare returns the protocol's tools and its system prompt, for a model with this context window.
func (p Protocol) prepare(window int) ([]tools.Tool, string, error) {
	offered, steps := tools.Managed(), managedSteps
	switch p {
	case Managed, "":
	case Explicit:
		offered, steps = tools.Explicit(), explicitSteps
	default:
		return nil, "", sheet.Refuse("unknown_protocol", "There is no protocol %q. Use managed or explicit.", p)
	}
	if window < smallWindow {
		offered = tools.Core(offered)
	}
	sections := []prompt.Section{
		{Name: "identity", Order: prompt.OrderIdentity, Text: prompt.Fixed(identity)},
		prompt.TrustBoundary(),
		{Name: "protocol", Order: prompt.OrderProtocol, Text: prompt.Fixed(steps)},
	}
	for i, tool := range tools.All() {
		sections = append(sections, prompt.Section{Name: "tool:" + tool.Name, Order: prompt.OrderTools + i, Text: func(c prompt.Context) string {
			if !c.Sees(tool.Name) {
				return ""
			}
			return tool.Guidance
		}})
	}
	var registry prompt.Registry
	for _, section := range sections {
		if _, err := registry.Register(section); err != nil {
			return nil, "", err
		}
	}
	return offered, registry.Assemble(prompt.Context{Tools: tools.Names(offered)}), nil
}
