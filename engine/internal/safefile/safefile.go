// Package safefile replaces a user's file whole or not at all, whenever the process or the machine stops.
package safefile

import (
	"bufio"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"cellroom/engine/sheet"
)

// Write has fill write a temporary file beside path, syncs it and renames it.
// A file that is replaced keeps its permissions, and a link to it stays a link.
func Write(path string, fill func(io.Writer) error) error {
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	old, err := os.Stat(path)
	if err == nil && (!old.Mode().IsRegular() || old.Mode()&0o200 == 0) {
		return sheet.Refuse("cannot_write", "Cannot write %s: it is read-only or not a plain file. Choose another name.", path)
	}
	temporary := filepath.Join(filepath.Dir(path), ".cellroom-"+rand.Text())
	file, err := os.OpenFile(temporary, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return sheet.Refuse("cannot_write", "Cannot write %s: %v.", path, errors.Unwrap(err))
	}
	defer os.Remove(temporary)
	if err := errors.Join(write(file, old, fill), file.Close()); err != nil {
		return err
	}
	if err := os.Rename(temporary, path); err != nil {
		return fmt.Errorf("cannot replace %s; if Excel has it open, close it there and save again: %w", path, errors.Unwrap(err))
	}
	// Not every system can sync a folder, and the file is whole either way.
	if folder, err := os.Open(filepath.Dir(path)); err == nil {
		_ = folder.Sync()
		_ = folder.Close()
	}
	return nil
}

func write(file *os.File, old fs.FileInfo, fill func(io.Writer) error) error {
	if old != nil {
		_ = file.Chmod(old.Mode().Perm()) // not every file system has permissions
	}
	buffered := bufio.NewWriterSize(file, 1<<16)
	if err := fill(buffered); err != nil {
		return err
	}
	if err := buffered.Flush(); err != nil {
		return err
	}
	return file.Sync()
}
