// Package textfile turns a file's bytes into text and back, for every reader of the user's files.
package textfile

import (
	"cmp"
	"strings"
	"unicode/utf8"

	detector "github.com/editorconfig-checker/editorconfig-checker/v3/pkg/encoding"
	"golang.org/x/text/encoding/htmlindex"

	"cellroom/engine/sheet"
)

// ByteOrderMark opens a file to say which of Unicode's encodings it has.
const ByteOrderMark = "\uFEFF"

// Text is a file's content in UTF-8, and how the file held it.
type Text struct {
	Content  string // with no byte-order mark
	Encoding string // as a browser names it
	BOM      bool
	Lossy    bool // some bytes meant nothing in the encoding, and became U+FFFD
}

// browserNames translates the detector's names where a browser has others.
// It says MacRoman of Western text whose only signs past ASCII are Windows's curly quotes.
var browserNames = map[string]string{
	"Ascii": "utf-8", "UTF-8-SIG": "utf-8", "MacRoman": "windows-1252", "MacCyrillic": "x-mac-cyrillic", "CP932": "shift_jis", "CP949": "euc-kr",
}

// Decode reads data in the encoding that all of its bytes point to.
func Decode(data []byte) (Text, error) {
	name, _, _ := detector.Detect(data)
	text, err := DecodeAs(data, name)
	if err != nil {
		return text, sheet.Refuse("unknown_encoding", "Its encoding cannot be told.")
	}
	return text, nil
}

// DecodeAs reads data in a named encoding. As in a browser, a byte-order mark overrules the name.
func DecodeAs(data []byte, name string) (Text, error) {
	name = cmp.Or(detector.DetectByBOM(data), name)
	encoding, err := htmlindex.Get(cmp.Or(browserNames[name], name))
	if err != nil {
		return Text{}, sheet.Refuse("bad_option", "--encoding takes a name such as utf-8, utf-16, windows-1252 or shift_jis, and not %q.", name)
	}
	decoded, err := encoding.NewDecoder().Bytes(data)
	if err != nil {
		return Text{}, err
	}
	var text Text
	text.Encoding, _ = htmlindex.Name(encoding)
	text.Content, text.BOM = strings.CutPrefix(string(decoded), ByteOrderMark)
	text.Lossy = strings.Contains(text.Content, string(utf8.RuneError)) && string(text.Encode()) != string(data)
	return text, nil
}

// Encode returns the text as a file. Where its encoding cannot hold it, or it has none,
// that is UTF-8 with the mark that Excel needs in order to see it as such.
func (t Text) Encode() []byte {
	content := t.Content
	if t.BOM {
		content = ByteOrderMark + content
	}
	if encoding, err := htmlindex.Get(t.Encoding); err == nil {
		if encoded, err := encoding.NewEncoder().Bytes([]byte(content)); err == nil {
			return encoded
		}
	}
	if utf8.RuneCountInString(content) == len(content) {
		return []byte(content)
	}
	return []byte(ByteOrderMark + t.Content)
}
