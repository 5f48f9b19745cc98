package room

import (
	"bytes"
	"cmp"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"cellroom/engine/internal/safefile"
	"cellroom/engine/internal/xlsx"
	"cellroom/engine/room/internal/store"
	"cellroom/engine/sheet"
	"cellroom/engine/workbook"
)

// Imported is the workbook of a new room.
type Imported struct {
	*workbook.Workbook
	Notes []string // what was decided in reading its file, and the user should know
}

// Import makes a room at path from a workbook file, which it only reads. If it fails, there is no room.
func Import(ctx context.Context, person, file, path string, options workbook.ReadOptions) (Imported, error) {
	read, err := workbook.ReadFile(ctx, file, options)
	if err != nil {
		return Imported{}, err
	}
	if file, err = filepath.Abs(file); err != nil {
		return Imported{}, err
	}
	at := workbook.Now()
	base := store.Base{Path: file, Hash: hash(read.Data), Dialect: read.Source.Dialect, Reading: options}
	book := read.Open(at)
	if err := ctx.Err(); err != nil {
		return Imported{}, err
	}
	return Imported{book, read.Notes}, create(path, person, "imported "+filepath.Base(file), book, at, base, baseContent(read))
}

// baseContent returns what the base keeps of a file: for one that LibreOffice converted, the package that came of it.
func baseContent(file *workbook.File) []byte {
	if file.Source.Package != nil {
		return file.Source.Package
	}
	return file.Data
}

// Create makes a room at path for a workbook that has no file yet.
func Create(person, path string, book *workbook.Workbook) error {
	return create(path, person, "started the workbook", book, workbook.Now(), store.Base{}, nil)
}

func create(path, person, summary string, book *workbook.Workbook, at sheet.Moment, base store.Base, data []byte) error {
	base.Revision = importRevision
	packed := store.Snapshot{Revision: importRevision, Moment: at, Book: book.Engine().Book()}.Pack(nil)
	first := store.Commit{Entry: Entry{Revision: importRevision, Time: at.Clock, Actor: Actor{Name: person}, Summary: summary}, Seed: int64(at.Seed)}
	return store.Create(path, func(tx *store.Tx) error {
		return errors.Join(tx.Append(first), tx.PutSnapshot(packed), tx.SetBase(base, data), tx.SetFile(base.Path))
	})
}

func hash(data []byte) string { return fmt.Sprintf("%x", sha256.Sum256(data)) }

// File describes the user's file that a room stands for.
type File struct {
	Path  string // "" if there is none yet
	Saved bool   // the room has not changed since the file was imported or saved
}

// File describes the user's file.
func (r *Room) File() (File, error) {
	return read(r, func(tx *store.Tx, s state) (File, error) {
		base, err := tx.Base()
		return File{Path: base.Path, Saved: base.Path != "" && base.Revision == s.view.Revision && !base.Ahead}, err
	})
}

// savingSetting holds the hash of a save that has begun, so that a crash cannot make the room disown its own file.
const savingSetting = "saving"

// export is one revision, with all that writing it to a file needs.
type export struct {
	view   *View
	base   store.Base
	source workbook.Source
}

func (r *Room) export() (export, error) {
	return read(r, func(tx *store.Tx, s state) (e export, err error) {
		e.view = s.view
		if e.base, err = tx.Base(); err != nil {
			return e, err
		}
		e.source.Dialect, e.source.Reading = e.base.Dialect, e.base.Reading
		content, err := tx.Content()
		if err != nil || len(content) == 0 {
			return e, err
		}
		if xlsx.Is(content) {
			e.source.Package = content
		} else {
			e.source.Text = content
		}
		moves, err := tx.StructuralAfter(e.base.Revision)
		if len(moves) > 0 {
			e.source.Trail, e.source.Tabs = trailOf(moves), moves[0].Tabs
		}
		return e, err
	})
}

func (e export) encode(ctx context.Context, out io.Writer, name string, only sheet.ID) error {
	return e.view.Workbook().Encode(ctx, out, name, e.source, only)
}

// Encode writes the workbook in the format that a file's name asks for. A CSV holds one sheet: only, or else the active one.
// No history, chat, note or proposal goes with it.
func (r *Room) Encode(ctx context.Context, out io.Writer, name string, only sheet.ID) error {
	e, err := r.export()
	if err != nil {
		return err
	}
	return e.encode(ctx, out, name, only)
}

// EncodeOwn writes what Save would, for a file that only its user can put back.
func (r *Room) EncodeOwn(ctx context.Context, out io.Writer) error {
	e, err := r.export()
	if err != nil {
		return err
	}
	return e.encodeOwn(ctx, out)
}

