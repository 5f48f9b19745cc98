package room

import (
	"slices"
	"time"

	"cellroom/engine/room/internal/store"
	"cellroom/engine/sheet"
)

// Summary is what can be told of a room without opening it.
type Summary struct {
	File          string // "" if it has none yet
	Unsaved       bool   // it has changes or proposals that no file holds
	Made, Changed time.Time
	Retired       bool // another room has taken over from it, and it holds nothing more

	stored store.Summary
}

// Summarize describes the room at a path, and changes nothing.
func Summarize(path string) (Summary, error) {
	s, err := store.Summarize(path)
	unsaved := s.Latest != s.Revision || s.Ahead || s.Proposals > 0
	return Summary{s.Path, unsaved, s.Made, s.Changed, s.Retired, s}, err
}

// Remove deletes the room at a path, unless some program has it open.
func Remove(path string) error { return store.Remove(path) }

// Retire marks a room that another has inherited from as fit to be removed, unless it holds anything that is not inherited:
// an edit, a proposal, a run or a message.
func (r *Room) Retire() (retired bool, err error) {
	err = r.write(func(t *txn) error {
		talked, err := t.HasConversations()
		if err != nil || talked || len(t.proposals) > 0 {
			return err
		}
		for commit, err := range t.CommitsAfter(importRevision) {
			if err != nil || commit.Actor != onDisk && commit.Reason != inheritedEvidence && !onlyNotes(commit.Changes()) {
				return err
			}
		}
		retired = true
		return t.Retire()
	})
	return retired, err
}

func onlyNotes(changes []sheet.Change) bool {
	return !slices.ContainsFunc(changes, func(c sheet.Change) bool {
		_, isNote := c.(sheet.Note)
		return !isNote
	})
}
