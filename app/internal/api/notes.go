package api

import (
	"context"
	"errors"

	"cellroom/engine/room"
	"cellroom/engine/sheet"
)

type notesReply struct {
	Revision int            `json:"revision"`
	Notes    list[noteView] `json:"notes"` // and post-its, oldest first
}

type noteView struct {
	Name   string `json:"name"`
	Text   string `json:"text"` // "" removes it
	PostIt bool   `json:"postIt"`
}

type noteRequest struct {
	Note noteView `json:"note"`
	Base int      `json:"base"` // the revision of the text that the person started from

	Settle *settlement `json:"settle,omitempty"`
}

// settlement is the person's answer to a conflict.
type settlement struct {
	Conflict int    `json:"conflict"`                 // its revision
	Side     string `json:"side" oneof:"mine theirs"` // whose lines stand where they clash
}

func (s *session) notes(context.Context, nothing) (notesReply, error) {
	view, err := s.room.View()
	if err != nil {
		return notesReply{}, err
	}
	reply := notesReply{Revision: view.Revision}
	for _, note := range view.Notes() {
		reply.Notes = append(reply.Notes, noteView{note.Name, note.Text, note.PostIt})
	}
	return reply, nil
}

// writeNote is a conflict only if someone else has changed the same lines since the base.
func (s *session) writeNote(_ context.Context, request noteRequest) (writeReply, error) {
	note := sheet.Note{Name: request.Note.Name, Text: request.Note.Text, PostIt: request.Note.PostIt}
	base := request.Base
	if settle := request.Settle; settle != nil {
		view, err := s.room.View()
		if err != nil {
			return writeReply{}, err
		}
		if note, err = s.room.SettleNote(note, base, settle.Conflict, settle.Side == "mine"); err != nil {
			return writeReply{}, err
		}
		if note.Text == view.Note(note.Name, note.PostIt).Text {
			return writeReply{Outcome: "unchanged", Revision: view.Revision}, nil
		}
		base = settle.Conflict
	}
	receipt, err := s.room.Submit(room.Edit{Actor: s.actor(), Changes: []sheet.Change{note}, Base: base})
	if conflict, ok := errors.AsType[*room.Conflict](err); ok {
		return writeReply{Outcome: "conflict", Revision: conflict.View.Revision, Current: conflict.View.Note(note.Name, note.PostIt).Text}, nil
	}
	return writeReply{Outcome: string(receipt.Outcome), Revision: receipt.Revision}, err
}
