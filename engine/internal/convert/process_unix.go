//go:build unix

package convert

import (
	"os/exec"
	"syscall"
)

// endWithChildren makes cancelling reach the process that LibreOffice's launcher starts.
func endWithChildren(command *exec.Cmd) {
	command.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	command.Cancel = func() error { return syscall.Kill(-command.Process.Pid, syscall.SIGKILL) }
}
