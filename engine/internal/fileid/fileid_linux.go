package fileid

import (
	"time"

	"golang.org/x/sys/unix"
)

// Of returns the ID of the file at a path.
func Of(path string) ID {
	var stat unix.Statx_t
	if unix.Statx(unix.AT_FDCWD, path, 0, unix.STATX_INO|unix.STATX_MTIME|unix.STATX_BTIME, &stat) != nil {
		return ID{}
	}
	nanoseconds := func(t unix.StatxTimestamp) int64 { return time.Unix(t.Sec, int64(t.Nsec)).UnixNano() }
	return ID{unix.Mkdev(stat.Dev_major, stat.Dev_minor), stat.Ino, nanoseconds(stat.Btime), nanoseconds(stat.Mtime)}
}
