package main

import (
	"os"
	"strings"
	"testing"
)

func TestNodeIsRecent(t *testing.T) {
	for version, want := range map[string]bool{
		"": false, "v18.20.4": false, "v20.18.0": false, "v20.19.0": true, "v21.7.0": false, "v22.11.0": false, "v22.12.0": true, "v24.0.0": true,
	} {
		if got := nodeIsRecent(version); got != want {
			t.Errorf("nodeIsRecent(%q) = %v", version, got)
		}
	}
}

func TestLockFileWorksWithAnyRegistry(t *testing.T) {
	lock, err := os.ReadFile("../frontend/package-lock.json")
	if err != nil {
		t.Fatal(err)
	}
	if strings.Contains(string(lock), `"resolved"`) {
		t.Error("package-lock.json records download addresses; make it again with frontend/.npmrc in force")
	}
}
