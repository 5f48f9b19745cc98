package api

import "testing"

func TestNotesFromOneBaseMergeUnlessTheyChangeTheSameLine(t *testing.T) {
	p := newPage(t)
	write := func(text string, base int) writeReply {
		return call[writeReply](p, "note", noteRequest{Note: noteView{Name: "Plan", Text: text}, Base: base})
	}
	base := write("a\nb\nc\n", 1).Revision
	write("A\nb\nc\n", base)
	write("a\nb\nC\n", base)
	if reply := write("mine\nb\nc\n", base); reply.Outcome != "conflict" || reply.Current != "A\nb\nC\n" {
		t.Errorf("got %+v", reply)
	}
}

func TestSettlingANoteDecidesOnlyTheLinesThatClash(t *testing.T) {
	for side, want := range map[string]string{"mine": "Rate 6\nOwner Ada\nDue June\nChecked", "theirs": "Rate 7\nOwner Ada\nDue June\nChecked"} {
		p := newPage(t)
		write := func(text string, base int, settle *settlement) writeReply {
			return call[writeReply](p, "note", noteRequest{noteView{Name: "Plan", Text: text}, base, settle})
		}
		base := write("Rate 5\nOwner Bo\nDue May", 1, nil).Revision
		theirs := write("Rate 7\nOwner Ada\nDue May", base, nil).Revision
		const mine = "Rate 6\nOwner Bo\nDue June"
		conflict := write(mine, base, nil)
		write("Rate 7\nOwner Ada\nDue May\nChecked", theirs, nil)
		write(mine, base, &settlement{conflict.Revision, side})
		if got := call[notesReply](p, "notes", nothing{}).Notes[0].Text; got != want {
			t.Errorf("with %s it says %q", side, got)
		}
	}
}
