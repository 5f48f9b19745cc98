package room

import (
	"errors"
	"os"
	"path/filepath"
	"strings"

	"cellroom/engine/internal/fileid"
	"cellroom/engine/internal/safefile"
	"cellroom/engine/room/internal/store"
)

// knownFile returns where the user's file was when the room last saw it, and what the system knew it by.
func (r *Room) knownFile() (path string, id fileid.ID, err error) {
	base, err := read(r, func(tx *store.Tx, _ state) (base store.Base, err error) {
		if id, err = tx.FileID(); err != nil {
			return base, err
		}
		return tx.Base()
	})
	return base.Path, id, err
}

// FollowFile keeps the room with the user's file if that has been renamed within its folder, even where another has taken its old name.
// It also clears away what a killed save has left there.
func (r *Room) FollowFile() error {
	path, id, err := r.knownFile()
	if err != nil || path == "" {
		return err
	}
	safefile.Sweep(filepath.Dir(path))
	if id.Is(fileid.Of(path)) {
		return nil
	}
	if renamed := id.Beside(path); renamed != "" {
		return r.MoveFile(renamed)
	}
	return nil
}

// noteFile takes the file that is now at the room's path for its own. Call it when the two are known to agree.
func (r *Room) noteFile() error {
	path, id, err := r.knownFile()
	now := fileid.Of(path)
	if err != nil || now == id || now == (fileid.ID{}) {
		return err
	}
	return r.write(func(t *txn) error { return t.SetFile(path) })
}

// MoveFile tells the room that the user's file has another path.
func (r *Room) MoveFile(path string) error {
	r.mu.Lock()
	defer r.mu.Unlock()
	err := r.writeLocked(func(t *txn) error {
		return errors.Join(t.SetFile(path), t.log(onDisk, "file_moved", filepath.Base(path)))
	})
	if err != nil {
		return err
	}
	r.writes, r.snapshot = -1, snapshotDebt{} // formulas can read the file's name, so all is read again
	return r.store.Read(r.load)
}

// Kinship says how surely a file is the one that a room stands for.
type Kinship int

// The degrees of kinship, the surest last.
const (
	Unrelated   Kinship = iota
	CarriedOver         // the room's file is gone, and this is what moving it to another disk would make
	SamePath            // though another program may have replaced it
	SameFile            // under whatever name
)

// Kinship compares a file, whose path has no links in it, with the room's.
func (s Summary) Kinship(file string) Kinship {
	known, id := s.stored.FileID, fileid.Of(file)
	switch {
	case s.File == "":
		return Unrelated
	case known.Is(id) && (s.File == file || !isOtherLink(s.File, file, known)):
		return SameFile
	case s.File == file:
		return SamePath
	case fileid.Of(s.File) == (fileid.ID{}) && s.isCarriedTo(file, id):
		return CarriedOver
	}
	return Unrelated
}

// isOtherLink reports whether a file still has its old name beside a new one. On some systems a name in another case is the same name.
func isOtherLink(old, file string, id fileid.ID) bool {
	resolved, _ := filepath.EvalSymlinks(old)
	return id.Is(fileid.Of(old)) && !strings.EqualFold(resolved, file)
}

// isCarriedTo goes by what such a move keeps: the content and the time of the last change.
// On the same disk it wants the name kept too, since a file with another is a copy. A room of format 1 knows only the content.
func (s Summary) isCarriedTo(file string, id fileid.ID) bool {
	known := s.stored.FileID
	if known != (fileid.ID{}) {
		isCopy := known.Device == id.Device && filepath.Base(s.File) != filepath.Base(file)
		if isCopy || !sameTime(known.Modified, id.Modified) || known.Beside(s.File) != "" || known.Beside(file) != "" {
			return false
		}
	}
	data, err := os.ReadFile(file)
	return err == nil && hash(data) == s.stored.Hash
}

// sameTime allows for a disk that keeps times to two seconds, as many removable ones do.
func sameTime(kept, carried int64) bool {
	const second = 1e9
	return kept == carried || carried%(second/100) == 0 && max(kept-carried, carried-kept) <= 2*second
}
