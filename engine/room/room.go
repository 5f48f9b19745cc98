// Package room keeps a workbook in one SQLite file that people and agents edit at the same time, from any number of
// processes. Every change goes through one gate, so that nobody's work is silently overwritten or lost.
package room

import (
	"context"
	"errors"
	"slices"
	"sync"
	"time"

	"cellroom/engine/room/internal/store"
)

// Actor is a person, or an agent. Each run of an agent is an actor of its own.
type Actor = store.Actor

// Room is an open room. It is safe for concurrent use.
type Room struct {
	mu    sync.Mutex
	store *store.Store
	clock func() time.Time

	state
	writes   int // the store's count of other processes' writes when state was read
	snapshot snapshotDebt
	features featuresRead

	veryHidden veryHiddenRead

	allowChange func() error

	pulse   int
	changed chan struct{} // closed at the next pulse
	idle    *time.Timer
}

// state is what the gate needs at hand, as of the last transaction.
type state struct {
	view      *View
	locks     []Lock
	proposals []store.Proposal
}

const (
	pollEvery       = 100 * time.Millisecond
	checkpointAfter = 2 * time.Second
)

// Open opens a room. A file that is not a room, is damaged, or is from a newer Cellroom, is refused untouched.
func Open(path string) (*Room, error) {
	s, err := store.Open(path)
	if err != nil {
		return nil, err
	}
	r := &Room{store: s, clock: time.Now, changed: make(chan struct{})}
	if err := s.Read(r.load); err != nil {
		return nil, errors.Join(s.AsDamage(err), s.Close())
	}
	r.idle = time.AfterFunc(checkpointAfter, r.checkpoint)
	return r, nil
}

// IsDamage reports whether an error says that a room's file is damaged, or no room at all.
func IsDamage(err error) bool { return store.IsDamage(err) }

// AskBeforeChange has the room call allow just before it stores an edit, a decision or a document. An error leaves the room as it was.
func (r *Room) AskBeforeChange(allow func() error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.allowChange = allow
}

// Close closes the room's file. Everything that was acknowledged is already on the disk.
func (r *Room) Close() error {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.idle.Stop()
	return r.store.Close()
}

func (r *Room) checkpoint() {
	r.mu.Lock()
	defer r.mu.Unlock()
	_ = r.store.Checkpoint() // the log stays valid, and the next write tries again
}

// View returns the room as it is now.
func (r *Room) View() (*View, error) {
	s, err := r.now()
	return s.view, err
}

// Wait returns as soon as the room's pulse differs from the one given. The pulse changes with anything that happens
// in the room, in any process: a commit, a lock, a proposal, a message. Start from 0.
func (r *Room) Wait(ctx context.Context, pulse int) (int, error) {
	for {
		if _, err := r.now(); err != nil {
			return pulse, err
		}
		r.mu.Lock()
		current, changed := r.pulse, r.changed
		r.mu.Unlock()
		if current != pulse {
			return current, nil
		}
		select {
		case <-ctx.Done():
			return pulse, ctx.Err()
		case <-changed:
		case <-time.After(pollEvery):
		}
	}
}

func (r *Room) beat() {
	r.pulse++
	close(r.changed)
	r.changed = make(chan struct{})
}

// now catches up with other processes, expires what is due, and returns the state.
func (r *Room) now() (state, error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	err := r.refresh()
	return r.state, err
}

func (r *Room) refresh() error {
	writes, err := r.store.Writes()
	if err == nil && writes != r.writes {
		err = r.store.Read(r.catchUp)
	}
	if now := r.clock(); err == nil && slices.ContainsFunc(r.locks, func(l Lock) bool { return !l.Expires.After(now) }) {
		return r.writeLocked(func(*txn) error { return nil })
	}
	return err
}

// catchUp reads what other processes have written, if anything.
func (r *Room) catchUp(tx *store.Tx) error {
	writes, err := r.store.Writes()
	if err != nil || writes == r.writes && r.pulse > 0 {
		return err
	}
	var next state
	if next.locks, err = tx.Locks(); err != nil {
		return err
	}
	if next.proposals, err = tx.Proposals(); err != nil {
		return err
	}
	if next.view, err = r.replay(tx); err != nil {
		return err
	}
	r.state, r.writes = next, writes
	r.beat()
	return nil
}

// read runs do on the file and the state as they are at one instant.
func read[T any](r *Room, do func(*store.Tx, state) (T, error)) (result T, err error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if err := r.refresh(); err != nil {
		return result, err
	}
	err = r.store.Read(func(tx *store.Tx) error {
		if err = r.catchUp(tx); err == nil {
			result, err = do(tx, r.state)
		}
		return err
	})
	return result, err
}

// txn is a write transaction, and the state that it will leave if it commits.
type txn struct {
	*store.Tx
	state
	now     time.Time
	changes bool // it is someone's edit, decision or document, and not the room's own upkeep
	debt    int  // what its commits add to the cost of replaying the log
}

// write runs do as the room's only writer, caught up with all others. An error leaves the room as it was.
func (r *Room) write(do func(*txn) error) error {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.writeLocked(do)
}

var errBehind = errors.New("a large commit came in while waiting to write")

func (r *Room) writeLocked(do func(*txn) error) error {
	for attempt := 0; ; attempt++ {
		if err := r.transact(do, attempt < patience); !errors.Is(err, errBehind) {
			return err
		}
		r.view.Workbook() // its results are calculated here, where that keeps no other writer waiting
	}
}

func (r *Room) transact(do func(*txn) error, mayRetry bool) error {
	var t *txn
	err := r.store.Write(func(tx *store.Tx) error {
		owed := r.snapshot.cost
		if err := r.catchUp(tx); err != nil {
			return err
		}
		if mayRetry && r.snapshot.cost-owed >= structuralCost {
			return errBehind
		}
		t = &txn{Tx: tx, state: state{r.view, slices.Clone(r.locks), slices.Clone(r.proposals)}, now: r.clock().Round(0)}
		if _, err := t.lift("lock_expired", func(l Lock) bool { return !l.Expires.After(t.now) }); err != nil {
			return err
		}
		if err := do(t); err != nil {
			return err
		}
		// A draft is also set free when the cells that kept it waiting are deleted, rejected or written again.
		asked := t.changes && r.allowChange != nil
		if _, err := t.mergeDrafts(); err != nil || !asked {
			return err
		}
		return r.allowChange()
	})
	if err != nil {
		return err
	}
	r.state = t.state
	r.snapshot.cost += t.debt
	r.beat()
	r.idle.Reset(checkpointAfter)
	r.snapshotIfDue()
	return nil
}
