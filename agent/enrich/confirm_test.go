package enrich

import (
	"errors"
	"strings"
	"testing"
)

func TestAnAnswerIsCompleteOnlyIfItsQuoteAloneGivesItAgain(t *testing.T) {
	for second, want := range map[string]string{
		`{"relevant":true,"answer":7}`:            "7:complete",
		`{"relevant":true,"answer":"seven days"}`: "7:complete",
		`{"relevant":false,"answer":7}`:           "7:needs_review",
		`{"relevant":true,"answer":null}`:         "7:needs_review",
		`{"relevant":true,"answer":20}`:           "7:needs_review",
		"I cannot say.":                           "7:needs_review",
	} {
		d := newDesk(t, "vendor,days\nQuay,\n")
		d.source("quay.txt", "Quay carries pallets. Storage is free for 7 days. Pay within 20 days.", false)
		llm := saying(map[string]string{"": `"quote":"for 7 days","answer":7`})
		llm.alone = func(string) (string, error) { return second, nil }
		d.expect(d.run(llm, Request{Column: "B", Mode: Capture}), "1 done, 0 left, 2 calls")
		d.holds("B2", want)
		if asked := llm.asked[1]; !strings.Contains(asked, "Storage is free for 7 days.") || strings.Contains(asked, "20 days") {
			t.Errorf("the second call should see the quote's sentence and no other: %s", asked)
		}
	}
}

func TestARowWhoseCheckFailedIsDoneAgain(t *testing.T) {
	d := newDesk(t, "vendor,days\nQuay,\n")
	d.source("quay.txt", "Quay is paid within 20 days.", false)
	llm := saying(map[string]string{"": `"quote":"within 20 days","answer":20`})
	llm.alone = func(string) (string, error) { return "", errors.New("down") }
	d.run(llm, Request{Column: "B", Mode: Capture})
	d.holds("B2", ":failed")
	llm.alone = nil
	d.run(llm, Request{Column: "B", Mode: Capture})
	d.holds("B2", "20:complete")
}
