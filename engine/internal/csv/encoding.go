package csv

import (
	"strings"
	"unicode/utf8"

	"cellroom/engine/sheet"
	"cellroom/engine/textfile"
)

// Decode returns a file's text. Encoding is the user's word for it, or "".
func Decode(data []byte, encoding string) (text textfile.Text, err error) {
	if encoding == "" {
		text, err = textfile.Decode(data)
	} else {
		text, err = textfile.DecodeAs(data, encoding)
	}
	switch {
	case len(data) == 0 || err == nil && text.Content == "":
		return text, sheet.Refuse("damaged_file", "The file is empty. Export or download it again.")
	case err == nil && isBinary(text.Content), err != nil && encoding == "" && isBinary(string(data)):
		return text, sheet.Refuse("unsupported_file", "The file is neither a workbook nor text. Choose an .xlsx, .xlsm, .csv or .tsv file.")
	case encoding != "":
		return text, err
	case err != nil:
		return text, sheet.Refuse("unknown_encoding", "The file's encoding cannot be told. "+nameTheEncoding)
	case text.Lossy:
		before, _, _ := strings.Cut(text.Content, string(utf8.RuneError))
		line := strings.Count(before, "\n") + 1
		return text, refuseLine(line, "unknown_encoding", "Line %d cannot be read as %s. "+nameTheEncoding, line, text.Encoding)
	}
	return text, nil
}

const nameTheEncoding = "Name it with --encoding, such as windows-1251, shift_jis or utf-8."

// isBinary tells a picture or a PDF from text, which may hold a stray control character.
func isBinary(text string) bool {
	const sampleBytes = 1 << 16
	sample := text[:min(len(text), sampleBytes)]
	controls := 0
	for _, b := range []byte(sample) {
		if b < ' ' && b != '\t' && b != '\n' && b != '\r' {
			controls++
		}
	}
	return strings.HasPrefix(sample, "%PDF-") || controls > 2 && controls*12 > len(sample)
}
