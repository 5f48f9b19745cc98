package workbook

import (
	"cmp"
	"strings"

	"cellroom/engine/internal/cells"
	"cellroom/engine/internal/formula"
	"cellroom/engine/internal/numfmt"
	"cellroom/engine/internal/writes"
	"cellroom/engine/sheet"
)

// The formats that a result takes when no input has one.
const (
	dateFormat     = "yyyy-mm-dd"
	timeFormat     = "h:mm"
	dateTimeFormat = "yyyy-mm-dd h:mm"
	percentFormat  = "0.00%"
)

// ownFormats are for the functions whose result is always of one kind.
var ownFormats = map[string]string{
	"TODAY": dateFormat, "DATE": dateFormat, "DATEVALUE": dateFormat, "NOW": dateTimeFormat, "TIME": timeFormat, "TIMEVALUE": timeFormat,
	"RATE": percentFormat, "IRR": percentFormat, "MIRR": percentFormat, "XIRR": percentFormat,
}

// formatSources are, for each function whose result is of the same kind as some arguments, the first and last of those.
var formatSources = map[string][2]int{
	"SUM": allArguments, "AVERAGE": allArguments, "MEDIAN": allArguments, "MIN": allArguments, "MAX": allArguments,
	"ABS": {0, 0}, "INT": {0, 0}, "TRUNC": {0, 0}, "ROUND": {0, 0}, "ROUNDUP": {0, 0}, "ROUNDDOWN": {0, 0}, "LARGE": {0, 0}, "SMALL": {0, 0},
	"SUMIFS": {0, 0}, "AVERAGEIFS": {0, 0}, "MINIFS": {0, 0}, "MAXIFS": {0, 0},
	"IF": {1, 2}, "IFERROR": {0, 1}, "IFNA": {0, 1}, "XLOOKUP": {2, 2},
	"PMT": {2, 3}, "PV": {2, 3}, "FV": {2, 3}, "NPV": {1, formula.MaxArguments},
}

var allArguments = [2]int{0, formula.MaxArguments}

// WithFormulaFormats returns an edit's changes, and after them those that give each of its formulas the number format
// of its function or its inputs, where the cell has none: =TODAY() shows a date, and a sum of amounts an amount.
// The edit moves no cells.
func (w *Workbook) WithFormulaFormats(changes ...sheet.Change) []sheet.Change {
	var formats []sheet.Change
	editor := w.Edit() // it gets only the formats, so that one new formula can take that of another
	preview := &Workbook{editor.engine, editor.book}
	apply := func(changes []sheet.Change) {
		for _, change := range changes {
			if _, isFormat := change.(sheet.Format); isFormat {
				_ = editor.Apply(change) // the gate will refuse what is wrong
			}
		}
	}
	apply(changes)
	for _, change := range changes {
		write, isWrite := change.(sheet.Write)
		if !isWrite || !write.Range.Valid() {
			continue
		}
		for area, f := range writes.Formulas(write, &editor.pool) {
			target := sheet.Range{Sheet: write.Range.Sheet, Rect: area}
			code := formatReader{preview, sheet.Cell{Sheet: target.Sheet, Addr: area.Corner()}}.of(f.Root())
			if code == "" {
				continue
			}
			implied := preview.Restyle(target, func(style sheet.Style) sheet.Style {
				style.NumberFormat = cmp.Or(style.NumberFormat, code)
				return style
			})
			apply(implied)
			formats = append(formats, implied...)
		}
	}
	return append(changes, formats...)
}

// formatReader finds the number format that each part of a formula in one cell implies, or "".
type formatReader struct {
	book *Workbook
	at   sheet.Cell
}

func (r formatReader) of(n formula.Node) string {
	switch n := n.(type) {
	case *formula.Reference, *formula.Name, *formula.Table:
		return r.ofCells(n)
	case *formula.Group:
		return r.of(n.Inner)
	case *formula.Unary:
		if n.Op != formula.Percent {
			return r.of(n.Operand)
		}
	case *formula.Binary:
		return r.ofOperator(n)
	case *formula.Call:
		return r.ofCall(n)
	}
	return ""
}

// ofCells returns the format of the first number that a reference covers, or else of its corner.
func (r formatReader) ofCells(n formula.Node) string {
	area, ok := r.book.engine.RangeOf(n, r.at)
	if !ok {
		return ""
	}
	s := r.book.book.Sheet(area.Sheet)
	code := r.book.book.Style(s.StyleAt(firstNumber(s, area.Rect))).NumberFormat
	if code == textFormat {
		return ""
	}
	return code
}

func firstNumber(s *cells.Sheet, area sheet.Rect) sheet.Addr {
	for at, v := range s.Values(area) {
		if v.Kind() == sheet.KindNumber {
			return at
		}
	}
	return area.Corner()
}

func (r formatReader) ofOperator(n *formula.Binary) string {
	left, right := r.of(n.Left), r.of(n.Right)
	switch n.Op {
	case formula.Add:
		return formatOfSum(left, right)
	case formula.Subtract:
		if numfmt.HasDay(right) { // a number of days
			return ""
		}
		return formatOfSum(left, right)
	case formula.Multiply:
		if isMoney(right) && !isMoney(left) {
			return right
		}
		return cmp.Or(scalable(left), scalable(right))
	case formula.Divide:
		if right == "" || isMoney(left) && !isMoney(right) {
			return scalable(left)
		}
	case formula.Span:
		return left
	}
	return ""
}

func formatOfSum(left, right string) string {
	switch {
	case numfmt.HasDay(left) && isTime(right), isTime(left) && numfmt.HasDay(right):
		return dateTimeFormat
	case numfmt.IsDate(right) && !numfmt.IsDate(left):
		return right
	}
	return cmp.Or(left, right)
}

func isTime(code string) bool { return numfmt.IsDate(code) && !numfmt.HasDay(code) }

func isMoney(code string) bool {
	return !numfmt.IsDate(code) && strings.ContainsAny(code, "$€£¥₹")
}

// scalable returns a format if a multiple of its numbers is of the same kind, as one of a date or a rate is not.
func scalable(code string) string {
	if numfmt.IsDate(code) || numfmt.IsPercent(code) {
		return ""
	}
	return code
}

func (r formatReader) ofCall(n *formula.Call) string {
	switch n.Name {
	case "EDATE", "EOMONTH", "WORKDAY", "WORKDAY.INTL":
		start := r.ofArguments(n, 0, 0)
		if numfmt.HasDay(start) {
			return start
		}
		return dateFormat
	case "SUMIF", "AVERAGEIF":
		if len(n.Args) == 3 {
			return r.of(n.Args[2])
		}
		return r.ofArguments(n, 0, 0)
	case "SUBTOTAL":
		if len(n.Args) == 0 || countsCells(n.Args[0]) {
			return ""
		}
		return r.ofArguments(n, 1, formula.MaxArguments)
	}
	sources, inherits := formatSources[n.Name]
	if inherits {
		return r.ofArguments(n, sources[0], sources[1])
	}
	return ownFormats[n.Name]
}

// countsCells reports whether SUBTOTAL's first argument asks for COUNT or COUNTA.
func countsCells(n formula.Node) bool {
	literal, ok := n.(*formula.Literal)
	if !ok {
		return false
	}
	function := int(literal.Value.Number()) % 100
	return function == 2 || function == 3
}

func (r formatReader) ofArguments(n *formula.Call, first, last int) string {
	var code string
	for i := first; i <= last && i < len(n.Args) && code == ""; i++ {
		code = r.of(n.Args[i])
	}
	return code
}
