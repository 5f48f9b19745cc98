package home

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"cellroom/engine/room"
	"cellroom/engine/sheet"
	"cellroom/engine/workbook"
)

// Opened is an open room, and what the user should be told about it.
type Opened struct {
	*room.Room
	Path   string // the room's own file
	Notice string
}

// Open opens a room, or the room of a workbook file, which is made on first use and found again by the file's path.
//
// If another program has changed the file since, it gets a new room, so that nobody works on old numbers.
// The earlier room stays as it is.
func (h Home) Open(ctx context.Context, person, path string, options workbook.ReadOptions) (Opened, error) {
	if !workbook.IsFile(path) {
		r, err := room.Open(path)
		return Opened{Room: r, Path: path}, err
	}
	file, err := filepath.EvalSymlinks(path)
	if err != nil {
		return Opened{}, sheet.Refuse("file_not_found", "Cannot open %s: %v.", path, errors.Unwrap(err))
	}
	if file, err = filepath.Abs(file); err != nil {
		return Opened{}, err
	}
	dir, err := h.Folder("rooms")
	if err != nil {
		return Opened{}, err
	}
	stem := filepath.Join(dir, fmt.Sprintf("%.60s-%.6x", filepath.Base(file), sha256.Sum256([]byte(file))))
	numbered := func(n int) string { return fmt.Sprintf("%s-%d.room", stem, n) }
	latest := 0
	for exists(numbered(latest + 1)) {
		latest++
	}
	var notice string
	if latest > 0 {
		opened, current, err := reopen(numbered(latest), options)
		if err != nil || current {
			return opened, err
		}
		notice = opened.Notice
	}
	opened := Opened{Path: numbered(latest + 1), Notice: notice}
	// Another process may be making the same room at this moment, and either one will do.
	if _, err := room.Import(ctx, person, file, opened.Path, options); err != nil && !exists(opened.Path) {
		return Opened{}, err
	}
	opened.Room, err = room.Open(opened.Path)
	return opened, err
}

// reopen opens a file's room if it is current. Otherwise it closes it, and says if work is left in it.
func reopen(path string, options workbook.ReadOptions) (opened Opened, current bool, err error) {
	r, err := room.Open(path)
	if err != nil {
		return opened, false, err
	}
	changed, err := r.ChangedOnDisk()
	if err == nil && !changed {
		if options != (workbook.ReadOptions{}) {
			opened.Notice = "This file was read before, so its room keeps that reading. To read it another way, import it into a new room."
		}
		opened.Room, opened.Path = r, path
		return opened, true, nil
	}
	file, fileErr := r.File()
	pending, pendingErr := r.Proposals(Person())
	if !file.Saved || len(pending) > 0 {
		opened.Notice = fmt.Sprintf("%s has been changed by another program, so it was read afresh. Your unsaved work on the old version is kept in %s.",
			filepath.Base(file.Path), path)
	}
	return opened, false, errors.Join(err, fileErr, pendingErr, r.Close())
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}
