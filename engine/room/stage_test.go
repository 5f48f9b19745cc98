package room

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"cellroom/engine/sheet"
	"cellroom/engine/workbook"
)

const budget = "item,plan,actual\nrent,100,110\nfood,50,45\nfuel,20,30\n"

var (
	ann = Actor{Name: "ann"}
	bob = Actor{Name: "bob"}
	bot = Actor{Name: "bot", Agent: true}
)

// failer is what both testing and rapid offer.
type failer interface {
	Helper()
	Fatalf(string, ...any)
	Cleanup(func())
}

// stage is a real room, with words for acting in it by A1 address.
type stage struct {
	*Room
	t         failer
	path, csv string
	skew      time.Duration
}

func newStage(t testing.TB, csv string) *stage { return stageIn(t, t.TempDir(), csv) }

func stageIn(t failer, dir, csv string) *stage {
	s := &stage{t: t, path: filepath.Join(dir, "data.room"), csv: filepath.Join(dir, "data.csv")}
	s.ok(os.WriteFile(s.csv, []byte(csv), 0o600))
	_, err := Import(context.Background(), "ann", s.csv, s.path, workbook.ReadOptions{})
	s.ok(err)
	return s.another()
}

// another opens the same room again, as a second process would.
func (s *stage) another() *stage {
	s.t.Helper()
	next := &stage{t: s.t, path: s.path, csv: s.csv, skew: s.skew}
	var err error
	next.Room, err = Open(s.path)
	s.ok(err)
	next.clock = func() time.Time { return time.Now().Add(next.skew) }
	s.t.Cleanup(func() { _ = next.Close() })
	return next
}

func (s *stage) ok(err error) {
	s.t.Helper()
	if err != nil {
		s.t.Fatalf("%v", err)
	}
}

func (s *stage) current() *View {
	s.t.Helper()
	view, err := s.View()
	s.ok(err)
	return view
}

func (s *stage) revision() int { return s.current().Revision }

func (s *stage) at(text string) sheet.Range {
	s.t.Helper()
	r, err := s.current().Workbook().Range(text)
	s.ok(err)
	return r
}

func (s *stage) cell(text string) sheet.Cell {
	r := s.at(text)
	return sheet.Cell{Sheet: r.Sheet, Addr: r.Corner()}
}

// typed returns the changes for pairs of a range and what is typed into it.
func (s *stage) typed(pairs ...string) (changes []sheet.Change) {
	for pair := range slices.Chunk(pairs, 2) {
		changes = append(changes, s.current().Workbook().Typed(s.at(pair[0]), pair[1])...)
	}
	return changes
}

// do submits changes that rest on the present revision.
func (s *stage) do(actor Actor, changes ...sheet.Change) Receipt {
	s.t.Helper()
	receipt, err := s.Submit(Edit{Actor: actor, Changes: changes, Base: s.revision()})
	s.ok(err)
	return receipt
}

func (s *stage) enter(actor Actor, pairs ...string) Receipt {
	s.t.Helper()
	return s.do(actor, s.typed(pairs...)...)
}

func rows(at, count int) sheet.Shift { return sheet.Shift{Sheet: 1, At: at - 1, Count: count} }

func (s *stage) sortBy(area string, col int) sheet.Change {
	return s.current().Workbook().Sort(s.at(area), workbook.SortKey{Col: col})
}

// inputs returns what a range holds, with commas between cells and spaces between rows.
func inputs(book *workbook.Workbook, r sheet.Range) string {
	var lines []string
	for line := range slices.Chunk(slices.Collect(r.Addrs()), r.Cols()) {
		var cells []string
		for _, at := range line {
			cells = append(cells, book.Cell(sheet.Cell{Sheet: r.Sheet, Addr: at}).Typed())
		}
		lines = append(lines, strings.Join(cells, ","))
	}
	return strings.Join(lines, " ")
}

func (s *stage) holds(area, want string) {
	s.t.Helper()
	equal(s.t, inputs(s.current().Workbook(), s.at(area)), want)
}

// waits checks all that a person sees waiting, each as "cause cells".
func (s *stage) waits(want ...string) []Proposal {
	s.t.Helper()
	proposals, err := s.Proposals("ann")
	s.ok(err)
	var got []string
	for _, p := range proposals {
		got = append(got, fmt.Sprint(p.Cause, " ", strings.ReplaceAll(strings.Join(p.Cells, " "), "data!", "")))
	}
	equal(s.t, strings.Join(got, "; "), strings.Join(want, "; "))
	return proposals
}

func (s *stage) lock(holder Actor, area string) string {
	s.t.Helper()
	lock, err := s.Lock(holder, "checking", s.at(area))
	s.ok(err)
	return lock.ID
}

func (s *stage) release(holder Actor, id string) []Merge {
	s.t.Helper()
	merges, err := s.Release(holder, id)
	s.ok(err)
	return merges
}

func (s *stage) accept(id string, only ...sheet.Range) {
	s.t.Helper()
	_, err := s.Accept(Decision{Person: "ann", Proposal: id, Only: only})
	s.ok(err)
}

// runner is a run that keeps its sightings, as the agent's tools do.
type runner struct {
	*stage
	actor Actor
	seen  []Sighting
	apply bool
}

func (s *stage) startRun(apply bool) *runner {
	run, err := s.StartRun(Run{Agent: "bot", Owner: "ann"})
	s.ok(err)
	return &runner{stage: s, actor: run.Actor(), apply: apply}
}

func (r *runner) read(area string) string {
	view, err := r.ViewOf(r.actor)
	r.ok(err)
	r.seen = append(r.seen, view.Sight(r.at(area)))
	return inputs(view.Workbook(), r.at(area))
}

func (r *runner) try(changes ...sheet.Change) (Receipt, error) {
	return r.Submit(Edit{Actor: r.actor, Changes: changes, Base: Latest, Seen: r.seen, AutoApply: r.apply})
}

func (r *runner) act(changes ...sheet.Change) Receipt {
	r.t.Helper()
	receipt, err := r.try(changes...)
	r.ok(err)
	return receipt
}

func equal[T comparable](t failer, got, want T) {
	t.Helper()
	if got != want {
		t.Fatalf("got %v, want %v", got, want)
	}
}

// answer names an error as the command line would.
func answer(err error) string {
	refusal, refused := errors.AsType[*sheet.Refusal](err)
	switch {
	case err == nil:
		return "ok"
	case refused:
		return refusal.Code
	case errors.As(err, new(*Conflict)):
		return "conflict"
	case errors.As(err, new(*Locked)):
		return "locked"
	}
	return err.Error()
}

func errorOf[T any](_ T, err error) string { return answer(err) }
