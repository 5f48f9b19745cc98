package plan

import (
	"math"
	"slices"

	"cellroom/agent/plan/internal/expr"
	"cellroom/agent/plan/internal/phrase"
	"cellroom/engine/structure"
)

// conversions are the numbers that a word of the request brings with it.
var conversions = map[float64][]string{
	0.5: {"halved"}, 2: {"decimal", "cent", "average", "mean", "square", "middle", "doubled", "halved"}, 3: {"quarter", "tripled"}, 4: {"quarter"}, 7: {"week"}, 14: {"fortnight"},
	12: {"year", "month", "annual"}, 52: {"week"}, 365: {"year", "age", "annual"}, 365.25: {"year", "age"}, 24: {"hour"}, 60: {"minute", "second"},
}

func isClose(a, b float64) bool {
	return math.Abs(a-b) <= 1e-9*max(math.Abs(a), math.Abs(b), 1e-3)
}

// checkNumbers mends a formula's percentages, and doubts each number that comes from neither the request nor the sheet.
func (d *draft) checkNumbers(n *expr.Node) *expr.Node {
	return d.sourceNumbers(n.Rewrite(d.mendPercentages))
}

func (d *draft) sourceNumbers(n *expr.Node) *expr.Node {
	switch {
	case n.IsCall("RANK") && len(n.Args) > 0, n.IsCall("RANKWITHIN") && len(n.Args) > 1: // the request says which way, not the model
		ranked := expr.Call(n.Name, d.sourceNumbers(n.Args[0]))
		if n.IsCall("RANKWITHIN") {
			ranked.Args = append(ranked.Args, n.Args[1])
		}
		if d.says("lowest", "smallest", "cheapest", "fastest", "ascending", "earliest", "least") && !d.says("highest", "largest", "biggest") {
			ranked.Args = append(ranked.Args, expr.Number(1))
		}
		d.explainNumber(1)
		return ranked
	case n.IsCall("DATE") && !slices.ContainsFunc(n.Args, func(arg *expr.Node) bool { return arg.Kind != expr.KindNumber }):
		return n // checked with the request's dates
	case n.IsBinary("/") && n.Args[1].IsNumber(100):
		d.explainNumber(100)
		return expr.Binary(d.sourceNumbers(n.Args[0]), "/", n.Args[1])
	case n.Kind == expr.KindNumber:
		return d.sourceNumber(n)
	}
	sourced := *n
	sourced.Args = nil
	for _, arg := range n.Args {
		sourced.Args = append(sourced.Args, d.sourceNumbers(arg))
	}
	return &sourced
}

func (d *draft) sourceNumber(n *expr.Node) *expr.Node {
	if d.explainNumber(math.Abs(n.Number)) {
		return n
	}
	for _, f := range d.offered() {
		if f.origin == constant && d.isNamed(f) && isClose(f.profileIn(d.book).largest, n.Number) {
			return expr.Field(f.Name) // so that the formula follows the cell
		}
	}
	meant := d.spokenConstant()
	if meant != nil && meant.profileIn(d.book).largest < 1 && n.Number > 0 && n.Number < 1 {
		return expr.Field(meant.Name) // the model has made up a rate for the one that the request points to
	}
	d.doubtForPerson("The number %s is in neither the request nor the sheet.", n)
	d.lacksNumber = true
	return n
}

// spokenConstant returns the one constant whose every word is in the request, in any order, or nil.
func (d *draft) spokenConstant() *field {
	isSpoken := func(f *field) bool {
		lacksWord := slices.ContainsFunc(phrase.Read(f.Name).Words, func(w phrase.Word) bool { return !d.request.Has(w.Text) })
		return f.origin == constant && !lacksWord
	}
	return onlyNear(d.fieldsWhere(isSpoken), nil)
}

// explainNumber accounts for a number where the request gives it, and reports whether it does.
func (d *draft) explainNumber(value float64) bool {
	found := value == 0 || value == 1 || d.request.Has(conversions[value]...)
	for _, number := range d.request.Numbers() {
		readings := []float64{number.Value, number.Value / 100}
		switch {
		case number.IsPercent:
			readings = append(readings, 1+number.Value/100, 1-number.Value/100)
		case number.InWords:
			readings = append(readings, 1/number.Value)
		}
		if slices.ContainsFunc(readings, func(reading float64) bool { return isClose(reading, value) }) {
			d.explain(number.Span)
			found = true
		}
	}
	return found
}

// spokenNumber returns the number of the request that a literal stands for, as it is or as a fraction.
func (d *draft) spokenNumber(n *expr.Node) (phrase.Number, bool) {
	for _, number := range d.request.Numbers() {
		if n.Kind == expr.KindNumber && (isClose(number.Value, math.Abs(n.Number)) || isClose(number.Value/100, math.Abs(n.Number))) {
			return number, true
		}
	}
	return phrase.Number{}, false
}

// holdsWholePercents reports whether a field has 15, and not 0.15, for 15%.
func (d *draft) holdsWholePercents(f *field) bool {
	if f == nil || f.Kind != structure.Number {
		return false
	}
	largest := f.profileIn(d.book).largest
	return largest > 1 && largest <= 100
}

// mendPercentages has each percentage be a fraction, as in Excel, whatever the model or the column made of it.
func (d *draft) mendPercentages(n *expr.Node) *expr.Node {
	if !n.IsBinary("+", "-", "*", "/") {
		return n
	}
	left, right := n.Args[0], n.Args[1]
	_, saysHundred := d.spokenNumber(expr.Number(100))
	switch {
	case n.Name == "*" && right.IsNumber(100) && isRatio(left) && !saysHundred:
		return left
	case n.Name == "/" && right.IsNumber(100) && !saysHundred && d.endsInFraction(left):
		return left
	case n.Name == "/":
		return n
	}
	for i, operand := range n.Args {
		f, other := d.fieldOf(operand), n.Args[1-i]
		number, isSpoken := d.spokenNumber(operand)
		isRate := n.Name == "*" || other.IsNumber(1)
		switch {
		case isSpoken && number.IsPercent && isRate && operand.IsNumber(number.Value) && number.Value != 1:
			n.Args[i] = expr.Number(percent(number.Value))
		case isSpoken && number.IsPercent && !isRate && d.fieldOf(other) != nil && d.fieldOf(other).Kind != structure.Percent:
			d.doubt("%s is a percentage, and the plan adds or takes it as an amount.", d.request.Written(number.Span))
		case isRate && d.holdsWholePercents(f) && (other.IsNumber(1) && d.isRateName(f) || phrase.Read(f.Name).Has("percent")):
			n.Args[i] = expr.Binary(operand, "/", expr.Number(100))
		}
	}
	return n
}

func (d *draft) isRateName(f *field) bool {
	return phrase.Read(f.Name).Has("percent", "rate", "discount", "tax", "vat", "markup")
}

// endsInFraction reports whether the last factor of a product is a percentage that is already a fraction.
func (d *draft) endsInFraction(n *expr.Node) bool {
	if n.IsBinary("*") {
		return d.endsInFraction(n.Args[0]) || d.endsInFraction(n.Args[1])
	}
	f := d.fieldOf(n)
	if f != nil {
		return f.Kind == structure.Percent || f.Kind == structure.Number && f.profileIn(d.book).largest <= 1
	}
	number, isSpoken := d.spokenNumber(n)
	return n.IsBinary("/") && n.Args[1].IsNumber(100) || isSpoken && number.IsPercent && n.Number < number.Value
}

// percent returns 0.075 for 7.5, without the last digits that dividing would leave.
func percent(value float64) float64 { return math.Round(value*1e10) / 1e12 }
