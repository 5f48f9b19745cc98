package fileid

import (
	"os"

	"golang.org/x/sys/windows"
)

// Of returns the ID of the file at a path.
func Of(path string) ID {
	file, err := os.Open(path)
	if err != nil {
		return ID{}
	}
	defer file.Close()
	var info windows.ByHandleFileInformation
	if windows.GetFileInformationByHandle(windows.Handle(file.Fd()), &info) != nil {
		return ID{}
	}
	number := uint64(info.FileIndexHigh)<<32 | uint64(info.FileIndexLow)
	return ID{uint64(info.VolumeSerialNumber), number, info.CreationTime.Nanoseconds(), info.LastWriteTime.Nanoseconds()}
}
