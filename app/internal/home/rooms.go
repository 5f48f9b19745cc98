package home

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"cellroom/engine/room"
	"cellroom/engine/sheet"
	"cellroom/engine/workbook"
)

// Opened is an open room, and what the user should be told about it.
type Opened struct {
	*room.Room
	Path   string // the room's own file
	Notice string

	Diverged *room.Diverged // set if it was opened Undecided, and its file could not be merged
}

// Side is whose version of a file stands when its changes on disk cannot be merged into its room.
type Side string

// The sides.
const (
	Ask       Side = ""          // opening is refused with a *room.Diverged
	Undecided Side = "undecided" // the room opens as it is, for a window to ask in
	Mine      Side = "mine"      // the room stays as it is, and saving overwrites the file
	Theirs    Side = "theirs"    // the file gets a new room with the notes, and the earlier room stays as it is
)

// Open is OpenKeeping for whoever cannot ask. It takes theirs, so that nobody works on old numbers.
func (h Home) Open(ctx context.Context, person, path string, options workbook.ReadOptions) (Opened, error) {
	return h.OpenKeeping(ctx, person, path, options, Theirs)
}

// OpenKeeping opens a room, or the room of a workbook file, which is made on first use and found again by the file's path.
// What another program has changed in that file since is merged in, or else side decides.
func (h Home) OpenKeeping(ctx context.Context, person, path string, options workbook.ReadOptions, side Side) (opened Opened, err error) {
	if !workbook.IsFile(path) {
		if opened.Room, err = room.Open(path); err == nil && side == Mine {
			if _, err = CatchUp(ctx, opened.Room, person, side); err != nil {
				return Opened{}, errors.Join(err, opened.Close())
			}
		}
		opened.Path = path
		return opened, err
	}
	rooms, err := h.roomsOf(path)
	if err != nil {
		return opened, err
	}
	if rooms.latest == 0 {
		return rooms.start(ctx, person, options, nil)
	}
	opened.Path = rooms.path(rooms.latest)
	if opened.Room, err = room.Open(opened.Path); err != nil {
		return Opened{}, err
	}
	if opened.Notice, err = CatchUp(ctx, opened.Room, person, side); err == nil {
		if opened.Notice == "" && options != (workbook.ReadOptions{}) {
			opened.Notice = "This file was read before, so its room keeps that reading. To read it another way, import it into a new room."
		}
		return opened, nil
	}
	diverged, ok := errors.AsType[*room.Diverged](err)
	if ok && side == Undecided && !diverged.Harmless {
		opened.Diverged = diverged
		return opened, nil
	}
	defer opened.Close()
	if !ok {
		return Opened{}, err
	}
	if side == Ask && !diverged.Harmless {
		diverged.Message += " Yours is in the room " + opened.Path + "."
		return Opened{}, diverged
	}
	fresh, err := rooms.start(ctx, person, options, opened.Room)
	if !diverged.Harmless {
		fresh.Notice = fmt.Sprintf("%s has been changed by another program, so it was read afresh. Your work on the old version is kept in %s.",
			filepath.Base(path), opened.Path)
	}
	return fresh, err
}

// CatchUp merges a room's file into it, and says what came of that.
func CatchUp(ctx context.Context, r *room.Room, person string, side Side) (notice string, err error) {
	merged, err := r.MergeFile(ctx)
	if _, diverged := errors.AsType[*room.Diverged](err); diverged && side == Mine {
		return "", r.KeepMine(person)
	}
	if !merged {
		return "", err
	}
	waiting, err := r.Proposals("")
	if slices.ContainsFunc(waiting, func(p room.Proposal) bool { return p.Cause == room.CauseFileChanged }) {
		return "Another program has changed the file. Its changes were brought in, but for cells that were also changed here: those wait in review.", err
	}
	return "Another program has changed the file, and its changes were brought in.", err
}

// SaveAs writes a room's workbook to another file, and starts that file's room with the notes. The old file is left alone.
// Open then finds the new room.
func (h Home) SaveAs(ctx context.Context, person string, from *room.Room, path string) error {
	if err := from.Export(ctx, person, path, 0); err != nil {
		return err
	}
	rooms, err := h.roomsOf(path)
	if err != nil {
		return err
	}
	if old, err := from.File(); err != nil || old.Path == rooms.file {
		return err
	}
	opened, err := rooms.start(ctx, person, workbook.ReadOptions{}, from)
	if err != nil {
		return err
	}
	return opened.Close()
}

// NewRoom makes the room of an empty workbook that has no file yet, and returns its path.
func (h Home) NewRoom(person string) (string, error) {
	dir, err := h.Folder("rooms")
	if err != nil {
		return "", err
	}
	for n := 1; ; n++ {
		if path := filepath.Join(dir, fmt.Sprintf("Workbook %d.room", n)); !exists(path) {
			return path, room.Create(person, path, workbook.New("Sheet1"))
		}
	}
}

// fileRooms are the rooms that a file has had, numbered from 1.
type fileRooms struct {
	file, stem string
	latest     int
}

func (h Home) roomsOf(path string) (rooms fileRooms, err error) {
	if rooms.file, err = filepath.EvalSymlinks(path); err != nil {
		return rooms, sheet.Refuse("file_not_found", "Cannot open %s: %v.", path, errors.Unwrap(err))
	}
	if rooms.file, err = filepath.Abs(rooms.file); err != nil {
		return rooms, err
	}
	dir, err := h.Folder("rooms")
	rooms.stem = filepath.Join(dir, fmt.Sprintf("%.60s-%.6x", filepath.Base(rooms.file), sha256.Sum256([]byte(rooms.file))))
	for exists(rooms.path(rooms.latest + 1)) {
		rooms.latest++
	}
	return rooms, err
}

func (f fileRooms) path(n int) string { return fmt.Sprintf("%s-%d.room", f.stem, n) }

// start makes the file's next room, with the notes of an earlier one if that is given.
func (f fileRooms) start(ctx context.Context, person string, options workbook.ReadOptions, earlier *room.Room) (opened Opened, err error) {
	opened.Path = f.path(f.latest + 1)
	// Another process may be making the same room at this moment, and either one will do.
	imported, err := room.Import(ctx, person, f.file, opened.Path, options)
	if err != nil && !exists(opened.Path) {
		return Opened{}, err
	}
	opened.Notice = strings.Join(imported.Notes, " ")
	if opened.Room, err = room.Open(opened.Path); err != nil || earlier == nil {
		return opened, err
	}
	if err := opened.Inherit(person, earlier); err != nil {
		return Opened{}, errors.Join(err, opened.Close())
	}
	return opened, nil
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}
