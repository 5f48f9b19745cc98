package fileid

import "golang.org/x/sys/unix"

// Of returns the ID of the file at a path.
func Of(path string) ID {
	var stat unix.Stat_t
	if unix.Stat(path, &stat) != nil {
		return ID{}
	}
	return ID{uint64(stat.Dev), stat.Ino, stat.Btim.Nano(), stat.Mtim.Nano()}
}
