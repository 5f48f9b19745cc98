package plan

import (
	"cmp"
	"encoding/json"
	"slices"
	"strings"

	"github.com/google/jsonschema-go/jsonschema"

	"cellroom/agent/plan/internal/phrase"
	"cellroom/engine/structure"
)

// What words can mean, other than a field.
const (
	meansRows    = "the rows"
	meansNothing = "missing"
)

var hasDataPrefix = prefix("Say whether a table with these fields has the data for a request."+exampleFields,
	"what did we charge in Oban", `{"has_data":true}`,
	"total crew wages by boat", `{"has_data":false}`,
	"how long was each trip", `{"has_data":true}`,
	"how many trips were cancelled", `{"has_data":false}`,
	"which captain landed most", `{"has_data":true}`,
	"average engine temperature", `{"has_data":false}`,
	"how many voyages were there", `{"has_data":true}`,
	"what is left after diesel", `{"has_data":true}`,
	"what did insurance cost", `{"has_data":false}`,
)

var meaningPrefix = prefix(`Say which field holds what the quoted words speak of, under any name. Reply "the rows" if they only name the things listed, `+
	`and "missing" if no field holds it.`+exampleFields,
	"what did we charge in Oban\nWords: \"charge\"", `{"field":"Fee"}`,
	"total crew wages by boat\nWords: \"crew wages\"", `{"field":"missing"}`,
	"how many trips are there\nWords: \"trips\"", `{"field":"the rows"}`,
	"which captain landed most\nWords: \"captain\"", `{"field":"Skipper"}`,
	"how many were cancelled\nWords: \"cancelled\"", `{"field":"missing"}`,
	"diesel per port\nWords: \"diesel\"", `{"field":"Fuel"}`,
)

// synonym is a name that the model wrote for a field that has another.
type synonym struct{ written, field string }

// unreadWords returns the runs of the request's words that may speak of data, and that name nothing in the table.
func (d *draft) unreadWords() (runs []phrase.Span) {
	table := phrase.Read(d.table.Name + " " + d.sheetName(d.body.Sheet) + " " + strings.Join(d.ownCurrencyWords(), " "))
	term := d.spokenTerm()
	unread := make([]bool, len(d.request.Words))
	for i, word := range d.request.Words {
		span := phrase.Span{First: i, Last: i + 1}
		isMentioned := slices.ContainsFunc(d.mentions, func(m mention) bool { return m.Overlaps(span) }) || term.formula != nil && term.Overlaps(span)
		isAddress := slices.ContainsFunc(d.addresses(), func(a address) bool { return a.Overlaps(span) })
		isNumber := word.IsDigits() || slices.ContainsFunc(d.request.Numbers(), func(n phrase.Number) bool { return n.Overlaps(span) })
		isDate := slices.ContainsFunc(d.request.Dates(), func(date phrase.Date) bool { return date.Overlaps(span) })
		isNoun := d.request.Precedes(span, "each", "every", "running") || word.Text == "headcount" && !d.isModel() || i == 0 && opensWithChange.MatchString(d.request.Text)
		unread[i] = !isNoun && !word.IsCommon() && !d.explained[i] && !isMentioned && !isAddress && !isNumber && !isDate && !table.Has(word.Text)
	}
	for _, run := range runsOf(unread) {
		runs = append(runs, phrase.Span{First: run[0], Last: run[1] + 1})
	}
	return runs
}

// ownCurrencyWords returns the names of each currency that the figures may be in already.
func (d *draft) ownCurrencyWords() (words []string) {
	for _, currency := range currencies {
		isOther := func(f *field) bool {
			sign := currencyOf(f.NumberFormat)
			return sign != "" && sign != currency[1]
		}
		if !slices.ContainsFunc(d.fields, isOther) && !d.says("convert", "exchange") {
			words = append(words, currency[0])
		}
	}
	return words
}

