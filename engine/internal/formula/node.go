package formula

import (
	"iter"

	"cellroom/engine/sheet"
)

// Node is a node of a syntax tree: a pointer to one of the structs in this file.
type Node interface {
	// Children returns the operands or arguments, in the order of the text.
	Children() []Node
}

type leaf struct{}

func (leaf) Children() []Node { return nil }

// Literal is a number, text, boolean or error. A minus sign before a number is a Unary.
type Literal struct {
	leaf
	Value sheet.Value
}

// Missing is an argument left empty, as in IF(A1,,2).
type Missing struct{ leaf }

// Array is a constant such as {1,2;3,4}.
type Array struct {
	leaf
	Rows, Cols int
	Values     []sheet.Value // row by row
}

// Reference is a reference to cells. Its Shape is never ShapeName.
type Reference struct {
	leaf
	Ref
}

// Name is a defined name, a table's name, a function passed by name, or a variable of LET or LAMBDA.
type Name struct {
	leaf
	Book, Sheet string
	Name        string
	Local       bool // declared by an enclosing LET or LAMBDA, or the declaration itself
	Optional    bool // declared as [name] in a LAMBDA
}

// Table is a structured reference such as Sales[@Qty].
type Table struct {
	leaf
	Book        string
	Name        string // "" for the table that holds the formula
	Parts       TablePart
	First, Last string // the columns, or "" for all
}

// Group is an expression in brackets.
type Group struct{ Inner Node }

// Unary is an operator with one operand.
type Unary struct {
	Op      Op
	Operand Node
}

// Binary is an operator with two operands.
type Binary struct {
	Op          Op
	Left, Right Node
}

// Call is a call of a function or of a defined name.
type Call struct {
	Name string // in upper case, without a file's prefixes
	Args []Node
}

// Invoke is a call of a computed LAMBDA, a variable, or a name on another sheet or in another file.
type Invoke struct {
	Callee Node
	Args   []Node
}

// Children returns the expression.
func (n *Group) Children() []Node { return []Node{n.Inner} }

// Children returns the operand.
func (n *Unary) Children() []Node { return []Node{n.Operand} }

// Children returns both operands.
func (n *Binary) Children() []Node { return []Node{n.Left, n.Right} }

// Children returns the arguments.
func (n *Call) Children() []Node { return n.Args }

// Children returns the callee and then the arguments.
func (n *Invoke) Children() []Node { return append([]Node{n.Callee}, n.Args...) }

// Op is an operator, as it is typed.
type Op string

// The operators. Add and Subtract are also the signs.
const (
	Add            Op = "+"
	Subtract       Op = "-"
	Multiply       Op = "*"
	Divide         Op = "/"
	Power          Op = "^"
	Join           Op = "&"
	Equal          Op = "="
	NotEqual       Op = "<>"
	Less           Op = "<"
	LessOrEqual    Op = "<="
	Greater        Op = ">"
	GreaterOrEqual Op = ">="
	Span           Op = ":"
	Intersect      Op = " "
	Union          Op = ","
	Percent        Op = "%"
	Single         Op = "@"
	Spill          Op = "#"
)

// Walk yields root and all below it, each node before its children. A nil root yields nothing.
func Walk(root Node) iter.Seq[Node] {
	return func(yield func(Node) bool) { _ = root == nil || walk(root, yield) }
}

func walk(n Node, yield func(Node) bool) bool {
	if !yield(n) {
		return false
	}
	for _, child := range n.Children() {
		if !walk(child, yield) {
			return false
		}
	}
	return true
}
