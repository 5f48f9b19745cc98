package room

import (
	"database/sql"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/aymanbagabas/go-udiff"

	"cellroom/engine/audit"
	"cellroom/engine/internal/csv"
	"cellroom/engine/sheet"
	"cellroom/engine/workbook"
)

// format1 opens a copy of the committed room of format 1, at the time of its last commit, when its lock still holds.
func format1(t *testing.T) *stage {
	s := &stage{t: t, path: filepath.Join(t.TempDir(), "copy.room")}
	s.ok(os.WriteFile(s.path, must(os.ReadFile("testdata/format1.room")), 0o600))
	s.skew = time.Until(must(time.Parse(time.RFC3339, "2026-12-26T09:43:58Z")))
	return s.another()
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// inventory lists a room's contents field by field, so that a field which is added later changes no line.
type inventory struct {
	*stage
	lines []string
}

func (i *inventory) add(line string) { i.lines = append(i.lines, strings.TrimRight(line, " ")) }

func jsonOf[T any](value T) string { return string(must(json.Marshal(value))) }

func (i *inventory) cells(t *testing.T) {
	view := i.current()
	book := view.Workbook()
	features, _, err := i.Features(t.Context())
	i.ok(err)
	i.add(fmt.Sprintf("revision %d, names %s", view.Revision, jsonOf(book.Names())))
	for _, s := range book.Sheets() {
		all, on := sheet.Range{Sheet: s.ID, Rect: sheet.Everything()}, features[s.ID]
		i.add(fmt.Sprintf("sheet %d %s %s %s", s.ID, s.Name, jsonOf(s.Layout), jsonOf(s.Tables)))
		i.add(fmt.Sprintf("  %d rules, %d formats, %d comments, %d charts, drawn %s",
			len(on.Validations), len(on.Formats), len(on.Comments), len(on.Charts), jsonOf(book.Charts(s.ID))))
		for c := range book.Cells(all) {
			i.add(fmt.Sprintf("  %s v%d %q shows %q %s", c.At.Addr, view.Version(c.At.Range()), c.Typed(), c.Text(), c.Doubt()))
		}
		for _, f := range book.Styles(all) {
			i.add(fmt.Sprintf("  style %s %s", f.Range.Rect, jsonOf(f.Style)))
		}
		for _, r := range must(i.Results(view, all)) {
			i.add(fmt.Sprintf("  result %s %s", r.At.Addr, jsonOf(r.Result)))
		}
	}
	open, dismissed, err := i.Triage(view, audit.Run(book))
	i.ok(err)
	for _, f := range dismissed {
		i.add(fmt.Sprintf("dismissed %s %s, beside %d open", f.Kind, book.Addresses(f.Cells), len(open)))
	}
	for _, n := range append(view.Notes(), view.Learned()...) {
		i.add(fmt.Sprintf("note v%d %s", n.Version, jsonOf(n.Note)))
	}
}

func (i *inventory) collaboration() {
	book := i.current().Workbook()
	for _, e := range must(i.History(1000)) {
		i.add(fmt.Sprintf("commit %d %s %s approver %q undoes %d %q %q", e.Revision, e.Time.Format(time.RFC3339), jsonOf(e.Actor), e.Approver, e.Undoes, e.Reason, e.Summary))
	}
	for _, a := range must(i.Timeline("ann", 1000)) {
		if a.Kind != "edit" {
			i.add(fmt.Sprintf("activity %d %s %s %q private to %q", a.Revision, a.Actor.Name, a.Kind, a.Detail, a.PrivateTo))
		}
	}
	for _, p := range must(i.Proposals("ann")) {
		i.add(fmt.Sprintf("proposal %s %s %s %q built on %v", p.ID, jsonOf(p.Actor), p.Cause, p.Reason, p.BuiltOn))
		i.add("  " + p.Summary)
		for _, c := range must(i.Preview("ann", p.ID, 10)).Changes {
			i.add(fmt.Sprintf("  %s %q to %q", c.Address, c.Old.Input, c.New.Input))
		}
	}
	for _, l := range must(i.Locks()) {
		i.add(fmt.Sprintf("lock %s %s %s %q", l.ID, l.Holder.Name, book.Addresses(l.Ranges), l.Reason))
	}
	for _, m := range must(i.Members()) {
		i.add(fmt.Sprintf("member %s at %s", m.Name, book.Address(m.Selection)))
	}
	for _, m := range must(i.Messages("ann", 100)) {
		i.add(fmt.Sprintf("message %s %q private to %q", jsonOf(m.Author), m.Text, m.PrivateTo))
	}
	i.add(fmt.Sprintf("file %s, persona %q, auto-apply %t", must(i.File()).Path, must(i.Persona()), must(i.AutoApply())))
	i.add(fmt.Sprintf("request bob-1 made revision %d", must(i.Answered("bob-1")).Revision))
}

func (i *inventory) agents() {
	for _, r := range must(i.Runs("ann", 100)) {
		i.add(fmt.Sprintf("run %s %s of %s private %t from %d %q %s, %d steps", r.ID, r.Agent, r.Owner, r.Private, r.Began, r.Task, r.Status, len(must(i.Steps("ann", r.ID, 0)))))
	}
	for _, f := range must(i.Flows()) {
		i.add(fmt.Sprintf("flow %s v%d %q", f.Name, f.Version, f.Source))
	}
	for _, r := range must(i.FlowRuns(100)) {
		i.add(fmt.Sprintf("flow run %s %s %s, %d of %d turns", r.ID, r.Agent, r.Status, len(must(i.FlowTurns(r.ID, 0, 100))), r.Turns))
	}
	for _, c := range must(i.Concepts(Shelf{WithPrivate: true}, true)) {
		i.add(fmt.Sprintf("concept %s from %q private %t %s %q %v links %v %q", c.ID, c.Origin, c.Private, c.Type, c.Title, c.Tags, c.Links, c.Text))
	}
}

func TestARoomOfFormat1OpensWhole(t *testing.T) {
	i := inventory{stage: format1(t)}
	i.cells(t)
	i.collaboration()
	i.agents()
	got := strings.Join(i.lines, "\n") + "\n"
	want := strings.ReplaceAll(string(must(os.ReadFile("testdata/format1.txt"))), "\r", "")
	if got != want {
		t.Error(udiff.Unified("format1.txt", "the room", want, got))
	}
}

func TestARoomOfFormat1IsSearchedAndKeepsItsSecrets(t *testing.T) {
	s := format1(t)
	s.ok(s.PutVectors("another model", nil))
	equal(t, must(s.MatchWords("invoice", Shelf{}, 1))[0].Concept, "finca")
	equal(t, must(s.MatchVector([]float32{0, 1, 0, 0}, Shelf{WithPrivate: true}, 1))[0].Concept, "rebate")
	equal(t, len(must(s.MatchWords("secret", Shelf{}, 1))), 0)
	equal(t, len(must(s.Runs("bob", 100))), len(must(s.Runs("ann", 100)))-1)
	equal(t, len(must(s.Proposals("bob"))), len(must(s.Proposals("ann")))-1)
	equal(t, len(must(s.Messages("bob", 100))), 2)
}

func TestWorkGoesOnInARoomOfFormat1(t *testing.T) {
	s := format1(t)
	must(s.Undo("bob")) // his deletion of a row, which had cut a proposal's range short
	s.holds("Scratch!A6", "spare")
	s.release(bob, "l1")
	s.holds("Plan!C4", "1.3")
	for _, p := range must(s.Proposals("ann")) {
		s.accept(p.ID)
	}
	s.holds("Scratch!B8", "=COUNTA(A1:A6)")
	s.holds("Plan!H2:H3", "=D9*Rate 0.04")
	s.holds("Tax!A1", "=Rate")
	must(s.UndoRun("ann", "r1"))
	s.holds("Vendors!D2:D4", "  cash")
	equal(t, dump(s.another().current()), dump(s.current()))

	path := filepath.Join(t.TempDir(), "plan.xlsx")
	s.ok(s.Export(t.Context(), "ann", path, 0))
	file := must(workbook.ReadFile(t.Context(), path, workbook.ReadOptions{}))
	book := file.Open(workbook.Now())
	equal(t, book.Cell(s.cell("Plan!H2")).Text(), "377.4")
	features := must(book.Features(t.Context(), file.Source))
	equal(t, features[1].Comments[0].Text, "Fixed until June")
	equal(t, features[2].Charts[0].Title, "Spend")
}

func TestAllHistoryOfARoomOfFormat1CanBeUndone(t *testing.T) {
	s := format1(t)
	s.ok(s.Reject(Decision{Person: "ann", Proposal: "p7"}))
	s.release(bob, "l1")
	for _, person := range []string{"bob", "ann"} {
		outcome := "ok"
		for outcome == "ok" {
			outcome = errorOf(s.Undo(person))
		}
		equal(t, outcome, "nothing_to_undo")
	}
	book := s.current().Workbook()
	equal(t, fmt.Sprint(len(book.Sheets()), len(book.Names()), len(book.Charts(2)), len(s.current().Notes())), "2 1 0 0")
	s.holds("Plan!B3:C3", "40,12.5")
}

// The committed room is of an xlsx file, so this is how format 1 spells what only a CSV has.
func TestFormat1KeepsHowACSVWasWritten(t *testing.T) {
	s := format1(t)
	db := must(sql.Open("sqlite", s.path))
	must(db.ExecContext(t.Context(), "UPDATE base SET dialect = ?, reading = ?",
		`{"encoding":"utf-16le","bom":true,"delimiter":";","sepLine":true,"crlf":true,"decimalComma":true,"dayFirst":true,"asShown":true}`,
		`{"encoding":"utf-16","delimiter":"semicolon","decimal":"comma","dates":"dmy"}`))
	s.ok(db.Close())
	base := must(s.export()).base
	equal(t, base.Dialect, csv.Dialect{Encoding: "utf-16le", BOM: true, Delimiter: ";", SepLine: true, CRLF: true, DecimalComma: true, DayFirst: true, AsShown: true})
	equal(t, base.Reading, csv.Options{Encoding: "utf-16", Delimiter: "semicolon", Decimal: "comma", Dates: "dmy"})
}