// checkMeaning asks whether the table holds what the request speaks of, where the plan has had to guess.
// Asked for a figure that is not there, a small model takes the nearest field; asked only this, it says so.
func (p Planner) checkMeaning(d *draft) error {
	const maxAsked = 3
	unread := d.unreadWords()
	for _, span := range unread {
		if d.isProperName(span) {
			return d.missing(d.request.Written(span))
		}
	}
	guessed := slices.DeleteFunc(slices.Clone(d.used), func(f *field) bool { return d.isNamed(f) || d.isImplied(f) })
	if len(unread) == 0 {
		d.checkUnspoken(guessed)
		return nil
	}
	if len(guessed) == 0 && len(d.guesses) == 0 && !d.countsAll || d.appliesNamedRate(guessed) {
		return nil
	}
	hasData, err := p.hasData(d)
	if err != nil {
		return err
	}
	if hasData {
		d.checkGuesses()
		return p.checkFigure(d, guessed, unread[0])
	}
	lacking := ""
	for _, span := range unread[:min(len(unread), maxAsked)] {
		words := d.request.Written(span)
		meant, err := p.meaning(d, words)
		if err != nil {
			return err
		}
		if meant == meansNothing && lacking == "" {
			lacking = words
		}
		if slices.Contains(guessed, d.field(meant)) && len(d.guesses) == 0 {
			return nil
		}
	}
	if lacking != "" {
		question := d.missing(lacking)
		if len(d.guesses) == 0 {
			question.Text += " Or go on with this plan: " + cmp.Or(d.step.Reading, d.step.Words)
			question.Choices = append(question.Choices[:min(len(question.Choices), maxChoices-1)], d.goOn())
		}
		return question
	}
	d.checkGuesses()
	return nil
}

// appliesNamedRate finds "the pension contribution", where the sheet has a pension rate and one sum of money to apply it to.
func (d *draft) appliesNamedRate(guessed []*field) bool {
	amounts := d.fieldsWhere(func(f *field) bool { return f.origin == own && f.isFigure() && moneyName.MatchString(f.Name) })
	usesRate := slices.ContainsFunc(d.used, func(f *field) bool { return f.origin == constant && d.isNamed(f) && d.isRateName(f) })
	return d.plan.Action == "add_column" && usesRate && len(d.guesses) == 0 && len(amounts) == 1 && slices.Equal(guessed, amounts)
}

// checkGuesses leaves it to a person whether "outstanding" means the value Overdue, and no other.
func (d *draft) checkGuesses() {
	if len(d.guesses) > 0 {
		d.doubtForPerson("The request does not name “%s”.", d.guesses[0])
	}
}

// checkUnspoken doubts a figure that the plan brings in beside those named, when no word of the request is left to stand for it.
func (d *draft) checkUnspoken(guessed []*field) {
	if len(d.namedFigures()) == 0 || d.request.Has("total", "value", "amount", "net", "gross", "after", "left", "share", "percent", "per", "each", "below", "above", "under", "over", "than") {
		return
	}
	for _, f := range guessed {
		hasSynonym := slices.ContainsFunc(d.synonyms, func(s synonym) bool { return s.field == f.Name })
		if f.isFigure() && f.origin == own && !hasSynonym && !quantityName.MatchString(f.Name) {
			d.doubt("The request does not speak of %s.", f.Name)
		}
	}
}

// checkFigure asks again, in other words, which figure a request means that names none. If the answers differ, a person chooses.
func (p Planner) checkFigure(d *draft, guessed []*field, words phrase.Span) error {
	figures := slices.DeleteFunc(slices.Clone(d.used), func(f *field) bool { return !f.isFigure() })
	if len(figures) != 1 || !slices.Contains(guessed, figures[0]) {
		return nil
	}
	meant, err := p.meaning(d, d.request.Written(words))
	other := d.field(meant)
	if err != nil || other == nil || other == figures[0] || !other.isFigure() || other.origin != own {
		return err
	}
	question := ask("Does “%s” mean %s or %s?", d.request.Written(words), figures[0].Name, other.Name)
	question.Choices = []Choice{d.rewording(words, figures[0].Name), d.rewording(words, other.Name)}
	return question
}

// isProperName reports whether words are written as the name of someone or something that records would be chosen by.
func (d *draft) isProperName(s phrase.Span) bool {
	for i := s.First; i < s.Last; i++ {
		word := phrase.Span{First: i, Last: i + 1}
		written := d.request.Written(word)
		if d.request.Words[i].Stressed && written != strings.ToUpper(written) && d.choosesRecords {
			return true
		}
	}
	return false
}

