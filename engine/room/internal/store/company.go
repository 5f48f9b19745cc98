package store

import (
	"time"

	"cellroom/engine/sheet"
)

// Activity is one line of the room's timeline.
type Activity struct {
	Time      time.Time
	Revision  int // the room's, once it had happened
	Actor     Actor
	PrivateTo string
	Kind      string
	Detail    string
}

const activityColumns = "time, revision, actor, agent, run, private_to, kind, detail"

func (a *Activity) fields() []any {
	return []any{timeColumn{&a.Time}, &a.Revision, &a.Actor.Name, &a.Actor.Agent, &a.Actor.Run, &a.PrivateTo, &a.Kind, &a.Detail}
}

// Log adds to the activity log.
func (tx *Tx) Log(a Activity) error {
	return tx.exec("INSERT INTO activity ("+activityColumns+") VALUES (?, ?, ?, ?, ?, ?, ?, ?)", a.fields()...)
}

// Activity returns the newest activity that viewer may see, newest first.
func (tx *Tx) Activity(viewer string, limit int) ([]Activity, error) {
	return all(each(tx, (*Activity).fields,
		"SELECT "+activityColumns+" FROM activity WHERE private_to IN ('', ?) ORDER BY id DESC LIMIT ?", viewer, limit))
}

// Message is a line of chat.
type Message struct {
	Time      time.Time
	Author    Actor
	PrivateTo string // the person whose private channel it is in, or "" for the public one
	Text      string
}

const messageColumns = "time, author, agent, run, private_to, text"

func (m *Message) fields() []any {
	return []any{timeColumn{&m.Time}, &m.Author.Name, &m.Author.Agent, &m.Author.Run, &m.PrivateTo, &m.Text}
}

// AddMessage adds to the chat.
func (tx *Tx) AddMessage(m Message) error {
	return tx.exec("INSERT INTO messages ("+messageColumns+") VALUES (?, ?, ?, ?, ?, ?)", m.fields()...)
}

// Messages returns the newest messages that viewer may see, newest first.
func (tx *Tx) Messages(viewer string, limit int) ([]Message, error) {
	return all(each(tx, (*Message).fields,
		"SELECT "+messageColumns+" FROM messages WHERE private_to IN ('', ?) ORDER BY id DESC LIMIT ?", viewer, limit))
}

// Member is someone who is in the room.
type Member struct {
	Actor
	Selection sheet.Range
	Seen      time.Time
}

func (m *Member) fields() []any {
	return []any{&m.Name, &m.Agent, &m.Run, asJSON(&m.Selection), timeColumn{&m.Seen}}
}

// PutMember records that a member is here.
func (tx *Tx) PutMember(m Member) error {
	return tx.exec("REPLACE INTO members (name, agent, run, selection, seen) VALUES (?, ?, ?, ?, ?)", m.fields()...)
}

// DeleteMember records that a member has left.
func (tx *Tx) DeleteMember(a Actor) error {
	return tx.exec("DELETE FROM members WHERE (name, agent, run) = (?, ?, ?)", a.Name, a.Agent, a.Run)
}

// Members returns all who have come and not left, by name.
func (tx *Tx) Members() ([]Member, error) {
	return all(each(tx, (*Member).fields, "SELECT name, agent, run, selection, seen FROM members ORDER BY name, run"))
}
