package phrase

import (
	"fmt"
	"strings"
	"testing"
)

func TestNamesAreFoundInAnySpelling(t *testing.T) {
	request := Read("Sum the unit prices of ordered categories, as a %")
	for name, want := range map[string]bool{"UnitPrice": true, "unit_price": true, "Order": true, "Category": true, "Pct": true, "Unit cost": false} {
		if request.Has(name) != want {
			t.Errorf("finding %s should be %v", name, want)
		}
	}
}

func TestNumbersComeWithTheirComparisons(t *testing.T) {
	for text, want := range map[string]string{
		"no more than $1,500.50": "<=1500.5",
		"over 2k":                ">2000",
		"15 years or more":       ">=15",
		"< 7.5 per cent":         "<7.5%",
		"the top three":          "3",
	} {
		p := Read(text)
		n := p.Numbers()[0]
		got := fmt.Sprint(p.Comparison(n.Span), n.Value, map[bool]string{true: "%"}[n.IsPercent])
		if got != want {
			t.Errorf("%s gave %s, want %s", text, got, want)
		}
	}
}

func TestDates(t *testing.T) {
	for text, want := range map[string]string{
		"from 3 March to 2026-04-09": "0/0/3/3 2026/0/4/9",
		"Q2 2025 and FY26":           "2025/2/0/0 2026/0/0/0",
		"on 25/12/2026":              "2026/0/12/25",
		"on 3/4/2026":                "",
		"we may see it in May":       "0/0/5/0",
		"31 February 2026":           "",
	} {
		var got []string
		for _, d := range Read(text).Dates() {
			got = append(got, fmt.Sprintf("%d/%d/%d/%d", d.Year, d.Quarter, d.Month, d.Day))
		}
		if strings.Join(got, " ") != want {
			t.Errorf("%s gave %v, want %s", text, got, want)
		}
	}
}

// Every span that is found lies within the phrase.
func FuzzRead(f *testing.F) {
	for _, seed := range []string{"Over £1,200.5k in Q1-26", `"İstanbul" since 1st of may`, ".5% ½"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		p := Read(text)
		var spans []Span
		for _, n := range p.Numbers() {
			spans = append(spans, n.Span)
		}
		for _, d := range p.Dates() {
			spans = append(spans, d.Span)
		}
		for _, s := range spans {
			if s.Len() < 1 || !strings.Contains(text, p.Written(s)) || len(p.Comparison(s)) > 2 {
				t.Errorf("%q has the span %v", text, s)
			}
		}
	})
}
