package safefile

import (
	"io/fs"
	"os"
	"syscall"

	"golang.org/x/sys/windows"
)

// lockFolder has nothing to do, since Windows removes no file that is open.
func lockFolder(string, bool) (release func(), locked bool) { return func() {}, true }

// copyAttributes gives a new file the owner, group, access list, attributes and mark of origin of the one at path.
// What the system does not allow is left out.
func copyAttributes(file *os.File, path string, old fs.FileInfo) {
	const origin = ":Zone.Identifier"
	if zone, err := os.ReadFile(path + origin); err == nil {
		_ = os.WriteFile(file.Name()+origin, zone, 0o600)
	}
	const settable = windows.FILE_ATTRIBUTE_HIDDEN | windows.FILE_ATTRIBUTE_SYSTEM | windows.FILE_ATTRIBUTE_NOT_CONTENT_INDEXED
	data, known := old.Sys().(*syscall.Win32FileAttributeData)
	if name, err := windows.UTF16PtrFromString(file.Name()); err == nil && known {
		_ = windows.SetFileAttributes(name, data.FileAttributes&settable|windows.FILE_ATTRIBUTE_ARCHIVE)
	}
	copySecurity(file.Name(), path)
}

func copySecurity(to, from string) {
	const owners = windows.OWNER_SECURITY_INFORMATION | windows.GROUP_SECURITY_INFORMATION
	descriptor, err := windows.GetNamedSecurityInfo(from, windows.SE_FILE_OBJECT, owners|windows.DACL_SECURITY_INFORMATION)
	if err != nil {
		return
	}
	owner, _, _ := descriptor.Owner()
	group, _, _ := descriptor.Group()
	_ = windows.SetNamedSecurityInfo(to, windows.SE_FILE_OBJECT, owners, owner, group, nil, nil)

	access, _, err := descriptor.DACL()
	if err != nil {
		return
	}
	what := windows.SECURITY_INFORMATION(windows.DACL_SECURITY_INFORMATION)
	if control, _, _ := descriptor.Control(); control&windows.SE_DACL_PROTECTED != 0 {
		what |= windows.PROTECTED_DACL_SECURITY_INFORMATION
	}
	_ = windows.SetNamedSecurityInfo(to, windows.SE_FILE_OBJECT, what, nil, nil, access, nil)
}
