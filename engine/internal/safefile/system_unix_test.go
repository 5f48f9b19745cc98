//go:build unix

package safefile

import (
	"io"
	"os"
	"path/filepath"
	"slices"
	"syscall"
	"testing"

	"golang.org/x/sys/unix"
)

func TestASavedFileKeepsItsOwnerGroupAndAttributes(t *testing.T) {
	file := filepath.Join(t.TempDir(), "plan.csv")
	if err := os.WriteFile(file, []byte("old"), 0o640); err != nil {
		t.Fatal(err)
	}
	_ = os.Chown(file, 1234, 5678) // only an administrator can; anyone else's file stays their own
	tagged := unix.Setxattr(file, "user.project", []byte("budget"), 0) == nil
	before, _ := os.Stat(file)
	if err := Write(file, writing("new", nil)); err != nil {
		t.Fatal(err)
	}
	after, _ := os.Stat(file)
	was, is := before.Sys().(*syscall.Stat_t), after.Sys().(*syscall.Stat_t)
	if was.Uid != is.Uid || was.Gid != is.Gid || before.Mode() != after.Mode() {
		t.Errorf("%d:%d %v became %d:%d %v", was.Uid, was.Gid, before.Mode(), is.Uid, is.Gid, after.Mode())
	}
	tag, _ := sized(func(buffer []byte) (int, error) { return unix.Getxattr(file, "user.project", buffer) })
	if tagged && string(tag) != "budget" {
		t.Errorf("its tag is %q", tag)
	}
}

func TestWhatAKilledSaveLeftIsSweptAndALiveOneIsNot(t *testing.T) {
	folder := t.TempDir()
	for _, name := range []string{".cellroom-ABCDEFGHIJKLMNOPQRSTUVWXYZ", ".cellroom-notes"} {
		if err := os.WriteFile(filepath.Join(folder, name), nil, 0o600); err != nil {
			t.Fatal(err)
		}
	}
	err := Write(filepath.Join(folder, "plan.csv"), func(io.Writer) error {
		Sweep(folder)
		return nil
	})
	left, _ := filepath.Glob(filepath.Join(folder, "*"))
	if want := []string{filepath.Join(folder, ".cellroom-notes"), filepath.Join(folder, "plan.csv")}; err != nil || !slices.Equal(left, want) {
		t.Errorf("got %v, and the files %v", err, left)
	}
}
