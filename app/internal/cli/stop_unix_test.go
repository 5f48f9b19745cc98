//go:build unix

package cli

import (
	"context"
	"errors"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
)

func TestAStoppedCommandChangesNothing(test *testing.T) {
	t := newTerminal(test)
	t.put("data.csv", "a,b\n1,2\n")
	t.put("more.csv", "c\n3\n")
	t.put("terms.txt", "Pay soon.")
	t.run("write data.csv A2 5", exitDone)
	t.run(`tool data.csv write_locked_cells {"ops":[{"cell":"B2","value":7}],"baseVersion":2}`, exitNo)
	stopped, stop := context.WithCancel(t.Context())
	stop()
	for _, line := range []string{
		"write data.csv A2 6", "undo data.csv", "review accept data.csv --all", "review reject data.csv --all", "import more.csv --into data.csv",
		`tool data.csv write_locked_cells {"ops":[{"cell":"A3","value":7}],"baseVersion":2} --apply`, "knowledge import data.csv terms.txt",
		"export data.csv -o data.csv", "export data.csv -o copy.csv", "import data.csv -o new.room",
	} {
		var out strings.Builder
		if status := Run(stopped, strings.Fields(line+" --json"), &out, io.Discard); status != exitNo || !strings.Contains(out.String(), `"cancelled"`) {
			t.Errorf("%s: status %d, %s", line, status, &out)
		}
	}
	t.run("read data.csv A2 --json", exitDone, `"revision":2`)
	t.run("review list data.csv --json", exitDone, `"p1"`)
	t.run("knowledge search data.csv soon", exitNo)
	saved := t.get("data.csv")
	if files, _ := filepath.Glob("*.*"); saved != "a,b\n1,2\n" || len(files) != 3 {
		t.Errorf("the file holds %q, among %v", saved, files)
	}
}

func TestASignalEndsACommandThatIsStuck(test *testing.T) {
	t := newTerminal(test)
	t.put("data.csv", "a\n1\n")
	program, err := os.Executable()
	if err := errors.Join(err, syscall.Mkfifo("stuck.txt", 0o600)); err != nil {
		t.Fatal(err)
	}
	for _, signal := range []os.Signal{os.Interrupt, syscall.SIGTERM} {
		var out strings.Builder
		child := exec.CommandContext(t.Context(), program)
		child.Env, child.Stdout = append(os.Environ(), childVariable+"=knowledge import data.csv stuck.txt --json"), &out
		if err := child.Start(); err != nil {
			t.Fatal(err)
		}
		pipe, err := os.OpenFile("stuck.txt", os.O_WRONLY, 0) // it returns once the child reads, and nothing is ever written
		if err := errors.Join(err, child.Process.Signal(signal)); err != nil {
			t.Fatal(err)
		}
		_ = child.Wait()
		_ = pipe.Close()
		if child.ProcessState.ExitCode() != exitNo || !strings.Contains(out.String(), `"cancelled"`) {
			t.Errorf("%v: %v, %s", signal, child.ProcessState, &out)
		}
	}
}
