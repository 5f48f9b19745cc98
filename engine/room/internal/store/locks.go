package store

import (
	"time"

	"cellroom/engine/sheet"
)

// Lock is a lease on ranges, which keeps everyone but its holder from writing to them.
type Lock struct {
	ID      string
	Holder  Actor
	Reason  string
	Ranges  []sheet.Range
	Expires time.Time
}

func (l *Lock) fields() []any {
	return []any{&l.Holder.Name, &l.Holder.Agent, &l.Holder.Run, &l.Reason, asJSON(&l.Ranges), timeColumn{&l.Expires}}
}

// Locks returns every lock, expired or not, oldest first.
func (tx *Tx) Locks() ([]Lock, error) {
	return all(each(tx, func(l *Lock) []any { return append(l.fields(), &l.ID) },
		"SELECT holder, agent, run, reason, ranges, expires, 'l' || id FROM locks ORDER BY id"))
}

// PutLock stores a lock, and gives it an id if it has none.
func (tx *Tx) PutLock(l *Lock) error {
	return tx.put("l", &l.ID, "REPLACE INTO locks (holder, agent, run, reason, ranges, expires, id) VALUES (?, ?, ?, ?, ?, ?, nullif(?, 0))", l.fields())
}

// DeleteLock removes a lock.
func (tx *Tx) DeleteLock(id string) error {
	return tx.exec("DELETE FROM locks WHERE id = ?", rowID("l", id))
}
