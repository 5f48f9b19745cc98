//go:build unix

package room

import (
	"fmt"
	"io"
	"os/signal"
	"strings"
	"syscall"
	"testing"
)

func init() { workers["fill the disk"] = fillTheDisk }

// fillTheDisk makes a write that does not fit, with a limit on the size of files standing in for a full disk.
func fillTheDisk(s *stage, limit int) {
	signal.Ignore(syscall.SIGXFSZ)
	s.ok(syscall.Setrlimit(syscall.RLIMIT_FSIZE, &syscall.Rlimit{Cur: uint64(limit), Max: uint64(limit)}))
	_, err := s.Submit(Edit{Actor: ann, Base: 1, Changes: append(s.typed("B2", "1"), note(strings.Repeat("x", 2*limit))...)})
	s.holds("B2", "100")
	s.enter(ann, "B3", "2")
	fmt.Print(err)
}

func TestAFullDiskFailsTheWriteAndLeavesTheRoomWhole(t *testing.T) {
	s := newStage(t, budget)
	worker, out := s.startWorker("fill the disk", 300_000)
	said, _ := io.ReadAll(out)
	s.ok(worker.Wait())
	if !strings.Contains(string(said), "is full") {
		t.Errorf("the error was: %s", said)
	}
	s.holds("B2:B3", "100 2")
	equal(t, len(s.current().Notes()), 0)
}
