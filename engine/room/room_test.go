package room

import (
	"context"
	"fmt"
	"os"
	"strings"
	"testing"

	"cellroom/engine/sheet"
)

// dump returns all that must be the same in every process: inputs, results, styles, versions, layout, names and notes.
func dump(v *View) string {
	var text strings.Builder
	book := v.Workbook()
	fmt.Fprintln(&text, v.Revision, book.Names(), v.Notes())
	for _, s := range book.Sheets() {
		fmt.Fprintln(&text, s)
		for c := range book.Cells(sheet.Range{Sheet: s.ID, Rect: sheet.Everything()}) {
			fmt.Fprintln(&text, c.At, c.Typed(), c.Value(), c.Doubt(), c.Style(), v.Version(c.At.Range()))
		}
	}
	return text.String()
}

func TestEveryProcessSeesTheSameRoomAcrossSnapshots(t *testing.T) {
	a := newStage(t, budget)
	b := a.another()
	a.enter(ann, "E1", "=RAND()+NOW()", "F1", "=SEQUENCE(B2)", "G1", "=[other.xlsx]Plan!A1", "H900", "gone soon")
	a.do(ann, sheet.AddSheet{Sheet: 9, Name: "Copy", Index: 1, CopyOf: 1}, sheet.Note{Name: "Plan", Text: "one"})
	for i := range 300 {
		writer := []*stage{a, a, b}[i%3]
		writer.enter(bob, fmt.Sprint("B", 2+i%40), fmt.Sprint(i, "%"))
		switch i {
		case 100:
			writer.do(ann, rows(3, 300), sheet.DefineName{Name: sheet.Name{Name: "Rent", Formula: "data!$B$2"}})
		case 150:
			writer.enter(ann, "H:H", "", "B2", "3")
		case 200:
			writer.do(ann, sheet.DeleteSheet{Sheet: 9})
		}
		if i%50 == 49 {
			equal(t, dump(b.current()), dump(a.current()))
			equal(t, dump(a.another().current()), dump(a.current()))
		}
	}
	if cost := a.another().snapshot.cost; cost >= snapshotAt {
		t.Errorf("opening replays a log that costs %d", cost)
	}
}

func TestWaitWakesForAnotherProcess(t *testing.T) {
	s := newStage(t, budget)
	pulse, err := s.Wait(t.Context(), 0)
	s.ok(err)
	stopped, stop := context.WithCancel(t.Context())
	stop()
	equal(t, errorOf(s.Wait(stopped, pulse)), context.Canceled.Error())

	woken := make(chan error)
	go func() {
		_, err := s.Wait(t.Context(), pulse)
		woken <- err
	}()
	s.another().lock(bob, "B2")
	s.ok(<-woken)
}

func TestACopyOfAnIdleRoomIsWhole(t *testing.T) {
	s := newStage(t, budget)
	s.enter(ann, "B2", "1")
	s.checkpoint()
	data, err := os.ReadFile(s.path)
	s.ok(err)
	copied := &stage{t: t, path: s.path + ".copy"}
	s.ok(os.WriteFile(copied.path, data, 0o600))
	copied.another().holds("B2", "1")
}
