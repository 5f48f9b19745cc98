package store

import (
	"database/sql/driver"
	"encoding/json"
	"fmt"
	"math"
	"reflect"

	"cellroom/engine/internal/pack"
	"cellroom/engine/sheet"
)

// kinds names each change record in the file.
var kinds = map[string]reflect.Type{
	"write":        reflect.TypeFor[sheet.Write](),
	"format":       reflect.TypeFor[sheet.Format](),
	"shift":        reflect.TypeFor[sheet.Shift](),
	"sort":         reflect.TypeFor[sheet.Sort](),
	"move":         reflect.TypeFor[sheet.Move](),
	"add_sheet":    reflect.TypeFor[sheet.AddSheet](),
	"rename_sheet": reflect.TypeFor[sheet.RenameSheet](),
	"delete_sheet": reflect.TypeFor[sheet.DeleteSheet](),
	"define_name":  reflect.TypeFor[sheet.DefineName](),
	"arrange":      reflect.TypeFor[sheet.Arrange](),
	"draw":         reflect.TypeFor[sheet.Draw](),
	"set_locale":   reflect.TypeFor[sheet.SetLocale](),
	"note":         reflect.TypeFor[sheet.Note](),
}

// packChanges writes each change after its kind: a write in packed fields, since it may be large, and the rest as JSON.
func packChanges(w *pack.Writer, changes ...sheet.Change) error {
	w.Uint(len(changes))
	for _, change := range changes {
		for kind, t := range kinds {
			if t == reflect.TypeOf(change) {
				w.Text(kind)
			}
		}
		if write, ok := change.(sheet.Write); ok {
			packWrite(w, write)
			continue
		}
		fields, err := json.Marshal(change)
		if err != nil {
			return err
		}
		w.Text(string(fields))
	}
	return nil
}

func unpackChanges(r *pack.Reader) ([]sheet.Change, error) {
	var changes []sheet.Change
	for range r.Count() {
		kind := r.Text()
		switch {
		case r.Err() != nil:
			return nil, r.Err()
		case kinds[kind] == nil:
			return nil, fmt.Errorf("the room's log holds a change of the unknown kind %q: open the room with a newer Cellroom", kind)
		case kind == "write":
			write := unpackWrite(r)
			if result := r.Text(); result != "" {
				if err := json.Unmarshal([]byte(result), &write.Result); err != nil {
					return nil, err
				}
			}
			changes = append(changes, write)
		default:
			change := reflect.New(kinds[kind])
			if err := json.Unmarshal([]byte(r.Text()), change.Interface()); err != nil {
				return nil, err
			}
			changes = append(changes, change.Elem().Interface().(sheet.Change))
		}
	}
	return changes, r.Err()
}

func packWrite(w *pack.Writer, write sheet.Write) {
	area := write.Range
	for _, n := range []int{int(area.Sheet), area.Top, area.Left, area.Bottom, area.Right, len(write.Inputs)} {
		w.Uint(n)
	}
	for _, input := range write.Inputs {
		w.Value(input.Value)
		if w.Text(input.Formula); input.Formula != "" {
			w.Uint(int(input.Mode))
		}
	}
	var result []byte
	if write.Result != nil {
		result, _ = json.Marshal(write.Result) // the gate has seen that its confidence is a number
	}
	w.Text(string(result))
}

func unpackWrite(r *pack.Reader) sheet.Write {
	write := sheet.Write{
		Range: sheet.Range{
			Sheet: sheet.ID(r.Uint(math.MaxInt32)),
			Rect:  sheet.Rect{Top: r.Uint(sheet.MaxRows), Left: r.Uint(sheet.MaxCols), Bottom: r.Uint(sheet.MaxRows), Right: r.Uint(sheet.MaxCols)},
		},
		Inputs: make([]sheet.Input, r.Count()),
	}
	for i := range write.Inputs {
		input := sheet.Input{Value: r.Value(), Formula: r.Text()}
		if input.Formula != "" {
			input.Mode = sheet.Mode(r.Uint(int(sheet.Array)))
		}
		write.Inputs[i] = input
	}
	return write
}

// changesColumn stores a change set.
type changesColumn struct{ field *[]sheet.Change }

func (c changesColumn) Value() (driver.Value, error) {
	var w pack.Writer
	err := packChanges(&w, *c.field...)
	return []byte(w), err
}

func (c changesColumn) Scan(column any) (err error) {
	data, _ := column.([]byte)
	*c.field, err = unpackChanges(pack.NewReader(data))
	return err
}

// recordsColumn stores a commit's changes, each followed by those that take it back.
type recordsColumn struct{ field *[]Record }

func (c recordsColumn) Value() (driver.Value, error) {
	var w pack.Writer
	w.Uint(len(*c.field))
	for _, record := range *c.field {
		if err := packChanges(&w, append([]sheet.Change{record.Change}, record.Undo...)...); err != nil {
			return nil, err
		}
	}
	return []byte(w), nil
}

func (c recordsColumn) Scan(column any) error {
	data, _ := column.([]byte)
	r := pack.NewReader(data)
	for range r.Count() {
		changes, err := unpackChanges(r)
		if err != nil {
			return err
		}
		if len(changes) == 0 {
			return pack.ErrDamaged
		}
		*c.field = append(*c.field, Record{changes[0], changes[1:]})
	}
	return r.Err()
}
