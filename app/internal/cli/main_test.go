package cli

import (
	"os"
	"strings"
	"testing"
)

// childVariable holds a command line for the test's own program to run, as a process that can be killed.
const childVariable = "CELLROOM_TEST_CHILD"

// TestMain keeps the tests from the model servers of whoever runs them.
func TestMain(m *testing.M) {
	_ = os.Setenv("CELLROOM_LOCAL_SERVERS", "none")
	if line, isChild := os.LookupEnv(childVariable); isChild {
		os.Exit(Main(strings.Split(line, " "), os.Stdout, os.Stderr))
	}
	m.Run()
}
