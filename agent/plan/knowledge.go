package plan

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"cellroom/agent/okf"
)

var (
	noteAction = &action{
		name: "note", sign: noteSign, purpose: "leave a note for others",
		form: enterForm, compile: withSlots((*draft).note), onlyAdds: true,
	}
	knowledgeAction = &action{
		name: "documents", sign: knowledgeSign, purpose: "look something up in documents or policies",
		compile: (*draft).searchKnowledge, onlyAdds: true,
	}
)

func noteSign(c cues) sign {
	return signOf(c.edits && c.says("note", "remind", "reminder", "post it", "memo") && !c.wantsField, false)
}

func knowledgeSign(c cues) sign {
	return signOf(c.says("document", "policy", "handbook", "contract", "knowledge", "manual", "according to"), false)
}

func (d *draft) note(slots textSlots) (Step, error) {
	text := capitalised(d.verbatim(slots.Text))
	if text == "" {
		return Step{}, flaw("What the note should say is not clear. Put it in quotes.")
	}
	return Step{Words: "A post-it: " + text, Then: invocation("post_it", arguments{Text: text})}, nil
}

// searchKnowledge quotes the passages that it finds, and lets the model say nothing about them.
func (d *draft) searchKnowledge() (Step, error) {
	const maxQuoted = 3
	search := invocation("okf_semantic_search", arguments{Query: d.request.Text})
	reply, err := d.session.Call(d.ctx, search.Tool, search.Arguments)
	if err != nil {
		return Step{}, err
	}
	var found okf.Found
	if err := json.Unmarshal(reply.JSON, &found); err != nil {
		return Step{}, fmt.Errorf("reading the knowledge that was found: %w", err)
	}
	found.Concepts = slices.DeleteFunc(found.Concepts, func(hit okf.Hit) bool { return strings.HasPrefix(hit.ID, "workbook/") }) // these only describe the sheets
	if len(found.Concepts) == 0 {
		return Step{}, ask("The room's knowledge has nothing on that. Add the document, or ask about the sheet with the names that it has.")
	}
	lines := []string{"These passages of the room's knowledge are the nearest:"}
	for _, hit := range found.Concepts[:min(len(found.Concepts), maxQuoted)] {
		lines = append(lines, fmt.Sprintf("%s: “%s”", hit.Title, hit.Snippet))
	}
	return Step{Words: strings.Join(lines, "\n")}, nil
}
