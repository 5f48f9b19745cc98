package calc

import (
	"slices"
	"strings"

	"cellroom/engine/internal/cells"
	"cellroom/engine/internal/formula"
	"cellroom/engine/sheet"
)

// A localeReader calculates single formulas from the values that a book holds, as if it had another locale.
type localeReader struct {
	engine *Engine
	reader *evaluator
}

func readerIn(book *cells.Book, locale sheet.Locale, at sheet.Moment) localeReader {
	book = book.Fork()
	book.Settings.Locale = locale
	return localeReader{&Engine{book: book}, newReader(book, newPrograms(book), at)}
}

func (r localeReader) outcome(at place) outcome {
	f := r.engine.book.Sheets[at.sheet].Formula(at.Addr)
	return r.reader.try(r.reader.program(f, at.sheet), at)
}

// misses returns the cells whose stored results it does not reproduce.
func (r localeReader) misses(among []place) (missed []place) {
	for _, at := range among {
		o := r.outcome(at)
		if o.flags == 0 && !r.engine.agrees(r.engine.book.Sheets[at.sheet].Value(at.Addr), r.engine.asDisplayed(at, o.value)) {
			missed = append(missed, at)
		}
	}
	return missed
}

// BestLocale returns the locale that reproduces most of a file's stored results. Of equals, the book's own
// comes first, and then the candidates in their order.
func BestLocale(book *cells.Book, candidates []sheet.Locale, at sheet.Moment) sheet.Locale {
	const maxTrials = 100
	best, witnesses := book.Settings.Locale, localeWitnesses(book, at)
	if len(witnesses) == 0 {
		return best
	}
	missed := readerIn(book, best, at).misses(witnesses)
	trial, fewest := evenly(missed, maxTrials), len(missed)
	for _, candidate := range candidates {
		if fewest == 0 {
			break
		}
		r := readerIn(book, candidate, at)
		if len(r.misses(trial)) == len(trial) {
			continue
		}
		count := len(r.misses(witnesses))
		if count < fewest {
			best, fewest = candidate, count
		}
	}
	return best
}

// evenly returns at most n places, from all along the list.
func evenly(places []place, n int) (some []place) {
	for i := 0; i < len(places); i += 1 + len(places)/n {
		some = append(some, places[i])
	}
	return some
}

// localeWitnesses returns the first few copies of each formula whose stored result may have come of reading or writing text.
func localeWitnesses(book *cells.Book, moment sheet.Moment) (witnesses []place) {
	const copies = 32
	reader := newReader(book, newPrograms(book), moment)
	for i, s := range book.Sheets {
		var (
			last *formula.Formula
			left *int
		)
		remaining := map[*formula.Formula]*int{}
		for at, f := range s.Formulas(sheet.Everything()) {
			if f != last && remaining[f] == nil {
				remaining[f] = new(copies)
			}
			if f != last {
				last, left = f, remaining[f]
			}
			if *left == 0 || s.Flags(at)&cells.Stored == 0 {
				continue
			}
			*left--
			if meetsText(book, s, at, f) && !reader.program(f, i).volatile {
				witnesses = append(witnesses, place{i, at})
			}
		}
	}
	return witnesses
}

// meetsText reports whether a formula gives text, holds or joins some with a digit, or starts a reference on such.
func meetsText(book *cells.Book, s *cells.Sheet, at sheet.Addr, f *formula.Formula) bool {
	hasDigit := func(v sheet.Value) bool {
		return v.Kind() == sheet.KindText && strings.ContainsAny(v.Text(), "0123456789")
	}
	if s.Value(at).Kind() == sheet.KindText {
		return true
	}
	for node := range formula.Walk(f.Root()) {
		switch n := node.(type) {
		case *formula.Literal:
			if hasDigit(n.Value) {
				return true
			}
		case *formula.Call:
			if slices.Contains([]string{"VALUE", "DATEVALUE", "NUMBERVALUE", "TEXT"}, n.Name) {
				return true
			}
		case *formula.Table:
			if n.Parts&formula.PartThisRow != 0 {
				return true
			}
		case *formula.Reference:
			on := s
			if n.Sheet != "" {
				on = book.SheetNamed(n.Sheet)
			}
			area, ok := n.Rect(at)
			if ok && on != nil && hasDigit(on.Value(area.Corner())) {
				return true
			}
		}
	}
	return false
}

// StoredByLocale returns the cells with a stored result that another locale would calculate otherwise than the book's.
func StoredByLocale(book *cells.Book, other sheet.Locale) (affected []sheet.Range) {
	before, after := readerIn(book, book.Settings.Locale, sheet.Moment{}), readerIn(book, other, sheet.Moment{})
	for i, s := range book.Sheets {
		for at := range s.Formulas(sheet.Everything()) {
			if s.Flags(at)&(cells.Stored|cells.Uncalculable) != cells.Stored {
				continue
			}
			was, now := before.outcome(place{i, at}), after.outcome(place{i, at})
			if was.value != now.value || now.array != nil {
				affected = append(affected, sheet.Range{Sheet: s.ID, Rect: at.Rect()})
			}
		}
	}
	return affected
}
