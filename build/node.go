package main

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
)

const frontend = "frontend"

// npmRun runs one of the page's scripts, first installing its packages if the lock file has changed.
func npmRun(script string) error {
	if version := output("node", "--version"); !nodeIsRecent(version) || !has("npm") {
		return fmt.Errorf("building the page needs npm and Node.js 20.19, 22.12 or later, but found %q: get them from https://nodejs.org", version)
	}
	lock, err := os.ReadFile(filepath.Join(frontend, "package-lock.json"))
	if err != nil {
		return err
	}
	wanted := sha256.Sum256(lock)
	stamp := filepath.Join(frontend, "node_modules", ".installed")
	if installed, _ := os.ReadFile(stamp); !bytes.Equal(installed, wanted[:]) {
		if err := run(frontend, nil, "npm", "ci", "--no-audit", "--no-fund"); err != nil {
			return err
		}
		if err := os.WriteFile(stamp, wanted[:], 0o644); err != nil {
			return err
		}
	}
	return run(frontend, nil, "npm", "run", "--silent", script)
}

// nodeIsRecent reports whether Vite runs on a version such as "v20.19.1".
func nodeIsRecent(version string) bool {
	var major, minor int
	if _, err := fmt.Sscanf(version, "v%d.%d", &major, &minor); err != nil {
		return false
	}
	return major > 22 || (major == 22 && minor >= 12) || (major == 20 && minor >= 19)
}
