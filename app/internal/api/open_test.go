package api

import (
	"os"
	"path/filepath"
	"testing"

	"cellroom/app/internal/home"
)

func upload(name, content string) openRequest {
	return openRequest{Source: "file", File: pickedFile{Path: name, Data: new([]byte(content))}}
}

func TestAnUploadIsKeptInTheDataFolderAndIsNeverSavedOver(t *testing.T) {
	p := newPage(t)
	p.open(upload("../stock.csv", "a,b\n1,2\n"))
	kept, _ := filepath.Glob(filepath.Join(p.server.home.Dir, home.UploadsFolder, "*", "stock.csv"))
	if now := p.room(); len(kept) != 1 || now.Name != "stock.csv" || now.Path != "" {
		t.Errorf("kept %v, and the room is %+v", kept, now)
	}
}

func TestAFailedUploadLeavesNothingBehind(t *testing.T) {
	p := newPage(t)
	exchange[failure](p, "open", upload("cut.xlsx", "PK"), 400)
	left, _ := os.ReadDir(filepath.Join(p.server.home.Dir, home.UploadsFolder))
	if len(left) > 0 || p.room().Key != p.key {
		t.Errorf("left %v, and the open room is %s", left, p.room().Name)
	}
}

func TestOpeningTheSampleAgainKeepsItsEdits(t *testing.T) {
	p := newPage(t)
	p.write("C9", "mine", 1)
	call[saveReply](p, "save", saveRequest{Target: "file"})
	if p.open(openRequest{Source: "sample"}); p.text("C9") != "mine" {
		t.Errorf("C9 is %q", p.text("C9"))
	}
}
