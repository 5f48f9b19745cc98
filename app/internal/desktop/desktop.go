// Package desktop shows the page in a native window. It alone imports Wails, and only in builds
// with the desktop tag, so that every other build needs no C compiler.
package desktop

import "net/http"

// Dialogs ask the person for a file. Each returns "" if they cancel.
type Dialogs interface {
	ChooseToOpen() (string, error)
	ChooseToSave(suggested string) (string, error)
}

// Page makes the handler that a window shows, given that window's dialogs.
type Page func(Dialogs) http.Handler
