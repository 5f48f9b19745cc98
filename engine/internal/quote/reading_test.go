package quote

import (
	"slices"
	"strings"
	"testing"
)

// reading reads the part of a text that is in «marks», or else all of it.
func reading(t *testing.T, marked string) *Reading {
	t.Helper()
	text := strings.NewReplacer("«", "", "»", "").Replace(marked)
	start, end := 0, len(text)
	if strings.Contains(marked, "«") {
		start, end = strings.Index(marked, "«"), strings.Index(marked, "»")-len("«")
	}
	var r Reading
	r.Add(In(text), start, end)
	return &r
}

func TestANumberKeepsItsScaleSignAndDecimalMark(t *testing.T) {
	for _, c := range []struct {
		text         string
		right, wrong float64
	}{
		{"a cap of $1.2m", 1_200_000, 1.2},
		{"The fee is 2.5 million dollars.", 2_500_000, 2.5},
		{"«The fee is 2.5» million dollars.", 2_500_000, 2.5},
		{"a fee of **2.5** million", 2_500_000, 2.5},
		{"Die Gebühr beträgt 2,5 Mio. Euro.", 2_500_000, 2.5},
		{"between «2» and 3 billion", 2e9, 2},
		{"a margin of «10»-15%", 0.1, 10},
		{"Sales, in thousands, were «1,500» in 2026.", 1_500_000, 1500},
		{"two million dollars", 2e6, 2},
		{"40k units", 40_000, 40},
		{"5 m of cable", 5, 5e6},
		{"a 12mm board", 12, 12e6},
		{"30 months", 30, 30e6},
		{"2.5% a month", 0.025, 2.5},
		{"2,5 per cent", 0.025, 2.5},
		{"five percent", 0.05, 5},
		{"25 basis points", 0.0025, 25},

		{"The loss was (1,500) euros.", -1500, 1500},
		{"The loss was («1,500») euros.", -1500, 1500},
		{"a result of $(2.5) million", -2_500_000, 2_500_000},
		{"a change of (1.5%)", -0.015, 0.015},
		{"a balance of -$340", -340, 340},
		{"a balance of −«340»", -340, 340},
		{"a balance of 340- today", -340, 340},
		{"a balance of 340.00 DR", -340, 340},
		{"minus 4 degrees", -4, 4},
		{"within thirty («30») days", 30, -30},
		{"a short term (30 days)", 30, -30},
		{"the Act (2019)", 2019, -2019},
		{"10-«15» days", 15, -15},
		{"- 45 days", 45, -45},
		{"invoice NW-2291", 2291, -2291},

		{"1,200", 1200, 1.2},
		{"The rate is 1.125 a unit.", 1.125, 1125},
		{"Der Preis beträgt 1.500 Euro.", 1500, 1.5},
		{"Fee: «1.500» EUR. Postage: 12,50 EUR.", 1500, 1.5},
		{"Weight: «1,250» kg. Total: 1.200,50 EUR.", 1.25, 1250},
		{"EUR 1.200.000,50", 1_200_000.5, 1.2},
		{"1,200,000 a year", 1_200_000, 200},
		{"1 200 000", 1_200_000, 1},
		{"CHF 12'500", 12_500, 12},

		{"forty-five days", 45, 40},
		{"one hundred and twenty thousand", 120_000, 100},
		{"two, three or four", 2, 5},
		{"no later than fifteen days", 15, 5},
		{"It is not 30 days, but 45.", 45, 30},
		{"«Due within 45 days», or 10 with a discount.", 45, 10},
	} {
		if r := reading(t, c.text); !r.States(c.right) || r.States(c.wrong) {
			t.Errorf("%s should state %v and not %v", c.text, c.right, c.wrong)
		}
	}
}

