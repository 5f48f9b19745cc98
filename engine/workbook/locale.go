package workbook

import (
	"regexp"
	"strings"

	"golang.org/x/text/language"
	"golang.org/x/text/message"

	"cellroom/engine/internal/calc"
	"cellroom/engine/internal/cells"
	"cellroom/engine/internal/numfmt"
	"cellroom/engine/sheet"
)

// Locale returns how the workbook reads and writes dates and numbers as text.
func (w *Workbook) Locale() sheet.Locale { return w.book.Settings.Locale }

// Languages returns the names of the languages that a locale can have, by their codes.
func Languages() map[string]string {
	names := map[string]string{}
	for _, l := range numfmt.Languages {
		names[l.Code] = l.Name
	}
	return names
}

// DescribeLocale returns a locale in words, such as "day first, decimal comma, German".
func DescribeLocale(locale sheet.Locale) string {
	order, mark := "month first", "decimal point"
	if locale.DayFirst {
		order = "day first"
	}
	if locale.DecimalComma {
		mark = "decimal comma"
	}
	return order + ", " + mark + ", " + Languages()[locale.Language]
}

// monthFirstRegions write the month before the day, whether or not the year comes before both.
const monthFirstRegions = "US PH PR FM MH CN HK JP KR TW MN HU LT"

// LocaleNamed returns the locale of a tag such as en-GB or de. Where its language is not among Languages, names are English.
func LocaleNamed(name string) (sheet.Locale, error) {
	tag, err := language.Parse(name)
	if err != nil {
		return sheet.Locale{}, sheet.Refuse("bad_locale", "%q is not a locale. Give a tag such as en-US, en-GB or de-DE.", name)
	}
	base, _ := tag.Base()
	region, _ := tag.Region()
	if base.String() == "no" { // Norwegian's conventions are filed under Bokmål
		return LocaleNamed("nb")
	}
	spoken, _ := numfmt.LanguageOf(base.String())
	return sheet.Locale{
		DayFirst:     !strings.Contains(monthFirstRegions, region.String()),
		DecimalComma: strings.Contains(message.NewPrinter(tag).Sprintf("%.1f", 0.5), ","),
		Language:     spoken.Code,
	}, nil
}

func (e *Editor) setLocale(c sheet.SetLocale) error {
	if _, known := numfmt.LanguageOf(c.Locale.Language); !known {
		return sheet.Refuse("bad_locale", "Cellroom has no month names in the language %q.", c.Locale.Language)
	}
	e.undoBy(sheet.SetLocale{Locale: e.book.Settings.Locale})
	e.changed = append(e.changed, calc.StoredByLocale(e.book, c.Locale)...)
	e.book.Settings.Locale = c.Locale
	e.restructured = true
	return nil
}

// localeOf returns the locale that a package shows by its stored results, or else by its date formats, or else the usual one.
func localeOf(book *cells.Book, usual sheet.Locale) sheet.Locale {
	book = book.Fork()
	usual.DayFirst = formatsPutDayFirst(book.Styles, usual.DayFirst)
	book.Settings.Locale = usual
	var candidates []sheet.Locale
	for _, l := range append([]numfmt.Language{{Code: usual.Language}}, numfmt.Languages...) {
		likely := sheet.Locale{DayFirst: true, DecimalComma: l.Code != "", Language: l.Code}
		if l.Code == usual.Language {
			likely.DecimalComma = usual.DecimalComma
		}
		candidates = append(candidates, likely,
			sheet.Locale{Language: l.Code},
			sheet.Locale{DayFirst: true, DecimalComma: !likely.DecimalComma, Language: l.Code})
	}
	return calc.BestLocale(book, candidates, Now())
}

var (
	dayBeforeMonth = regexp.MustCompile(`(?i)^(\[[^\]]*\])*dd?\\?[/.-]mm?\\?[/.-]y`)
	monthBeforeDay = regexp.MustCompile(`(?i)^(\[[^\]]*\])*mm?\\?[/.-]dd?\\?[/.-]y`)
)

// formatsPutDayFirst goes by the dates in digits that a workbook's author has spelled out, if they all agree.
func formatsPutDayFirst(styles []sheet.Style, otherwise bool) bool {
	var dayFirst, monthFirst bool
	for _, style := range styles {
		dayFirst = dayFirst || dayBeforeMonth.MatchString(style.NumberFormat)
		monthFirst = monthFirst || monthBeforeDay.MatchString(style.NumberFormat) && !isShortDate(style.NumberFormat)
	}
	if dayFirst == monthFirst {
		return otherwise
	}
	return dayFirst
}

// isShortDate reports whether a format is one of Excel's two that show a date in the reader's own order.
func isShortDate(format string) bool { return format == "m/d/yyyy" || format == "m/d/yyyy h:mm" }
