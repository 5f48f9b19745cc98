package workbook

import (
	"iter"
	"regexp"
	"strings"

	"cellroom/engine/internal/formula"
	"cellroom/engine/internal/writes"
	"cellroom/engine/sheet"
)

// Search is text to look for. As in Excel, * stands for any run of characters, ? for one, and ~ makes the next one plain.
type Search struct {
	Text      string `json:"text"`
	MatchCase bool   `json:"matchCase,omitempty"`
	WholeCell bool   `json:"wholeCell,omitempty"`
}

var wildcard = regexp.MustCompile(`(?s)~[*?~]|.`)

func (s Search) pattern() *regexp.Regexp {
	source := wildcard.ReplaceAllStringFunc(strings.ToValidUTF8(s.Text, "?"), func(token string) string {
		switch token {
		case "*":
			return ".*"
		case "?":
			return "."
		case "~*", "~?", "~~":
			token = token[1:]
		}
		return regexp.QuoteMeta(token)
	})
	if s.WholeCell {
		source = "^" + source + "$"
	}
	if !s.MatchCase {
		source = "(?i)" + source
	}
	return regexp.MustCompile("(?s)" + source)
}

func (s Search) isUsable() bool { return s.Text != "" && len(s.Text) <= sheet.MaxText }

// Find yields, row by row, the cells of r that match as they show or as they were typed.
func (w *Workbook) Find(r sheet.Range, search Search) iter.Seq[Cell] {
	return func(yield func(Cell) bool) {
		if !search.isUsable() {
			return
		}
		pattern := search.pattern()
		// Spelling numbers is most of the work, and one with no format holds no letter but E.
		wordy := strings.ContainsAny(strings.ToLower(search.Text), "abcdfghijklmnopqrstuvwxyz")
		for c := range w.Cells(r) {
			if wordy && !c.HasFormula() && isNumber(c) && c.Style().NumberFormat == "" {
				continue
			}
			text, _ := c.Shown()
			matches := pattern.MatchString(text)
			if !matches && (c.HasFormula() || isNumber(c)) {
				matches = pattern.MatchString(strings.TrimSpace(text)) || pattern.MatchString(c.TypedLocally())
			}
			if matches && !yield(c) {
				return
			}
		}
	}
}

// Replace returns the changes that replace each match in the inputs of r, and how many cells they change.
// Text may become a number, unless it was kept as text on purpose. It never becomes a formula.
func (w *Workbook) Replace(r sheet.Range, search Search, with string) (changes []sheet.Change, cells int) {
	s := w.book.Sheet(r.Sheet)
	if s == nil || !search.isUsable() {
		return nil, 0
	}
	var (
		written writes.Builder
		pool    formula.Pool
		pattern = search.pattern()
	)
	for at, stored := range s.ByColumn(r.Rect) {
		c := Cell{sheet.Cell{Sheet: s.ID, Addr: at}, w.book, s, stored}
		typed, isText := c.TypedLocally(), !c.HasFormula() && c.Value().Kind() == sheet.KindText
		old := typed
		if isText {
			old = c.Value().Text()
		}
		text := pattern.ReplaceAllLiteralString(old, with)
		if c.IsEmpty() || c.IsSpilled() || text == old {
			continue
		}
		cells++
		input, _ := readTyped(w.Locale(), text, c.Style().NumberFormat, w.book.Settings.Date1904)
		switch array, isArray := arrayWrite(s, at, stored); {
		case isArray:
			input.Mode = sheet.Array
			changes = append(changes, sheet.Fill(array.Range, input))
			continue
		case c.HasFormula() && input.Formula != "":
			input.Mode = stored.Formula.Mode()
		case text != "" && (input.Formula != "" || isText && (typed != old || input.Value.Kind() == sheet.KindText)):
			input = sheet.Input{Value: sheet.Text(text)}
		}
		written.Add(c.At, writes.Parse(input, at, &pool))
	}
	return append(changes, written.Changes()...), cells
}
