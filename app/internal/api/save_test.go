package api

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestSavingAsCSVWritesTheSheetInSightAndStaysInTheWorkbook(t *testing.T) {
	p := newPage(t)
	path := filepath.Join(t.TempDir(), "vendors.csv")
	reply := call[saveReply](p, "save", saveRequest{Target: "path", Path: path, Sheet: p.room().Sheets[2].ID})
	written, _ := os.ReadFile(path)
	if !strings.HasPrefix(string(written), "Vendors,") || reply.Note == "" || p.room().Key != p.key {
		t.Errorf("wrote %.40q, said %+v, and is in %s", written, reply, p.room().Name)
	}
}

func TestSavingAsSaysWhatStaysBehind(t *testing.T) {
	p := newPage(t)
	p.submit(p.elsewhere(), agentAda, number("C9", 12))
	reply := call[saveReply](p, "save", saveRequest{Target: "path", Path: filepath.Join(t.TempDir(), "next.xlsx")})
	if !strings.Contains(reply.Note, "stays with Sample plan.xlsx") || p.room().Name != "next.xlsx" {
		t.Errorf("said %+v, and is in %s", reply, p.room().Name)
	}
}

func TestACSVExportNamesTheResultsInDoubt(t *testing.T) {
	p := newList(t)
	p.write("C2", "=C2+1", p.room().Revision)
	reply := call[saveReply](p, "save", saveRequest{Target: "download", Name: "out.csv", Export: true, Sheet: 1})
	if !strings.Contains(reply.Note, "C2 (circular)") {
		t.Errorf("the note is %q", reply.Note)
	}
}
