package expr

import (
	"errors"
	"fmt"
	"slices"
	"strings"
)

// maxLength bounds a formula, and with it how deep the parser goes.
const maxLength = 2000

// Parse reads a formula. The names of these fields may stand without brackets.
// Infix AND, OR, NOT, IN, BETWEEN, LIKE, CONTAINS and IS BLANK become calls and comparisons.
func Parse(text string, fields []string) (*Node, error) {
	if len(text) > maxLength {
		return nil, errors.New("it is too long")
	}
	tokens, err := scan(strings.TrimPrefix(strings.TrimSpace(text), "="), fields)
	if err != nil {
		return nil, err
	}
	p := parser{tokens: tokens}
	node := p.or()
	if len(p.tokens) > 0 {
		p.fail("an operator")
	}
	if p.err != nil {
		return nil, p.err
	}
	return node, nil
}

// parser keeps its first error and drops the tokens after it, so that its methods need not pass errors on.
type parser struct {
	tokens []token
	err    error
}

func (p *parser) fail(expected string) *Node {
	switch {
	case p.err != nil:
	case len(p.tokens) == 0:
		p.err = fmt.Errorf("it ends where %s should be", expected)
	default:
		p.err = fmt.Errorf("it has %s where %s should be", p.tokens[0].written, expected)
	}
	p.tokens = nil
	return Number(0)
}

// take passes the next token if it is one of these symbols, and returns it or "".
func (p *parser) take(symbols ...string) string {
	if len(p.tokens) == 0 || !slices.Contains(symbols, p.tokens[0].symbol) {
		return ""
	}
	symbol := p.tokens[0].symbol
	p.tokens = p.tokens[1:]
	return symbol
}

func (p *parser) expect(symbol string) {
	if p.take(symbol) == "" {
		p.fail(symbol)
	}
}

func (p *parser) or() *Node {
	node := p.and()
	for p.take("OR") != "" {
		node = Join("OR", node, p.and())
	}
	return node
}

func (p *parser) and() *Node {
	node := p.not()
	for p.take("AND") != "" {
		node = Join("AND", node, p.not())
	}
	return node
}

func (p *parser) not() *Node {
	isCall := len(p.tokens) > 1 && p.tokens[1].symbol == "("
	if !isCall && p.take("NOT") != "" {
		return Call("NOT", p.not())
	}
	return p.comparison()
}

func (p *parser) comparison() *Node {
	node := p.binary(precedence["&"])
	for {
		operator := p.take("=", "<>", "<", "<=", ">", ">=")
		if operator == "" {
			return p.predicate(node)
		}
		node = Binary(node, operator, p.binary(precedence["&"]))
	}
}

// predicate reads what SQL may put after a value.
func (p *parser) predicate(value *Node) *Node {
	is := p.take("IS") != ""
	negated := p.take("NOT") != ""
	var test *Node
	switch p.take("NULL", "BLANK", "EMPTY", "IN", "BETWEEN", "LIKE", "CONTAINS", "STARTS", "ENDS") {
	case "NULL", "BLANK", "EMPTY":
		test = Binary(value, "=", Text(""))
	case "IN":
		for _, item := range p.arguments() {
			test = Join("OR", test, Binary(value, "=", item))
		}
	case "BETWEEN":
		low := p.binary(precedence["&"])
		p.expect("AND")
		test = Call("AND", Binary(value, ">=", low), Binary(value, "<=", p.binary(precedence["&"])))
	case "LIKE":
		test = like(value, p.operand())
	case "CONTAINS":
		test = Call("CONTAINS", value, p.operand())
	case "STARTS":
		p.expect("WITH")
		test = Call("STARTSWITH", value, p.operand())
	case "ENDS":
		p.expect("WITH")
		test = Call("ENDSWITH", value, p.operand())
	default:
		if !is && !negated {
			return value
		}
		test = Binary(value, "=", p.operand())
	}
	switch {
	case test == nil:
		return p.fail("a value")
	case negated && test.IsBinary("="):
		return Binary(value, "<>", test.Args[1])
	case negated:
		return Call("NOT", test)
	}
	return test
}

func like(value, pattern *Node) *Node {
	if pattern.Kind != KindText {
		return Call("CONTAINS", value, pattern)
	}
	text, openStart := strings.CutPrefix(pattern.Name, "%")
	text, openEnd := strings.CutSuffix(text, "%")
	switch {
	case openEnd && !openStart:
		return Call("STARTSWITH", value, Text(text))
	case openStart && !openEnd:
		return Call("ENDSWITH", value, Text(text))
	}
	return Call("CONTAINS", value, Text(text))
}

// binary reads operands joined by operators of at least this precedence.
func (p *parser) binary(lowest int) *Node {
	node := p.operand()
	for len(p.tokens) > 0 && precedence[p.tokens[0].symbol] >= lowest {
		operator := p.take(p.tokens[0].symbol)
		node = p.withUnit(node, operator, p.binary(precedence[operator]+1))
	}
	return node
}

// withUnit joins two operands, and reads the unit of "[Start] + 30 days".
func (p *parser) withUnit(left *Node, operator string, right *Node) *Node {
	if operator != "+" && operator != "-" || right.Kind != KindNumber {
		return Binary(left, operator, right)
	}
	signed := right
	if operator == "-" {
		signed = Number(-right.Number)
	}
	switch p.take("DAY", "DAYS", "WEEK", "WEEKS", "MONTH", "MONTHS", "YEAR", "YEARS") {
	case "WEEK", "WEEKS":
		return Binary(left, operator, Binary(right, "*", Number(7)))
	case "MONTH", "MONTHS":
		return Call("EDATE", left, signed)
	case "YEAR", "YEARS":
		return Call("EDATE", left, Binary(signed, "*", Number(12)))
	}
	return Binary(left, operator, right)
}

func (p *parser) operand() *Node {
	switch p.take("-", "+", "(") {
	case "-":
		negated := p.operand()
		if negated.Kind == KindNumber {
			return Number(-negated.Number)
		}
		return &Node{Kind: KindOperator, Name: "-", Args: []*Node{negated}}
	case "+":
		return p.operand()
	case "(":
		node := p.or()
		p.expect(")")
		return node
	}
	if len(p.tokens) == 0 || p.tokens[0].operand == nil && !wordPattern.MatchString(p.tokens[0].written) {
		return p.fail("a value")
	}
	next := p.tokens[0]
	p.tokens = p.tokens[1:]
	switch {
	case next.operand != nil:
		return next.operand
	case len(p.tokens) > 0 && p.tokens[0].symbol == "(":
		return Call(next.symbol, p.arguments()...)
	case next.symbol == "TRUE" || next.symbol == "FALSE":
		return Raw(next.symbol)
	case next.symbol == "NULL":
		return Text("")
	}
	return Field(next.written)
}

func (p *parser) arguments() (args []*Node) {
	p.expect("(")
	if p.take(")") != "" {
		return nil
	}
	for {
		args = append(args, p.or())
		if p.take(",") == "" {
			p.expect(")")
			return args
		}
	}
}
