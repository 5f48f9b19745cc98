package cli

import (
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestAuditFindsAndRepairsAnOverwrittenFormula(t *testing.T) {
	folder := t.TempDir()
	t.Setenv("CELLROOM_HOME", folder)
	file, fixed := filepath.Join(folder, "plan.csv"), filepath.Join(folder, "fixed.csv")
	if err := os.WriteFile(file, []byte("1\n2\n3\n4\n5\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	for _, step := range []struct {
		args   []string
		status int
		prints string
	}{
		{[]string{"write", file, "B1:B5", "=A1*2"}, exitDone, ""},
		{[]string{"write", file, "B3", "99"}, exitDone, ""},
		{[]string{"audit", file, "--json"}, exitNo, `"fix":[{"cell":"plan!B3","value":"=A3*2"}]`},
		{[]string{"audit", file, "--fix", "-o", fixed}, exitDone, "1 finding, 1 fixed."},
		{[]string{"audit", file, "--json"}, exitDone, `{"findings":[]}`},
	} {
		var out strings.Builder
		if status := Run(t.Context(), step.args, &out, io.Discard); status != step.status || !strings.Contains(out.String(), step.prints) {
			t.Fatalf("%v gave status %d and %s", step.args, status, out.String())
		}
	}
	if got, _ := os.ReadFile(fixed); string(got) != "1,2\n2,4\n3,6\n4,8\n5,10\n" {
		t.Errorf("the repaired file holds %q", got)
	}
}
