package api

import (
	"bytes"
	"context"
	"fmt"
	"os"
	"path/filepath"

	"cellroom/engine/room"
	"cellroom/engine/sheet"
	"cellroom/engine/workbook"
)

func (s *session) save(ctx context.Context, request saveRequest) (saveReply, error) {
	file, err := s.room.File()
	if err != nil {
		return saveReply{}, err
	}
	name, path := nameOf(file), ""
	switch {
	case request.Target == "file":
		return saveReply{Name: name}, s.room.Save(ctx, s.person)
	case request.Target == "download":
		var content bytes.Buffer
		err := s.room.Encode(ctx, &content, name, request.Sheet)
		return saveReply{Name: name, Note: csvNote(name), Data: content.Bytes()}, err
	case request.Target == "path":
		path, err = typedPath(request.Path)
		if _, missing := os.Stat(path); missing == nil && !request.Replace {
			err = sheet.Refuse("file_exists", "%s already exists. Replace it, or choose another name.", filepath.Base(path))
		}
	case request.Target == "dialog" && s.server.dialogs != nil:
		path, err = s.server.dialogs.ChooseToSave(filepath.Join(filepath.Dir(file.Path), name))
	default:
		err = sheet.Refuse("bad_request", "A workbook cannot be saved to %q here.", request.Target)
	}
	if path == "" || err != nil {
		return saveReply{}, err
	}
	return s.saveAs(ctx, file, path, request.Sheet)
}

// saveAs writes another file and carries on in that one, unless it is a CSV file, which holds too little.
func (s *session) saveAs(ctx context.Context, file room.File, path string, only sheet.ID) (saveReply, error) {
	reply := saveReply{Name: filepath.Base(path), Note: csvNote(path)}
	if err := s.runs.idle(); err != nil {
		return reply, err
	}
	if path == file.Path || workbook.IsCSV(path) {
		return reply, s.room.Export(ctx, s.person, path, only)
	}
	if err := s.server.home.SaveAs(ctx, s.person, s.room, path); err != nil {
		return reply, err
	}
	waiting, err := s.room.Proposals(s.person)
	if err != nil {
		return reply, err
	}
	if len(waiting) > 0 {
		reply.Note = fmt.Sprintf("What was waiting in review is not in it, and stays with %s.", nameOf(file))
	}
	return reply, s.server.Open(ctx, path, workbook.ReadOptions{})
}

func csvNote(name string) string {
	if workbook.IsCSV(name) {
		return "A CSV file holds only the values of the sheet in sight."
	}
	return ""
}

func nameOf(file room.File) string {
	if file.Path == "" {
		return "Workbook.xlsx"
	}
	return filepath.Base(file.Path)
}
