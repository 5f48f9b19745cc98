package cli

import "testing"

func TestTypingFollowsTheLocaleWhichCanBeSetAndUndone(test *testing.T) {
	t := newTerminal(test)
	t.put("bank.csv", "Datum;Betrag\n15.01.2026;99,90\n")
	t.run("locale bank.csv", exitDone, "day first, decimal comma")
	t.run("write bank.csv B2 1.500", exitDone)
	t.run("write bank.csv A2 05/03/2026", exitDone)
	t.run("export bank.csv -o bank.csv", exitDone)
	if got := t.get("bank.csv"); got != "Datum;Betrag\n05.03.2026;1500,00\n" {
		test.Errorf("the file holds %q", got)
	}
	t.run("locale bank.csv --set fr_FR --decimal point --json", exitDone, `"dmy"`, `"point"`, `"fr"`)
	t.run("history bank.csv", exitDone, "set the locale to day first, decimal point, French")
	t.run("undo bank.csv", exitDone)
	t.run("locale bank.csv", exitDone, "decimal comma")
	t.run("locale bank.csv --set 12", exitRefused, "en-GB")
}
