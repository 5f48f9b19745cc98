package xlsx

import (
	"sync/atomic"
)

// sharedStrings is the table that most text cells point into.
type sharedStrings struct {
	part   string
	source []byte
	prefix string
	texts  []string
	spans  []span

	uses []atomic.Uint32 // stillUsed and overwritten, for each item, while writing
}

// A span is a stretch of a part's source.
type span struct{ start, end int }

const (
	stillUsed = 1 << iota
	overwritten
)

func readSharedStrings(a *archive, part string) (table *sharedStrings, err error) {
	table = &sharedStrings{part: part}
	if part == "" {
		return table, nil
	}
	if table.source, err = a.read(part); err != nil {
		return nil, err
	}
	s := &scanner{data: table.source}
	if len(s.data) > 0 && s.child(0) {
		table.prefix = s.prefix()
		for level := s.level(); s.child(level); {
			if start := s.start; s.is("si") {
				table.texts = append(table.texts, richText(s))
				table.spans = append(table.spans, span{start, s.pos})
			}
		}
	}
	return table, damaged(part, s.err)
}

// richText joins the runs of the string item that s has just opened. Phonetic hints are not text.
func richText(s *scanner) (text string) {
	var joined []byte
	add := func() {
		if run := decodeText(s.content()); text == "" {
			text = run
		} else {
			joined = append(joined, run...)
		}
	}
	for item := s.level(); s.child(item); {
		switch {
		case s.is("t"):
			add()
		case s.is("r"):
			for run := s.level(); s.child(run); {
				if s.is("t") {
					add()
				}
			}
		}
	}
	return text + string(joined)
}

func (t *sharedStrings) mark(index int, use uint32) {
	if index >= 0 && t.uses[index].Load()&use == 0 {
		t.uses[index].Or(use)
	}
}

// scrub empties the items whose last cell was overwritten, so that the old text does not travel with the file.
// They keep their places, and so no other sheet has to change.
func (t *sharedStrings) scrub(a *archive) {
	var out []byte
	copied := 0
	for i, item := range t.spans {
		if t.uses[i].Load() == overwritten {
			out = append(out, t.source[copied:item.start]...)
			out = append(out, "<"+t.prefix+"si><"+t.prefix+"t/></"+t.prefix+"si>"...)
			copied = item.end
		}
	}
	if out != nil {
		a.put(t.part, append(out, t.source[copied:]...))
	}
}
