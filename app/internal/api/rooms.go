package api

import (
	"cmp"
	"context"
	"path/filepath"
)

type roomsReply struct {
	Rooms list[storedRoom] `json:"rooms"` // the last changed first
}

type storedRoom struct {
	Room    string `json:"room"` // its own path
	Name    string `json:"name"`
	File    string `json:"file"`
	State   string `json:"state" oneof:"current earlier missing no_file unreadable"`
	Unsaved bool   `json:"unsaved"`
	Changed int64  `json:"changed"` // Unix milliseconds
}

type removeRoomRequest struct {
	Room string `json:"room"`
}

func (s *Server) listRooms(context.Context, nothing) (reply roomsReply, _ error) {
	for _, r := range s.home.Rooms() {
		reply.Rooms = append(reply.Rooms, storedRoom{r.Path, filepath.Base(cmp.Or(r.File, r.Path)), r.File, string(r.State), r.Unsaved, r.Changed.UnixMilli()})
	}
	return reply, nil
}

// removeRoom discards unsaved work, since the page has asked about that.
func (s *Server) removeRoom(_ context.Context, request removeRoomRequest) (nothing, error) {
	defer s.wake()
	_, err := s.home.RemoveRooms(request.Room, true)
	return nothing{}, err
}
