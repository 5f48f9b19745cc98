package cli

import (
	"strings"
	"testing"
)

func TestThePromptShowsTheNearestPersonaAndTheWebOnlyWhenItIsOn(test *testing.T) {
	t := newTerminal(test)
	t.run("persona --set Terse.", exitDone)
	t.run("prompt data.csv", exitDone, "persona (order 0, global scope", "Terse.")
	t.run("persona data.csv --set Chatty.", exitDone)
	if shown := t.run("prompt data.csv", exitDone, "room scope", "Chatty."); strings.Contains(shown, "Terse.") || strings.Contains(shown, "web") {
		t.Errorf("the prompt is %s", shown)
	}
	t.run("persona --set "+strings.Repeat("x", 1001), exitRefused, "a few lines")
	t.run("web on nowhere", exitRefused, "not a server's address")
	t.run("web on http://search.example", exitDone, "leaves this machine")
	t.run("prompt --json", exitDone, `"web_search"`, "Terse.")
	t.run("web off", exitDone, "off")
}
