//go:build !unix

package convert

import "os/exec"

// endWithChildren has nothing to add where there are no process groups.
func endWithChildren(*exec.Cmd) {}