func TestAQuoteMustHoldAllThatATextSays(t *testing.T) {
	for _, c := range []struct{ text, value, lacks string }{
		{"due within 45 days", "Net 45", ""},
		{"due «within 45» days", "45 days", ""},
		{"due within 45 days", "Net 30", "30"},
		{"due within 45 days", "45 weeks", "weeks"},
		{"a fee of €500", "EUR 500", ""},
		{"a fee of €500", "USD 500", "USD"},
		{"up to 1,200,000", "1.2 million", ""},
		{"up to 2.5 million", "2.5 thousand", "2.5 thousand"},
		{"until 31 March 2027", "2027-03-31", ""},
		{"until March 31, 2027", "31.03.2027", ""},
		{"from 3 April 2027 to 4 May 2028", "2027-04-04", "2027-04-04"},
		{"until 03/04/2027", "03/04/2027", ""},
		{"until 03/04/2027", "2027-04-03", "2027-04-03"},
		{"under clause 4.2.1", "Clause 4.2.1", ""},
		{"under clause 4.2.1", "Clause 4.2.2", "4.2.2"},
		{"It filed for bankruptcy.", "Bankrupt", ""},
		{"«The» supplier is bankrupt.", "Bankrupt", "Bankrupt"},
		{"The supplier is sound.", "Bankrupt", "Bankrupt"},
		{"The supplier is un«sound».", "Sound", "Sound"},
		{"The supplier is not «bankrupt».", "Bankrupt", "Bankrupt"},
		{"The supplier isn't bankrupt.", "Not bankrupt", ""},
		{"The supplier is bankrupt.", "Not bankrupt", "Not bankrupt"},
		{"The deposit is non-refundable.", "Refundable", "Refundable"},
		{"It is based in Australia.", "Austria", "Austria"},
		{"Its grade is A.", "A", ""},
		{"Its grade is B.", "A", "A"},
		{"Its grade is B.", "?", "?"},
		{"本社は東京にあります。", "東京", ""},
		{"本社は東京にあります。", "大阪", "大"},
	} {
		if got := reading(t, c.text).Lacks(c.value); got != c.lacks {
			t.Errorf("for %q, %s lacks %q, want %q", c.value, c.text, got, c.lacks)
		}
	}
}

func TestYesAndNoNeedAQuoteOnTheQuestion(t *testing.T) {
	const question = "Does it renew?"
	for text, want := range map[string]string{"It renews each May.": "yes", "It does not «renew».": "no", "Storage is free.": ""} {
		r := reading(t, text)
		if r.Settles(question, true) != (want == "yes") || r.Settles(question, false) != (want == "no") {
			t.Errorf("%s should answer %q", text, want)
		}
	}
}

func TestAnswersAgreeWhateverTheirWording(t *testing.T) {
	for _, same := range [][2]string{{"45", "within 45 days"}, {"15", "fifteen days"}, {"2500000", "$2.5m"}, {"2027-03-31", "31 March 2027"}, {"Oslo", "in oslo"}} {
		if !Agree(same[0], same[1]) {
			t.Errorf("%q should agree", same)
		}
	}
	for _, other := range [][2]string{{"45", "30"}, {"45", ""}, {"45", "30 or 45"}, {"2.5", "2.5 million"}, {"Yes", "No"}, {"Liable", "not liable"}} {
		if Agree(other[0], other[1]) {
			t.Errorf("%q should not agree", other)
		}
	}
}

func TestSentencesEndAtStopsButNotAfterAbbreviations(t *testing.T) {
	got := Sentences("It is $7.85 a kg, e.g. in May. Pay 2 Mio. Euro in\n30 days.\n\nTerms\n- net\n- gross\n\n期限。以上")
	want := []string{"It is $7.85 a kg, e.g. in May.", "Pay 2 Mio. Euro in 30 days.", "Terms", "- net", "- gross", "期限。", "以上"}
	if !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}

func FuzzReading(f *testing.F) {
	f.Add("It is not (2.5) million by 31 March 2027. Twenty-one to 30%!\n\n- 期限。", "2.5", "Net 45")
	f.Fuzz(func(t *testing.T, text, quote, value string) {
		source := In(text)
		start, end, found := source.Find(quote, 0)
		if !found {
			return
		}
		var r Reading
		r.Add(source, start, end)
		if lacked := r.Lacks(value); !strings.Contains(value, lacked) {
			t.Errorf("%q is no part of %q", lacked, value)
		}
	})
}
