// Package fileid tells a file that has been renamed from a copy of it.
package fileid

import (
	"os"
	"path/filepath"
	"strings"
)

// ID is what the system knows a file by, whatever its name. The zero value stands for no file. Rooms store it.
type ID struct {
	Device   uint64 `json:"device"`
	Number   uint64 `json:"number"`
	Created  int64  `json:"created"` // in Unix nanoseconds, or 0 if the file system does not keep it
	Modified int64  `json:"modified"`
}

// Is reports whether both are one file. A deleted file's number is given out again, so a time must agree too.
func (id ID) Is(other ID) bool {
	if id == (ID{}) || id.Device != other.Device || id.Number != other.Number {
		return false
	}
	return id.Created == other.Created && (id.Created != 0 || id.Modified == other.Modified)
}

// Beside returns the path that the file has now, if it is in the folder of its old path and has kept its ending. Otherwise it returns "".
func (id ID) Beside(old string) string {
	folder := filepath.Dir(old)
	entries, _ := os.ReadDir(folder) // if the folder is gone, so is the file
	for _, entry := range entries {
		path := filepath.Join(folder, entry.Name())
		if entry.Type().IsRegular() && strings.EqualFold(filepath.Ext(path), filepath.Ext(old)) && id.Is(Of(path)) {
			return path
		}
	}
	return ""
}
