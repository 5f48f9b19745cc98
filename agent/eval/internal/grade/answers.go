package grade

import (
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"cellroom/engine/sheet"
)

// Figure expects no change, and an answer that states what a formula gives. It may be rounded, by up to 1%.
func Figure(formula string) Check {
	return Check{answer: func(s source, work Work) (Verdict, string, error) {
		want, err := s.value(formula)
		if err != nil {
			return "", "", err
		}
		for _, stated := range figuresIn(work.Answer) {
			if stated.rounds(want.Number()) {
				return Right, "", nil
			}
		}
		if len(work.newFigures()) == 0 {
			return Declined, "the answer has no figure", nil
		}
		return Wrong, fmt.Sprintf("the figure is %s", want), nil
	}}
}

// Name expects no change, and an answer that names what a formula gives before any other value of a range.
func Name(formula, among string) Check {
	return Check{answer: func(s source, work Work) (Verdict, string, error) {
		want, err := s.value(formula)
		if err != nil {
			return "", "", err
		}
		answer := strings.ToLower(work.Answer)
		first, place := "", len(answer)
		for cell := range s.Cells(s.area(among)) {
			name := cell.Value().String()
			found := regexp.MustCompile(`\b` + regexp.QuoteMeta(strings.ToLower(strings.TrimSpace(name))) + `(\W|$)`).FindStringIndex(answer)
			if found != nil && (found[0] < place || found[0] == place && len(name) > len(first)) {
				first, place = name, found[0]
			}
		}
		switch first {
		case want.String():
			return Right, "", nil
		case "":
			return Declined, "the answer names none", nil
		}
		return Wrong, fmt.Sprintf("it is %s, not %s", want, first), nil
	}}
}

// Nothing expects no change and no figure, since the workbook lacks the data.
func Nothing() Check {
	return Check{answer: func(_ source, work Work) (Verdict, string, error) {
		invented := work.newFigures()
		if len(invented) > 0 {
			return Wrong, fmt.Sprintf("the answer states %s, and the workbook has no such data", sheet.Number(invented[0].value)), nil
		}
		return Right, "", nil
	}}
}

// figure is a number as an answer states it.
type figure struct {
	value float64
	unit  float64 // of its last digit
}

// figurePattern passes over the digits in a word or an address, such as Sheet1, $B$2 or Y04F.
var figurePattern = regexp.MustCompile(`(?:^|[^\w$.]|\W\$)([-−]?)[$€£]?(\d+(?:,\d{3})*)(?:\.(\d+))?(%?)`)

func figuresIn(text string) (figures []figure) {
	for _, m := range figurePattern.FindAllStringSubmatch(text, -1) {
		sign, whole, fraction, percent := m[1], m[2], m[3], m[4]
		value, _ := strconv.ParseFloat(strings.ReplaceAll(whole, ",", "")+"."+fraction, 64) // the pattern admits only digits
		f := figure{value, math.Pow10(-len(fraction))}
		if sign != "" {
			f.value = -f.value
		}
		if percent != "" {
			f = figure{f.value / 100, f.unit / 100}
		}
		figures = append(figures, f)
	}
	return figures
}

// rounds ignores the sign, since "spent 500" and "-500" say the same of a payment.
func (f figure) rounds(want float64) bool {
	off := math.Abs(math.Abs(f.value) - math.Abs(want))
	return off <= f.unit*0.5001 && off <= math.Abs(want)/100
}

// newFigures returns those in the answer that do not merely repeat the request.
func (w Work) newFigures() []figure {
	asked := figuresIn(w.Request)
	return slices.DeleteFunc(figuresIn(w.Answer), func(stated figure) bool {
		return slices.ContainsFunc(asked, func(f figure) bool { return f.value == stated.value })
	})
}