func (e export) encodeOwn(ctx context.Context, out io.Writer) error {
	return e.view.Workbook().EncodeOwn(ctx, out, e.base.Path, e.source)
}

// SheetFor returns the one sheet that Export would write to a path if none were named, or 0 if the file would hold them all.
func (r *Room) SheetFor(path string) (sheet.ID, error) {
	e, err := r.export()
	switch {
	case err != nil:
		return 0, err
	case e.source.Text != nil && sameFile(path, e.base.Path):
		return e.view.Workbook().OwnSheet(e.source), nil
	case workbook.IsCSV(path):
		return e.view.Workbook().ActiveSheet(e.source), nil
	}
	return 0, nil
}

// Export writes what Encode gives to a file, whole or not at all. Exporting to the user's own file saves it.
func (r *Room) Export(ctx context.Context, person, path string, only sheet.ID) error {
	e, err := r.export()
	if err != nil {
		return err
	}
	if !sameFile(path, e.base.Path) {
		return safefile.WriteUnless(path, func(out io.Writer) error { return e.encode(ctx, out, path, only) }, ctx.Err)
	}
	own := e.view.Workbook().OwnSheet(e.source)
	if e.source.Text != nil && only != 0 && only != own {
		return sheet.Refuse("own_file", "%s holds the sheet %s, and %s would replace it. Give another name.",
			filepath.Base(path), e.view.tabs.Name(own), e.view.tabs.Name(only))
	}
	return r.save(ctx, person)
}

func sameFile(a, b string) bool {
	first, errA := os.Stat(a)
	second, errB := os.Stat(b)
	return errA == nil && errB == nil && os.SameFile(first, second)
}

// Save writes the workbook over the user's file. What another program has changed in it is merged in first, as by MergeFile.
// It refuses if there is no file, if that merge is not settled, or if the file's format could not hold the workbook.
func (r *Room) Save(ctx context.Context, person string) error {
	e, err := r.export()
	switch {
	case err != nil:
		return err
	case e.base.Path == "":
		return sheet.Refuse("no_file", "This workbook has no file yet. Choose where to save it.")
	case e.outgrewCSV():
		return sheet.Refuse("outgrew_csv", "%s is a CSV file, which cannot hold formulas, charts or a second sheet. Save a copy as .xlsx to keep them.",
			filepath.Base(e.base.Path))
	}
	return r.save(ctx, person)
}

// outgrewCSV reports whether the user's file is delimited text, and the workbook holds more than that can.
func (e export) outgrewCSV() bool {
	if e.source.Text == nil || e.source.Dialect.Page {
		return false
	}
	book := e.view.Workbook()
	sheets := book.Sheets()
	for c := range book.Cells(sheet.Range{Sheet: sheets[0].ID, Rect: sheet.Everything()}) {
		if c.HasFormula() {
			return true
		}
	}
	return len(sheets) > 1 || len(book.Charts(sheets[0].ID)) > 0
}

func (r *Room) save(ctx context.Context, person string) error {
	if _, err := r.MergeFile(ctx); err != nil {
		return err
	}
	e, err := r.export()
	if err != nil {
		return err
	}
	var content bytes.Buffer
	if err := e.encodeOwn(ctx, &content); err != nil {
		return err
	}
	base, data := e.base, content.Bytes()
	base.Revision, base.Hash, base.Ahead = e.view.Revision, hash(data), e.outgrewCSV()
	if e.source.Text != nil {
		base.Dialect.Sheet = e.view.Workbook().OwnSheet(e.source)
	}
	unchanged := func(t *txn) error {
		changed, err := changedFile(t.Tx)
		if changed != nil {
			return sheet.Refuse("changed_on_disk", "Another program changed %s while it was being saved, so it was not overwritten. Save again.", filepath.Base(base.Path))
		}
		return cmp.Or(err, t.checkSettled(base.Path))
	}
	touched := safefile.Watch(base.Path)
	err = r.write(func(t *txn) error { return cmp.Or(unchanged(t), t.Set(savingSetting, base.Hash)) })
	if err != nil {
		return err
	}
	// Replacing the file inside a transaction keeps two processes' saves from crossing.
	return r.write(func(t *txn) error {
		if newer, err := t.Base(); err != nil || newer.Revision > base.Revision {
			return err
		}
		err := safefile.WriteUnless(base.Path, func(out io.Writer) error {
			_, err := out.Write(data)
			return err
		}, func() error {
			if touched() {
				return cmp.Or(unchanged(t), ctx.Err())
			}
			return ctx.Err()
		})
		if err != nil {
			return err
		}
		return errors.Join(t.SetBase(base, data), t.SetFile(base.Path), t.Set(savingSetting, ""), t.log(Actor{Name: person}, "saved", filepath.Base(base.Path)))
	})
}
