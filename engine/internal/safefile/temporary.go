package safefile

import (
	"crypto/rand"
	"os"
	"path/filepath"
	"regexp"
)

// temporaryName also matches the journals that SQLite keeps beside such a file.
var temporaryName = regexp.MustCompile(`^\.cellroom-[A-Z2-7]{26}(-journal|-wal|-shm)?$`)

// CreateTemporary makes a hidden file in a folder. Call remove when it has been renamed or is of no more use.
// If the process is killed first, the next Sweep removes it.
func CreateTemporary(folder string, perm os.FileMode) (file *os.File, remove func(), err error) {
	Sweep(folder)
	release, _ := lockFolder(folder, false)
	file, err = os.OpenFile(filepath.Join(folder, ".cellroom-"+rand.Text()), os.O_WRONLY|os.O_CREATE|os.O_EXCL, perm)
	if err != nil {
		release()
		return nil, nil, err
	}
	return file, func() {
		_ = os.Remove(file.Name()) // it is gone if it was renamed
		release()
	}, nil
}

// Sweep removes the temporary files that killed processes have left in a folder. While any is in use, it leaves them all.
func Sweep(folder string) {
	release, alone := lockFolder(folder, true)
	defer release()
	if !alone {
		return
	}
	entries, _ := os.ReadDir(folder) // what cannot be listed or removed stays
	for _, entry := range entries {
		if temporaryName.MatchString(entry.Name()) {
			_ = os.Remove(filepath.Join(folder, entry.Name()))
		}
	}
}
