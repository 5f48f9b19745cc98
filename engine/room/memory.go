package room

import (
	"cmp"
	"slices"

	"cellroom/engine/internal/follow"
	"cellroom/engine/internal/plane"
	"cellroom/engine/sheet"
)

// Sighting is something that a run was shown, and at which revision.
type Sighting struct {
	Revision int           `json:"revision"`
	Ranges   []sheet.Range `json:"ranges,omitempty"`
	Notes    []string      `json:"notes,omitempty"`
}

// Sight returns the sighting of ranges in v.
func (v *View) Sight(ranges ...sheet.Range) Sighting {
	return Sighting{Revision: v.Revision, Ranges: v.toCommitted(ranges...)}
}

// SightNotes returns the sighting of notes or post-its in v.
func (v *View) SightNotes(notes ...Note) Sighting {
	s := Sighting{Revision: v.Revision}
	for _, note := range notes {
		s.Notes = append(s.Notes, noteKey(note.Note))
	}
	return s
}

// memory is what a run knows of the room. It knows where its own structural changes put things, but not others'.
type memory struct {
	began, latest int
	seen          plane.Plane // when each cell was last shown
	shifted       plane.Plane // when someone else last shifted it
	notes         map[string]int
}

func (t *txn) memory(agent Actor, sightings []Sighting) (*memory, error) {
	record, err := t.run(agent.Run)
	if err != nil {
		return nil, err
	}
	moves, err := t.StructuralAfter(record.Began)
	if err != nil {
		return nil, err
	}
	m := &memory{began: record.Began, latest: record.Began, notes: map[string]int{}}
	sightings = slices.SortedStableFunc(slices.Values(sightings), func(a, b Sighting) int { return cmp.Compare(a.Revision, b.Revision) })
	for _, commit := range moves {
		for ; len(sightings) > 0 && sightings[0].Revision < commit.Revision; sightings = sightings[1:] {
			m.see(sightings[0])
		}
		if commit.Actor != agent {
			m.shifted = stamp(m.shifted, covers(commit.Changes()), commit.Revision)
			continue
		}
		for _, step := range follow.StepsOf(commit.Tabs, commit.Changes()...) {
			m.seen, m.shifted = step.Plane(m.seen), step.Plane(m.shifted)
		}
	}
	for _, s := range sightings {
		m.see(s)
	}
	return m, nil
}

func (m *memory) see(s Sighting) {
	m.seen, m.latest = stamp(m.seen, s.Ranges, s.Revision), max(m.latest, s.Revision)
	for _, key := range s.Notes {
		m.notes[key] = s.Revision
	}
}

// baseOf returns the revision at which the run last saw an element that has no address.
func (m *memory) baseOf(key string) int {
	if isNoteKey(key) {
		return max(m.notes[key], m.began)
	}
	return m.latest
}

// unseen returns the parts of r that the run has not been shown at this revision or later.
func (m *memory) unseen(r sheet.Range, revision int) []sheet.Range {
	parts := []sheet.Range{r}
	for patch := range m.seen.In(r) {
		if patch.Revision >= revision {
			parts = follow.Without(parts, patch.Range)
		}
	}
	return parts
}

// check adds to s what has changed since the run saw it, and refuses to overwrite what it never saw.
func (m *memory) check(v *View, reach footprint, s *staleness) error {
	compare := func(p plane.Plane, ranges []sheet.Range) {
		for _, r := range ranges {
			for patch := range p.In(r) {
				if !s.counts(patch.Revision, m.began) {
					continue
				}
				if missed := m.unseen(patch.Range, patch.Revision); len(missed) > 0 {
					s.actual, s.ranges = max(s.actual, patch.Revision), append(s.ranges, missed...)
				}
			}
		}
	}
	compare(v.versions.Inputs, reach.inputs)
	compare(v.versions.Formats, reach.formats)
	compare(m.shifted, slices.Concat(reach.inputs, reach.formats))
	if s.shifts(m.shifted, reach, m.latest); s.actual > 0 {
		return nil
	}
	return m.refuseBlind(v, reach)
}

func (m *memory) refuseBlind(v *View, reach footprint) error {
	var unread *sheet.Range // the first, with those in line with it, so that one read is enough
	for _, r := range reach.inputs {
		blind := m.unseen(r, importRevision)
		for patch := range v.versions.Inputs.In(r) {
			if patch.Revision > m.began { // the edit is fresh, so the run made this or has seen it
				blind = follow.Without(blind, patch.Range)
			}
		}
		switch {
		case !slices.ContainsFunc(blind, v.holdsInput):
		case unread == nil:
			unread = &r
		case r.Sheet == unread.Sheet && (r.Left == unread.Left && r.Right == unread.Right || r.Top == unread.Top && r.Bottom == unread.Bottom):
			unread.Rect = unread.Union(r.Rect)
		}
	}
	if unread != nil {
		return sheet.Refuse("read_first", "%s holds cells that you have not read. Read it, then write.", v.Workbook().Address(*unread))
	}
	for _, note := range v.notes {
		if key := noteKey(note); slices.Contains(reach.elements, key) && m.notes[key] == 0 && v.versions.Elements[key] <= m.began {
			return sheet.Refuse("read_first", "You have not read the %s. Read it, then write.", elementName(v.tabs, note))
		}
	}
	return nil
}
