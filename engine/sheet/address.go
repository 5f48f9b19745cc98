// Package sheet is the vocabulary that the rest of Cellroom shares: addresses,
// values, styles and the change records that edit a workbook.
package sheet

import (
	"strconv"
	"strings"
)

// The size of a sheet, as in Excel.
const (
	MaxRows = 1 << 20
	MaxCols = 1 << 14
)

// ID names a sheet for good: renaming or moving the sheet keeps it.
type ID int

// Addr is a position on a sheet. Rows and columns count from 0, so A1 is the zero Addr.
type Addr struct {
	Row int `json:"row"`
	Col int `json:"col"`
}

// Cell is a position in a workbook.
type Cell struct {
	Sheet ID `json:"sheet"`
	Addr
}

// Range returns the range that holds only c.
func (c Cell) Range() Range { return Range{c.Sheet, c.Rect()} }

// Rect returns the rectangle that holds only a.
func (a Addr) Rect() Rect { return Rect{a.Row, a.Col, a.Row, a.Col} }

// Valid reports whether a lies on a sheet.
func (a Addr) Valid() bool { return uint(a.Row) < MaxRows && uint(a.Col) < MaxCols }

// String returns a in A1 style.
func (a Addr) String() string { return ColumnName(a.Col) + strconv.Itoa(a.Row+1) }

// ColumnName returns a column's letters: A for 0, AA for 26.
func ColumnName(col int) string {
	var letters [14]byte
	i := len(letters)
	for ; col >= 0; col = col/26 - 1 {
		i--
		letters[i] = byte('A' + col%26)
	}
	return string(letters[i:])
}

// ParseAddr reads an address such as B2 or $b$2.
func ParseAddr(text string) (Addr, bool) {
	col, rest := cutColumn(text)
	row, rest := cutRow(rest)
	return Addr{row, col}, row >= 0 && col >= 0 && rest == ""
}

// ParseRect reads B2, B2:D9, C:C or 3:5. The corners may come in any order.
func ParseRect(text string) (Rect, bool) {
	first, last, pair := strings.Cut(text, ":")
	if !pair {
		at, ok := ParseAddr(text)
		return at.Rect(), ok
	}
	left, first := cutColumn(first)
	top, first := cutRow(first)
	right, last := cutColumn(last)
	bottom, last := cutRow(last)
	switch {
	case first != "" || last != "" || (left < 0) != (right < 0) || (top < 0) != (bottom < 0) || (left < 0 && top < 0):
		return Rect{}, false
	case top < 0:
		top, bottom = 0, MaxRows-1
	case left < 0:
		left, right = 0, MaxCols-1
	}
	return Rect{min(top, bottom), min(left, right), max(top, bottom), max(left, right)}, true
}

// cutColumn takes column letters off the front of text, or returns -1 and all of text.
func cutColumn(text string) (int, string) {
	rest, n := strings.TrimPrefix(text, "$"), 0
	for ; rest != "" && n <= MaxCols; rest = rest[1:] {
		letter := rest[0] &^ ('a' - 'A')
		if letter < 'A' || letter > 'Z' {
			break
		}
		n = n*26 + int(letter-'A') + 1
	}
	if n == 0 || n > MaxCols {
		return -1, text
	}
	return n - 1, rest
}

// cutRow takes a row number off the front of text, or returns -1 and all of text.
func cutRow(text string) (int, string) {
	rest, n := strings.TrimPrefix(text, "$"), 0
	for ; rest != "" && n <= MaxRows && '0' <= rest[0] && rest[0] <= '9'; rest = rest[1:] {
		n = n*10 + int(rest[0]-'0')
	}
	if n == 0 || n > MaxRows {
		return -1, text
	}
	return n - 1, rest
}