// isImplied reports whether a field needs no naming: what a term or an address stands for, a chart's first column,
// the names that answer "who", the periods of a model, or a list's dates when the request speaks of time.
func (d *draft) isImplied(f *field) bool {
	term := d.spokenTerm()
	isOnlySource := f.Kind == structure.Text && len(d.wordFormulas()) == 1
	if isOnlySource || slices.Contains(d.fieldsIn(term.formula), f) {
		return true
	}
	isAxis := d.plan.Action == "chart" && f == d.fields[0]
	isPerson := d.ranks && f.isLabel() && d.says("who", "whose")
	return d.isAddressed(f) || isAxis || isPerson || f.isPeriod || f.isDate() && (len(d.request.Dates()) > 0 || d.spokenUnit() != "")
}

// hasData asks about the request as a whole. A small model's yes is to be trusted more than its no.
func (p Planner) hasData(d *draft) (bool, error) {
	schema := object(slot{"has_data", &jsonschema.Schema{Type: "boolean"}})
	reply, err := p.Ask(d.ctx, Prompt{Name: "has_data", Prefix: hasDataPrefix, Text: d.brief(), Schema: schema})
	if err != nil {
		return false, err
	}
	var said struct {
		HasData bool `json:"has_data"`
	}
	if json.Unmarshal(reply, &said) != nil {
		return false, ErrUnreadable
	}
	return said.HasData, nil
}

// meaning returns the name of the field that some words stand for, or meansRows, or meansNothing.
func (p Planner) meaning(d *draft, words string) (string, error) {
	names := namesOf(d.offered())
	text := d.brief() + "\nWords: \"" + words + "\""
	reply, err := p.Ask(d.ctx, Prompt{Name: "meaning", Prefix: meaningPrefix, Text: text, Schema: object(choiceSlot("field", append(names, meansRows, meansNothing)...))})
	if err != nil {
		return "", err
	}
	var meant struct{ Field string }
	if json.Unmarshal(reply, &meant) != nil || d.field(meant.Field) == nil && meant.Field != meansRows && meant.Field != meansNothing {
		return "", ErrUnreadable
	}
	return meant.Field, nil
}

// withFieldFor compiles slots again, with the field that a name in them stands for. If none does, the data is missing.
func (p Planner) withFieldFor(name string, blank *draft, a *action, slots json.RawMessage) (*draft, error) {
	const maxSynonyms = 2
	name = strings.Trim(name, "[] ")
	if !blank.request.Has(name) && !slices.ContainsFunc(phrase.Read(name).Words, func(w phrase.Word) bool { return blank.request.Has(w.Text) }) {
		return blank.afresh(slots), flaw(unknownField(shorten(name, maxNameLength)).Error())
	}
	meant, err := p.meaning(blank, name)
	if err != nil {
		return blank, err
	}
	if blank.field(meant) == nil || len(blank.synonyms) == maxSynonyms {
		return blank, blank.missing(name)
	}
	renamed := blank.afresh(slots)
	renamed.synonyms = append(renamed.synonyms, synonym{name, meant})
	return p.attempt(renamed, a, "")
}

// missing returns the question for words that the table has no data for. Its choices put a field in their place.
func (d *draft) missing(words string) *Question {
	const maxListed = 12
	names := d.offeredOwn()
	listed := listInWords(names)
	if len(names) > maxListed || len(names) < len(d.ownFields()) {
		listed = strings.Join(names[:min(len(names), maxListed)], ", ") + " and more"
	}
	question := ask("%s has nothing on “%s”. Its %ss are %s. Name what to use, or add the data.", d.table.Name, shorten(words, maxNameLength), d.noun(), listed)
	said := d.request.Find(words)
	for _, f := range d.offered() {
		if said != nil && f.isFigure() && !d.isNamed(f) && !d.isProperName(said[0]) && len(question.Choices) < maxChoices {
			question.Choices = append(question.Choices, d.rewording(said[0], f.Name))
		}
	}
	return question
}
