package room

import (
	"slices"

	"cellroom/engine/internal/xlsx"
	"cellroom/engine/room/internal/store"
	"cellroom/engine/sheet"
)

// veryHiddenRead keeps the last reading of which sheets a file hides for good.
type veryHiddenRead struct {
	hash string // of the file
	ids  []sheet.ID
}

// VeryHidden returns the sheets that the user's file marks as very hidden, with their present names.
// Excel offers no way to show them, so their authors take them for out of sight.
func (r *Room) VeryHidden() (map[sheet.ID]string, error) {
	return read(r, func(tx *store.Tx, s state) (map[sheet.ID]string, error) {
		base, err := tx.Base()
		if err != nil {
			return nil, err
		}
		if base.Hash != r.veryHidden.hash {
			ids, err := veryHiddenIn(tx, base, s.view)
			if err != nil {
				return nil, err
			}
			r.veryHidden = veryHiddenRead{base.Hash, ids}
		}
		sheets := map[sheet.ID]string{}
		for _, tab := range s.view.tabs {
			if slices.Contains(r.veryHidden.ids, tab.ID) {
				sheets[tab.ID] = tab.Name
			}
		}
		return sheets, nil
	})
}

func veryHiddenIn(tx *store.Tx, base store.Base, view *View) (ids []sheet.ID, err error) {
	content, err := tx.Content()
	if err != nil || !xlsx.Is(content) {
		return nil, err
	}
	names, err := xlsx.VeryHidden(content)
	if err != nil {
		return nil, err
	}
	tabs := view.tabs
	moves, err := tx.StructuralAfter(base.Revision)
	if len(moves) > 0 {
		tabs = moves[0].Tabs
	}
	for _, name := range names {
		ids = append(ids, tabs.Named(name))
	}
	return ids, err
}
