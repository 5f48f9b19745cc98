package room

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"slices"
	"strings"

	"cellroom/engine/internal/quote"
	"cellroom/engine/room/internal/store"
	"cellroom/engine/sheet"
	"cellroom/engine/workbook"
)

// The bounds on a result.
const (
	leastConfidence = 0.6 // of one that is complete
	mostEvidence    = 16
	longestQuote    = 2000 // bytes
)

func checkResults(edit Edit) error {
	for _, change := range edit.Changes {
		w, _ := change.(sheet.Write)
		switch r := w.Result; {
		case r == nil:
		case w.Range.Size() != 1 || len(w.Inputs) != 1 || w.Inputs[0].Formula != "":
			return sheet.Refuse("bad_result", "A result is one constant in one cell. Give a formula that leads to it as computed evidence.")
		case !slices.Contains([]sheet.Status{sheet.Running, sheet.Complete, sheet.NeedsReview, sheet.Gap, sheet.Failed}, r.Status):
			return sheet.Refuse("bad_result", "A result's status is complete, needs_review, gap, failed or running.")
		case !(r.Confidence >= 0 && r.Confidence <= 1) || len(r.Evidence) > mostEvidence:
			return sheet.Refuse("bad_result", "A result has a confidence from 0 to 1, and at most %d pieces of evidence.", mostEvidence)
		default:
			for _, e := range r.Evidence {
				if err := checkEvidence(e, edit.Actor); err != nil {
					return err
				}
			}
		}
	}
	return nil
}

func checkEvidence(e sheet.Evidence, author Actor) error {
	switch {
	case e.Kind == sheet.Manual && author.Agent:
		return sheet.Refuse("bad_evidence", "Only a person can give manual evidence. Quote a source, or name the cells that you worked from.")
	case e.Kind == sheet.FromSource && len(e.Quote) > longestQuote:
		return sheet.Refuse("bad_evidence", "A quote is a sentence or two, of at most %d characters.", longestQuote)
	case e.Kind != sheet.FromSource && e.Kind != sheet.Computed && e.Kind != sheet.Manual:
		return sheet.Refuse("bad_evidence", "The kind of a piece of evidence is source or computed.")
	}
	return nil
}

// judge has the gate, and not the author, decide which of an edit's results are complete. It does so when they first
// come, and again when they have waited. An undo brings results back as they were.
func (t *txn) judge(p *passage) error {
	if p.undoes != 0 || p.restores || !slices.ContainsFunc(p.Changes, hasResult) {
		return nil
	}
	owner, err := t.privateTo(p.Actor)
	if err != nil {
		return err
	}
	e, changes := newExaminer(t.Tx, p.trial.view), slices.Clone(p.Changes)
	for i, change := range changes {
		w, _ := change.(sheet.Write)
		if w.Result == nil {
			continue
		}
		at, result := sheet.Cell{Sheet: w.Range.Sheet, Addr: w.Range.Corner()}, *w.Result
		if !p.waited {
			result.Evidence = e.sealed(at, result.Evidence)
			if slices.ContainsFunc(result.Evidence, func(cited sheet.Evidence) bool {
				unfound := cited.Kind == sheet.FromSource && cited.Seal == "" // and so perhaps private words under a mistaken id
				return owner != "" && e.concept(cited.ConceptID).Private || p.Confidential && unfound
			}) {
				return sheet.Refuse("private_evidence", "Everyone in the room sees a cell's evidence, so it can quote only a public concept.")
			}
		}
		// What has changed while it waited makes it stale, which is seen on reading.
		if result.Status == sheet.Complete && e.current(at, result).Status != sheet.Stale {
			result.Reason = e.fault(at, w.Inputs[0].Value, result, p.Reason)
			if result.Reason != "" {
				result.Status = sheet.NeedsReview
			}
		}
		w.Result = &result
		changes[i] = w
	}
	p.Changes = changes
	return cmp.Or(e.err, p.validate(t.state))
}

func hasResult(change sheet.Change) bool {
	w, _ := change.(sheet.Write)
	return w.Result != nil
}

// examiner checks evidence against one view and the concepts. Its first error is kept for the end.
type examiner struct {
	tx       *store.Tx
	book     *workbook.Workbook
	concepts map[string]citable
	ranges   map[sheet.Range]string
	err      error
}

type citable struct {
	Concept
	quote.Source
}

func newExaminer(tx *store.Tx, view *View) *examiner {
	return &examiner{tx: tx, book: view.Workbook(), concepts: map[string]citable{}, ranges: map[sheet.Range]string{}}
}

func (e *examiner) concept(id string) citable {
	c, known := e.concepts[id]
	if !known {
		var err error
		c.Concept, _, err = e.tx.Concept(id)
		c.Source = quote.In(c.Text)
		e.concepts[id], e.err = c, cmp.Or(e.err, err)
	}
	return c
}

func sealOf(text string) string { return fmt.Sprintf("%.8x", sha256.Sum256([]byte(text))) }

// seal returns what stands for the cited passage or cells as they are now, or "" if they are not there.
func (e *examiner) seal(at sheet.Cell, cited sheet.Evidence) (seal string, page int) {
	if cited.Kind == sheet.FromSource {
		c := e.concept(cited.ConceptID)
		start, end, found := c.Find(cited.Quote, cited.Page)
		if !found || c.Private {
			return "", 0
		}
		return sealOf(quote.Passage(c.Text, start, end)), quote.PageAt(c.Text, start)
	}
	if _, there := e.book.Sheet(cited.Range.Sheet); !there || cited.Kind != sheet.Computed {
		return "", 0
	}
	if e.ranges[cited.Range] == "" {
		var values strings.Builder
		for c := range e.book.Cells(cited.Range) {
			fmt.Fprintf(&values, "%d%q", c.Value().Kind(), c.Value())
		}
		e.ranges[cited.Range] = sealOf(values.String())
	}
	return sealOf(e.ranges[cited.Range] + e.reproduce(at, cited).String()), 0
}

func (e *examiner) sealed(at sheet.Cell, evidence []sheet.Evidence) []sheet.Evidence {
	evidence = append([]sheet.Evidence{}, evidence...)
	for i, cited := range evidence {
		evidence[i].Seal, evidence[i].Page = e.seal(at, cited)
	}
	return evidence
}

// current returns a result as it stands now.
func (e *examiner) current(at sheet.Cell, result sheet.Result) sheet.Result {
	for _, cited := range result.Evidence {
		if now, _ := e.seal(at, cited); cited.Seal != "" && now != cited.Seal {
			result.Status, result.Reason = sheet.Stale, "The cells that it was worked out from have changed."
			if cited.Kind == sheet.FromSource {
				result.Reason = "The passage that it quotes has changed or gone."
			}
		}
	}
	result.Evidence = slices.DeleteFunc(append([]sheet.Evidence{}, result.Evidence...), func(cited sheet.Evidence) bool {
		return cited.Seal != "" && e.concept(cited.ConceptID).Private
	})
	return result
}
