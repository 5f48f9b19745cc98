package api

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"cellroom/app/internal/sample"
	"cellroom/engine/sheet"
	"cellroom/engine/workbook"
)

const uploadsFolder = "uploads"

// unclearAbout names the choice that settles each refusal of a CSV file.
var unclearAbout = map[string]string{"unknown_encoding": "encoding", "ambiguous_numbers": "decimal", "ambiguous_dates": "dates"}

// Open opens a room or a workbook file. If it fails, whatever was open stays open.
func (s *Server) Open(ctx context.Context, path string, options workbook.ReadOptions) error {
	path, err := filepath.Abs(path)
	if err != nil {
		return err
	}
	opened, err := s.home.Open(ctx, s.person, path, options)
	if err != nil {
		return err
	}
	_ = s.home.Remember(path) // a convenience, and no reason to keep anyone from their workbook
	s.replace(newSession(s, opened))
	return nil
}

// OpenSample opens the sample workbook, which is written to the data folder the first time.
func (s *Server) OpenSample(ctx context.Context) error {
	folder, err := s.home.Folder(".")
	if err != nil {
		return err
	}
	path := filepath.Join(folder, sample.FileName)
	if _, err := os.Stat(path); errors.Is(err, fs.ErrNotExist) {
		book, err := sample.Workbook()
		if err != nil {
			return err
		}
		if err := book.WriteFile(ctx, path, workbook.Source{}, 0); err != nil {
			return err
		}
	}
	return s.Open(ctx, path, workbook.ReadOptions{})
}

func (s *Server) open(ctx context.Context, request openRequest) (reply openReply, err error) {
	if session := s.current(); session != nil {
		err = session.runs.idle()
		session.users.Done()
	}
	if err != nil {
		return reply, err
	}
	var path string
	switch {
	case request.Source == "none":
		s.replace(nil)
	case request.Source == "sample":
		err = s.OpenSample(ctx)
	case request.Source == "path":
		path, err = typedPath(request.Path)
	case request.Source == "upload":
		path, err = s.keepUpload(request.Path, request.Data)
	case request.Source == "dialog" && s.dialogs != nil:
		path, err = s.dialogs.ChooseToOpen()
	default:
		err = sheet.Refuse("bad_request", "A workbook cannot be opened from %q here.", request.Source)
	}
	if path == "" || err != nil {
		return reply, err
	}

	choices := request.Reading
	err = s.Open(ctx, path, workbook.ReadOptions{Encoding: choices.Encoding, Decimal: choices.Decimal, Dates: choices.Dates})
	if refusal := refusalIn(err); refusal != nil && unclearAbout[refusal.Code] != "" && !choices.settles(unclearAbout[refusal.Code]) {
		return openReply{&unclear{Path: path, About: unclearAbout[refusal.Code]}}, nil
	}
	if err != nil && request.Source == "upload" {
		err = errors.Join(err, os.RemoveAll(filepath.Dir(path)))
	}
	return reply, err
}

func (r reading) settles(about string) bool {
	return map[string]string{"encoding": r.Encoding, "decimal": r.Decimal, "dates": r.Dates}[about] != ""
}

// typedPath reads a path as a person types or pastes it: perhaps in quotes, perhaps from "~".
func typedPath(text string) (string, error) {
	path := strings.Trim(strings.TrimSpace(text), `"`)
	if path == "" {
		return "", sheet.Refuse("no_path", "Give the path of a file.")
	}
	if rest, ok := strings.CutPrefix(filepath.ToSlash(path), "~/"); ok {
		folder, err := os.UserHomeDir()
		return filepath.Join(folder, rest), err
	}
	return filepath.Abs(path)
}

// keepUpload stores an uploaded file in a folder of its own, so that it replaces no earlier one of the same name.
func (s *Server) keepUpload(name string, data []byte) (string, error) {
	if name = filepath.Base(name); !workbook.IsFile(name) {
		return "", sheet.Refuse("unknown_format", "%s is not a workbook. Choose an .xlsx, .xlsm, .csv or .tsv file.", name)
	}
	uploads, err := s.home.Folder(uploadsFolder)
	if err != nil {
		return "", err
	}
	folder, err := os.MkdirTemp(uploads, "")
	if err != nil {
		return "", err
	}
	path := filepath.Join(folder, name)
	return path, os.WriteFile(path, data, 0o600)
}

// isUpload reports whether a file is our copy of an upload. Saving to that would not reach the person's own file.
func (s *Server) isUpload(path string) bool {
	uploads, errA := os.Stat(filepath.Join(s.home.Dir, uploadsFolder))
	above, errB := os.Stat(filepath.Dir(filepath.Dir(path)))
	return errA == nil && errB == nil && os.SameFile(uploads, above)
}

func (s *Server) recent() (files list[recentFile]) {
	settings, _ := s.home.Settings() // damaged settings are reported where a model is needed
	for _, path := range settings.Recent {
		files = append(files, recentFile{filepath.Base(path), path})
	}
	return files
}
