package plan

import (
	"context"
	"encoding/json"
	"regexp"
	"slices"

	"cellroom/agent/plan/internal/phrase"
)

// Earlier is the last request of a conversation, and how it ended.
type Earlier struct {
	Request  string
	Wrote    bool // it led to an edit
	Question bool // it led to a question
}

// FollowUp is what a further message asks for.
type FollowUp struct {
	Request  string // complete in itself
	Corrects bool   // it takes the place of the earlier one
}

var (
	correction = regexp.MustCompile(`(?i)^\W*(?:no|nope|not|sorry|oops|wait|actually|rather|i meant?|that should|it should)\b|\binstead\b|` +
		`^\W*(?:make|change) (?:that|it) (?:to )?[$€£]?\d`)
	variation = regexp.MustCompile(`(?i)^\W*(?:and |now |but )?(?:what about|how about|(?:do )?the same|same|only|just|for|by|per|in|without|excluding)\b|^\W*and (?:\S+ ?){1,3}$`)
	pronoun   = regexp.MustCompile(`(?i)\b(?:that|it)\b`)
)

var followUpPrefix = prefix("Someone made a request, and then said more. Write the one request that they now make. Change as few words as you can.",
	"Total the crates by skipper\nThen: no, by harbour", `{"request":"Total the crates by harbour"}`,
	"What is the average fee in Oban?\nThen: and Wick?", `{"request":"What is the average fee in Wick?"}`,
	"Add a levy column, 4% of the fee\nThen: sorry, 6%", `{"request":"Add a levy column, 6% of the fee"}`,
	"Add the fee in kroner\nThen: the rate is 13.2", `{"request":"Add the fee in kroner, the rate is 13.2"}`,
	"How many trips left Oban?\nThen: only the ones with over 50 crates", `{"request":"How many trips left Oban with over 50 crates?"}`,
	"Total takings in May\nThen: I mean Fee", `{"request":"Total Fee in May"}`,
)

// FollowUp reads a message in the light of the request before it.
func (p Planner) FollowUp(ctx context.Context, earlier Earlier, message string) (FollowUp, error) {
	const wordsOfARequest = 4
	said := phrase.Read(message)
	corrects := correction.MatchString(message)
	standsAlone := len(said.Words) >= wordsOfARequest && (opensWithCommand.MatchString(message) || said.Has("how many", "how much", "what", "which", "who"))
	leansOnAnswer := !earlier.Wrote && pronoun.MatchString(message) && len(said.Words) <= 2*wordsOfARequest
	if !corrects && !variation.MatchString(message) && !leansOnAnswer && (standsAlone || !earlier.Question) {
		return FollowUp{Request: message}, nil
	}
	p.OnStage("Reading the request")
	reply, err := p.Ask(ctx, Prompt{Name: "follow_up", Prefix: followUpPrefix, Text: "Request: " + earlier.Request + "\nThen: " + message, Schema: object(textSlot("request"))})
	if err != nil {
		return FollowUp{}, err
	}
	var joined struct{ Request string }
	if json.Unmarshal(reply, &joined) != nil || !isMadeOf(phrase.Read(joined.Request), phrase.Read(earlier.Request), said) {
		return FollowUp{}, ask("How that changes “%s” is not clear. Give the whole request again.", earlier.Request)
	}
	return FollowUp{Request: joined.Request, Corrects: corrects}, nil
}

// isMadeOf reports whether a joined request invents no name or number, and takes something from the new message.
func isMadeOf(joined, earlier, message phrase.Phrase) bool {
	isInvented := func(w phrase.Word) bool { return !w.IsCommon() && !earlier.Has(w.Text) && !message.Has(w.Text) }
	isLost := func(w phrase.Word) bool { return w.IsDigits() && !earlier.Has(w.Text) && !joined.Has(w.Text) }
	return len(joined.Words) > 0 && joined.Text != earlier.Text && !slices.ContainsFunc(joined.Words, isInvented) && !slices.ContainsFunc(message.Words, isLost)
}
