package room

import (
	"crypto/rand"
	"errors"
	"slices"
	"strings"

	"cellroom/engine/internal/quote"
	"cellroom/engine/room/internal/store"
)

// The records of a room's knowledge. The room stores and searches them, and package okf makes them.
type (
	// Concept is one document.
	Concept = store.Concept
	// Passage is a part of a concept that is searched by itself.
	Passage = store.Passage
	// Shelf chooses among concepts. The zero Shelf takes all that are public.
	Shelf = store.Shelf
	// Match is a passage that a search found.
	Match = store.Match
	// Vector is the embedding of a passage.
	Vector = store.Vector
)

// PutConcepts adds or replaces some concepts and removes others, all or none. It returns how many were new, and how
// many replaced others. One that is the same as before is left alone, with its vectors.
func (r *Room) PutConcepts(put []Concept, remove []string) (added, replaced int, err error) {
	err = r.write(func(t *txn) error {
		added, replaced = 0, 0
		t.changes = len(put) == 0 && len(remove) > 0 || slices.ContainsFunc(put, func(c Concept) bool { return c.Origin == "" })
		for _, id := range remove {
			if err := t.DeleteConcept(id); err != nil {
				return err
			}
		}
		for _, c := range put {
			old, found, err := t.Concept(c.ID)
			switch {
			case err != nil:
				return err
			case !found:
				added++
			case old.Text == c.Text && old.Origin == c.Origin:
				continue
			default:
				replaced++
			}
			if err := errors.Join(t.DeleteConcept(c.ID), t.AddConcept(c)); err != nil {
				return err
			}
		}
		if added+replaced+len(remove) == 0 {
			return nil
		}
		return t.Set(knowledgeSetting, rand.Text())
	})
	return added, replaced, err
}

const knowledgeSetting = "knowledge"

// KnowledgeStamp returns a text that changes whenever a concept does.
func (r *Room) KnowledgeStamp() (string, error) {
	return read(r, func(tx *store.Tx, _ state) (string, error) { return tx.Setting(knowledgeSetting) })
}

// Concepts returns the concepts on a shelf, by id, and their text only if that is asked for.
func (r *Room) Concepts(shelf Shelf, withText bool) ([]Concept, error) {
	return read(r, func(tx *store.Tx, _ state) ([]Concept, error) { return tx.Concepts(shelf, withText) })
}

// MatchWords returns the passages on a shelf that best match a query in FTS5's syntax, best first.
func (r *Room) MatchWords(query string, shelf Shelf, limit int) ([]Match, error) {
	return read(r, func(tx *store.Tx, _ state) ([]Match, error) { return tx.MatchWords(query, shelf, limit) })
}

// MatchVector returns the passages on a shelf that are nearest to a vector, nearest first.
func (r *Room) MatchVector(vector []float32, shelf Shelf, limit int) ([]Match, error) {
	return read(r, func(tx *store.Tx, _ state) ([]Match, error) { return tx.MatchVector(vector, shelf, limit) })
}

// Unembedded returns some of the passages that have no vector from this model, and how many there are in all.
func (r *Room) Unembedded(model string, limit int) (some []Match, all int, err error) {
	some, err = read(r, func(tx *store.Tx, _ state) (some []Match, err error) {
		some, all, err = tx.Unembedded(model, limit)
		return some, err
	})
	return some, all, err
}

// PutVectors stores passages' vectors. Those of any other model are dropped.
func (r *Room) PutVectors(model string, vectors []Vector) error {
	if len(vectors) == 0 {
		return nil
	}
	return r.write(func(t *txn) error { return t.PutVectors(model, vectors) })
}

// FindQuote returns the bytes of a text that a quote stands for, by the rule that the gate checks evidence with.
func FindQuote(text, quoted string, page int) (start, end int, found bool) {
	return quote.In(text).Find(quoted, page)
}

// Sentences returns a text's sentences, each on one line.
func Sentences(text string) []string { return quote.Sentences(text) }

// SentenceAround returns the whole sentences that some bytes of a text lie in.
func SentenceAround(text string, start, end int) string {
	from, to := quote.Around(text, start, end)
	return strings.Join(strings.Fields(text[from:to]), " ")
}

// AnswersAgree reports whether two short answers say the same, by the rules that the gate reads quotes with.
func AnswersAgree(a, b string) bool { return quote.Agree(a, b) }

// PageMark returns the line that opens a page in a source's text.
func PageMark(page int) string { return quote.PageMark(page) }

// PageAt returns the page that a place in a source's text is on, or 0 if it has no pages.
func PageAt(text string, at int) int { return quote.PageAt(text, at) }
