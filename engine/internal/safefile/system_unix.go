//go:build unix

package safefile

import (
	"io/fs"
	"os"
	"slices"
	"strings"
	"syscall"

	"golang.org/x/sys/unix"
)

// lockFolder takes a lock that ends with the process: a shared one, or an exclusive one if that needs no wait.
func lockFolder(folder string, exclusive bool) (release func(), locked bool) {
	handle, err := os.Open(folder)
	if err != nil {
		return func() {}, false
	}
	how := unix.LOCK_SH
	if exclusive {
		how = unix.LOCK_EX | unix.LOCK_NB
	}
	return func() { _ = handle.Close() }, unix.Flock(int(handle.Fd()), how) == nil
}

// copyAttributes gives a new file the owner, group, permissions and extended attributes of the one at path, which
// on Linux include its access list. What the system does not allow is left out.
func copyAttributes(file *os.File, path string, old fs.FileInfo) {
	if stat, ok := old.Sys().(*syscall.Stat_t); ok {
		_ = file.Chown(-1, int(stat.Gid)) // which a member of the group may do, though not the next
		_ = file.Chown(int(stat.Uid), -1)
	}
	kept := attributeNames(path)
	for _, inherited := range attributeNames(file.Name()) {
		if !slices.Contains(kept, inherited) {
			_ = unix.Removexattr(file.Name(), inherited)
		}
	}
	for _, name := range kept {
		if value, err := sized(func(buffer []byte) (int, error) { return unix.Getxattr(path, name, buffer) }); err == nil {
			_ = unix.Setxattr(file.Name(), name, value, 0)
		}
	}
	_ = file.Chmod(old.Mode())
}

func attributeNames(path string) []string {
	list, _ := sized(func(buffer []byte) (int, error) { return unix.Listxattr(path, buffer) })
	return strings.FieldsFunc(string(list), func(r rune) bool { return r == 0 })
}

// sized makes a system call that gives the size of its answer when it has no buffer.
func sized(call func(buffer []byte) (int, error)) ([]byte, error) {
	size, err := call(nil)
	if err != nil || size == 0 {
		return nil, err
	}
	buffer := make([]byte, size)
	if size, err = call(buffer); err != nil {
		return nil, err
	}
	return buffer[:size], nil
}
