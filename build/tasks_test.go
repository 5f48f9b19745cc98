package main

import (
	"os"
	"path/filepath"
	"testing"
)

func TestInstallPrefersAFolderOnThePath(t *testing.T) {
	root := t.TempDir()
	binary, goBin, localBin := filepath.Join(root, "cellroom"), filepath.Join(root, "go"), filepath.Join(root, "local")
	if err := os.WriteFile(binary, []byte("program"), 0o755); err != nil {
		t.Fatal(err)
	}
	for _, c := range []struct {
		path, want string
		onPath     bool
	}{{localBin, localBin, true}, {root, goBin, false}} {
		installed, onPath, err := installInto([]string{goBin, localBin}, []string{c.path}, binary)
		content, _ := os.ReadFile(filepath.Join(c.want, "cellroom"))
		if err != nil || onPath != c.onPath || string(content) != "program" {
			t.Errorf("with PATH=%s: installed %s, on the path %v, %v", c.path, installed, onPath, err)
		}
	}
}
