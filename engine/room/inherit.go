package room

import (
	"cmp"
	"errors"
	"maps"
	"slices"

	"cellroom/engine/audit"
	"cellroom/engine/room/internal/store"
	"cellroom/engine/sheet"
)

// Inherit copies the notes, knowledge, flows, persona, results and dismissals, which no file holds, from the room that r takes over from.
func (r *Room) Inherit(person string, from *Room) error {
	if err := cmp.Or(r.inheritKnowledge(from), r.inheritFlows(from), r.inheritPersona(from)); err != nil {
		return err
	}
	view, err := from.View()
	if err != nil {
		return err
	}
	if err := cmp.Or(r.inheritResults(person, view), r.inheritDismissals(person, from, view)); err != nil || len(view.notes) == 0 {
		return err
	}
	changes := make([]sheet.Change, len(view.notes))
	for i, note := range view.notes {
		changes[i] = note
	}
	_, err = r.Submit(Edit{Actor: Actor{Name: person}, Changes: changes, Base: Latest})
	return err
}

// inheritKnowledge copies another room's concepts. Their vectors are made again when they are needed.
func (r *Room) inheritKnowledge(from *Room) error {
	concepts, err := read(from, func(tx *store.Tx, _ state) ([]Concept, error) { return tx.WholeConcepts() })
	if err == nil && len(concepts) > 0 {
		_, _, err = r.PutConcepts(concepts, nil)
	}
	return err
}

func (r *Room) inheritFlows(from *Room) error {
	flows, err := from.Flows()
	if err != nil || len(flows) == 0 {
		return err
	}
	return r.write(func(t *txn) (err error) {
		for _, f := range flows {
			err = errors.Join(err, t.PutFlow(f))
		}
		return err
	})
}

func (r *Room) inheritPersona(from *Room) error {
	persona, err := from.Persona()
	if err != nil || persona == "" {
		return err
	}
	return r.write(func(t *txn) error { return t.Set(personaSetting, persona) })
}

// inheritedEvidence is the reason of the commit that inheritResults makes.
const inheritedEvidence = "Evidence, kept on Save As"

// inheritResults gives cells the results that they had in the room that the file was saved from.
func (r *Room) inheritResults(person string, from *View) error {
	if len(from.results) == 0 {
		return nil
	}
	return r.write(func(t *txn) error {
		p := passage{Edit: Edit{Actor: Actor{Name: person}, Base: Latest, Reason: inheritedEvidence}, restores: true}
		here := func(id sheet.ID) sheet.ID {
			was, _ := from.Workbook().Sheet(id)
			return t.view.tabs.Named(was.Name)
		}
		for _, at := range slices.SortedFunc(maps.Keys(from.results), byColumn) {
			result, value := *from.results[at], from.Workbook().Cell(at).Value()
			result.Evidence = slices.Clone(result.Evidence)
			for i, cited := range result.Evidence {
				result.Evidence[i].Range.Sheet = here(cited.Range.Sheet)
			}
			if at.Sheet = here(at.Sheet); at.Sheet != 0 && t.view.Workbook().Cell(at).Value() == value {
				p.Changes = append(p.Changes, sheet.Write{Range: at.Range(), Inputs: []sheet.Input{{Value: value}}, Result: &result})
			}
		}
		if len(p.Changes) == 0 {
			return nil
		}
		_, err := t.admit(&p)
		return err
	})
}

// inheritDismissals dismisses the findings that were dismissed in the other room, where they still have the same cells and explanation.
func (r *Room) inheritDismissals(person string, from *Room, was *View) error {
	dismissals, err := read(from, func(tx *store.Tx, _ state) ([]store.Dismissal, error) { return tx.Dismissals() })
	if err != nil || len(dismissals) == 0 {
		return err
	}
	_, dismissed, err := from.Triage(was, audit.Run(was.Workbook()))
	if err != nil {
		return err
	}
	view, err := r.View()
	if err != nil {
		return err
	}
	for _, f := range audit.Run(view.Workbook()) {
		if slices.ContainsFunc(dismissed, func(old audit.Finding) bool {
			return old.Detail == f.Detail && slices.Equal(addresses(was.tabs, old.Cells), addresses(view.tabs, f.Cells))
		}) {
			err = errors.Join(err, r.Dismiss(person, view, f))
		}
	}
	return err
}
