package store

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"cellroom/engine/internal/fileid"
	"cellroom/engine/sheet"
)

// Summary is what can be told of a room without reading its workbook.
type Summary struct {
	Base
	FileID        fileid.ID
	Latest        int // the last commit's revision
	Made, Changed time.Time
	Proposals     int
	Retired       bool
}

// The settings that a summary reads.
const (
	fileSetting    = "file"
	retiredSetting = "retired"
)

// Summarize reads a room of any known format, and neither checks nor changes it.
func Summarize(path string) (summary Summary, err error) {
	s, err := connect(path)
	if err != nil {
		return summary, err
	}
	defer s.Close()
	if err := s.identify(len(migrations)); err != nil {
		return summary, err
	}
	err = s.Read(func(tx *Tx) error {
		summary, _, err = first(each(tx, func(r *Summary) []any {
			return []any{&r.Latest, timeColumn{&r.Made}, timeColumn{&r.Changed}, &r.Proposals, &r.Retired}
		}, `SELECT revision, (SELECT time FROM commits ORDER BY revision LIMIT 1), time, (SELECT count(*) FROM proposals),
			(SELECT value FROM settings WHERE name = ?) IS (`+workStamp+`) FROM commits ORDER BY revision DESC LIMIT 1`, retiredSetting))
		if err != nil {
			return err
		}
		if summary.Base, err = tx.Base(); err != nil {
			return err
		}
		summary.FileID, err = tx.FileID()
		return err
	})
	return summary, s.AsDamage(err)
}

// workStamp is the SQL for a text that changes with anything that anyone does in a room.
const workStamp = `SELECT concat_ws(' ', (SELECT max(revision) FROM commits), (SELECT max(id) FROM activity), (SELECT max(id) FROM runs),
	(SELECT max(id) FROM messages), (SELECT count(*) FROM proposals), (SELECT total(version) FROM flows), (SELECT value FROM settings WHERE name = 'knowledge'))`

// Retire marks the room as of no more use, until anything more is done in it.
func (tx *Tx) Retire() error {
	return tx.exec("REPLACE INTO settings VALUES (?, ("+workStamp+"))", retiredSetting)
}

// HasConversations reports whether the room has any run or message.
func (tx *Tx) HasConversations() (bool, error) {
	n, err := tx.number("SELECT EXISTS (SELECT 1 FROM runs) OR EXISTS (SELECT 1 FROM messages)")
	return n > 0, err
}

// FileID returns what the system knew the user's file by when the room last saw it.
func (tx *Tx) FileID() (fileid.ID, error) {
	id, _, err := first(each(tx, func(id *fileid.ID) []any { return []any{asJSON(id)} }, "SELECT value FROM settings WHERE name = ?", fileSetting))
	return id, err
}

// SetFile says where the user's file is now.
func (tx *Tx) SetFile(path string) error {
	id := fileid.Of(path)
	return errors.Join(tx.exec("UPDATE base SET path = ?1 WHERE path <> ?1", path), tx.exec("REPLACE INTO settings VALUES (?, ?)", fileSetting, asJSON(&id)))
}

// Remove deletes a room's file and its backups, unless some program has it open.
func Remove(path string) error {
	s, err := connect(path)
	if err == nil {
		err = errors.Join(s.script("PRAGMA schema_version"), s.Close())
	}
	if err != nil && !IsDamage(err) {
		return err
	}
	// The last connection to close takes the log away.
	if _, missing := os.Lstat(path + "-wal"); missing == nil && err == nil {
		return sheet.Refuse("room_in_use", "%s is open, so it was not removed. Close it first.", filepath.Base(path))
	}
	if err := os.Remove(path); err != nil {
		return err
	}
	endings := []string{"-wal", "-shm"}
	for format := 1; format < len(migrations); format++ {
		endings = append(endings, fmt.Sprintf(".format%d.backup", format))
	}
	for _, ending := range endings {
		_ = os.Remove(path + ending) // few rooms have them
	}
	return nil
}
