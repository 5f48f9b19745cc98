package safefile

import (
	"errors"
	"io"
	"os"
	"path/filepath"
	"testing"
)

func writing(text string, err error) func(io.Writer) error {
	return func(w io.Writer) error {
		_, _ = io.WriteString(w, text)
		return err
	}
}

func TestAFileIsReplacedWholeOrNotAtAll(t *testing.T) {
	dir := t.TempDir()
	file, link := filepath.Join(dir, "plan.csv"), filepath.Join(dir, "link.csv")
	if err := errors.Join(os.WriteFile(file, []byte("old"), 0o600), os.Symlink(file, link)); err != nil {
		t.Fatal(err)
	}
	for _, c := range []struct {
		err  error
		want string
	}{{io.ErrShortWrite, "old"}, {nil, "new"}} {
		err := Write(link, writing("new", c.err))
		data, _ := os.ReadFile(file)
		info, _ := os.Stat(file)
		entries, _ := os.ReadDir(dir)
		if !errors.Is(err, c.err) || string(data) != c.want || len(entries) != 2 || info.Mode().Perm() != 0o600 {
			t.Errorf("got %v, %q, %v and %v", err, data, entries, info.Mode())
		}
	}
	if err := errors.Join(os.Chmod(file, 0o400), Write(file, writing("newer", nil))); err == nil {
		t.Error("a read-only file was replaced")
	}
}

func TestWhatAnotherProgramSavesDuringAWriteStands(t *testing.T) {
	file := filepath.Join(t.TempDir(), "plan.csv")
	for _, theirs := range []string{"made", "written over"} {
		touched := Watch(file)
		if touched() {
			t.Fatal("a file that was left alone counts as touched")
		}
		err := WriteUnless(file, func(io.Writer) error { return os.WriteFile(file, []byte(theirs), 0o600) }, func() error {
			if touched() {
				return os.ErrExist
			}
			return nil
		})
		data, _ := os.ReadFile(file)
		if entries, _ := os.ReadDir(filepath.Dir(file)); !errors.Is(err, os.ErrExist) || string(data) != theirs || len(entries) != 1 {
			t.Errorf("got %v, %q and %v", err, data, entries)
		}
	}
}
