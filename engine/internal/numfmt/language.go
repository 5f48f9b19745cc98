package numfmt

import (
	"slices"
	"strings"
)

// A Language is how Excel in one language names months and days, and spells a format.
type Language struct {
	Code string // as in a language tag; "" is English
	Name string

	months, shortMonths []string
	days, shortDays     []string // from Sunday
	letters             string   // for the year, the day and the hour
	group               string   // between thousands, beside a decimal comma
}

const (
	englishLetters = "ydh"
	noBreakSpace   = "\u00A0"
)

// Languages are those that a locale can have. English is first.
var Languages = []Language{
	newLanguage("", "English", englishLetters, ".",
		"January February March April May June July August September October November December", "Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec",
		"Sunday Monday Tuesday Wednesday Thursday Friday Saturday", "Sun Mon Tue Wed Thu Fri Sat"),
	newLanguage("de", "German", "jth", ".",
		"Januar Februar März April Mai Juni Juli August September Oktober November Dezember", "Jan Feb Mrz Apr Mai Jun Jul Aug Sep Okt Nov Dez",
		"Sonntag Montag Dienstag Mittwoch Donnerstag Freitag Samstag", "So Mo Di Mi Do Fr Sa"),
	newLanguage("fr", "French", "ajh", noBreakSpace,
		"janvier février mars avril mai juin juillet août septembre octobre novembre décembre", "janv févr mars avr mai juin juil août sept oct nov déc",
		"dimanche lundi mardi mercredi jeudi vendredi samedi", "dim lun mar mer jeu ven sam"),
	newLanguage("es", "Spanish", "adh", ".",
		"enero febrero marzo abril mayo junio julio agosto septiembre octubre noviembre diciembre", "ene feb mar abr may jun jul ago sep oct nov dic",
		"domingo lunes martes miércoles jueves viernes sábado", "dom lun mar mié jue vie sáb"),
	newLanguage("it", "Italian", "agh", ".",
		"gennaio febbraio marzo aprile maggio giugno luglio agosto settembre ottobre novembre dicembre", "gen feb mar apr mag giu lug ago set ott nov dic",
		"domenica lunedì martedì mercoledì giovedì venerdì sabato", "dom lun mar mer gio ven sab"),
	newLanguage("pt", "Portuguese", "adh", ".",
		"janeiro fevereiro março abril maio junho julho agosto setembro outubro novembro dezembro", "jan fev mar abr mai jun jul ago set out nov dez",
		"domingo segunda-feira terça-feira quarta-feira quinta-feira sexta-feira sábado", "dom seg ter qua qui sex sáb"),
	newLanguage("nl", "Dutch", "jdu", ".",
		"januari februari maart april mei juni juli augustus september oktober november december", "jan feb mrt apr mei jun jul aug sep okt nov dec",
		"zondag maandag dinsdag woensdag donderdag vrijdag zaterdag", "zo ma di wo do vr za"),
	newLanguage("sv", "Swedish", "ådt", noBreakSpace,
		"januari februari mars april maj juni juli augusti september oktober november december", "jan feb mar apr maj jun jul aug sep okt nov dec",
		"söndag måndag tisdag onsdag torsdag fredag lördag", "sön mån tis ons tor fre lör"),
	newLanguage("da", "Danish", "ådt", ".",
		"januar februar marts april maj juni juli august september oktober november december", "jan feb mar apr maj jun jul aug sep okt nov dec",
		"søndag mandag tirsdag onsdag torsdag fredag lørdag", "sø ma ti on to fr lø"),
	newLanguage("nb", "Norwegian", "ådt", noBreakSpace,
		"januar februar mars april mai juni juli august september oktober november desember", "jan feb mar apr mai jun jul aug sep okt nov des",
		"søndag mandag tirsdag onsdag torsdag fredag lørdag", "søn man tir ons tor fre lør"),
	newLanguage("pl", "Polish", "rdg", noBreakSpace,
		"styczeń luty marzec kwiecień maj czerwiec lipiec sierpień wrzesień październik listopad grudzień", "sty lut mar kwi maj cze lip sie wrz paź lis gru",
		"niedziela poniedziałek wtorek środa czwartek piątek sobota", "niedz pon wt śr czw pt sob"),
}

func newLanguage(code, name, letters, group, months, shortMonths, days, shortDays string) Language {
	return Language{
		Code: code, Name: name, letters: letters, group: group,
		months: strings.Fields(months), shortMonths: strings.Fields(shortMonths), days: strings.Fields(days), shortDays: strings.Fields(shortDays),
	}
}

// LanguageOf returns the language with a code, or English and false.
func LanguageOf(code string) (*Language, bool) {
	i := slices.IndexFunc(Languages, func(l Language) bool { return l.Code == code })
	return &Languages[max(i, 0)], i >= 0
}

// Month returns the month with this short name, or the only one whose name starts with these three or more letters, or 0.
func (l *Language) Month(letters string) int {
	found := 0
	for i, name := range l.months {
		if strings.EqualFold(letters, l.shortMonths[i]) {
			return i + 1
		}
		if len(letters) < 3 || len(letters) > len(name) || !strings.EqualFold(letters, name[:len(letters)]) {
			continue
		}
		if found != 0 {
			return 0
		}
		found = i + 1
	}
	return found
}
