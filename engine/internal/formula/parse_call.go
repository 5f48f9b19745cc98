package formula

import (
	"slices"
	"strings"

	"cellroom/engine/sheet"
)

// startsCall reports whether the next word is called. Excel forgives a space before the bracket.
func (p *parser) startsCall() bool {
	_, isLocal := p.local(p.peek().text)
	return p.sees(1, "(") && !isLocal
}

// local returns a word without its prefix, and whether it is a variable.
func (p *parser) local(word string) (string, bool) {
	name, prefixed := cutPrefixFold(word, variablePrefix)
	return name, prefixed || slices.ContainsFunc(p.locals, func(l string) bool { return strings.EqualFold(l, name) })
}

func (p *parser) name() Node {
	word := p.peek().text
	if name, isLocal := p.local(word); isLocal {
		p.spell(name, variablePrefix+name)
		return &Name{Name: name, Local: true}
	}
	name, _ := cutPrefixFold(word, byNamePrefix)
	p.next++
	return &Name{Name: name}
}

func (p *parser) call() Node {
	first := p.next
	name, shown, filed := spellFunction(p.peek().text)
	p.spell(shown, filed)
	args := p.arguments(name)
	if p.err != nil || len(args) != 1 || (name != "SINGLE" && name != "ANCHORARRAY") {
		return &Call{name, args}
	}
	// These two are how a file spells @ and #.
	operator, open, closing := &p.pieces[first], &p.pieces[first+1], &p.pieces[p.next-1]
	operand := args[0]
	if isPrimary(operand) {
		open.shown, closing.shown = "", ""
	} else {
		operand = &Group{operand}
	}
	if name == "SINGLE" {
		operator.shown = "@"
		return &Unary{Single, operand}
	}
	operator.shown = ""
	closing.shown += "#"
	return &Unary{Spill, operand}
}

func isPrimary(n Node) bool {
	switch n := n.(type) {
	case *Unary:
		return n.Op == Spill
	case *Binary, *Missing:
		return false
	}
	return true
}

// arguments reads the brackets after a function's name.
func (p *parser) arguments(function string) []Node {
	if p.nesting++; p.nesting > MaxNesting+1 {
		p.fail("formula_too_deep", "functions are nested past the limit of 64 levels. Split it over several cells")
	}
	outer := len(p.locals)
	p.expect("(")
	var args []Node
	for more := !p.sees(0, ")"); more; more = p.accept(",") {
		if len(args) == MaxArguments {
			p.fail("too_many_arguments", "a function is given more than the limit of 255 arguments. Use a range")
		}
		args = append(args, p.argument(function, args))
	}
	p.expect(")")
	p.nesting--
	p.locals = p.locals[:outer]
	return args
}

func (p *parser) argument(function string, earlier []Node) Node {
	word := p.peek().text
	switch {
	case p.sees(0, ",") || p.sees(0, ")"):
		return &Missing{}
	case function == "LAMBDA" && p.sees(1, ","):
		n := p.declaration(true)
		p.locals = append(p.locals, n.Name)
		return n
	case function == "LET" && len(earlier)%2 == 0 && p.sees(1, ","):
		return p.declaration(false)
	case function == "LET" && len(earlier)%2 == 1:
		value := p.expression()
		if n, ok := earlier[len(earlier)-1].(*Name); ok {
			p.locals = append(p.locals, n.Name)
		}
		return value
	case lambdaTakers[function] && len(earlier) > 0 && (p.sees(1, ",") || p.sees(1, ")")):
		name, _ := cutPrefixFold(word, byNamePrefix)
		name = strings.ToUpper(name)
		if _, isLocal := p.local(word); passedByName[name] && !isLocal {
			p.spell(name, byNamePrefix+name)
			return &Name{Name: name}
		}
	}
	return p.expression()
}

// declaration reads the name of a new variable.
func (p *parser) declaration(mayBeOptional bool) *Name {
	t := p.peek()
	name, _ := cutPrefixFold(t.text, variablePrefix)
	name, optional := cutPrefixFold(name, optionalPrefix)
	if t.kind == tokenTable && name[0] == '[' {
		name, optional = name[1:len(name)-1], true
	}
	tokens, _ := lex(name, sheet.Addr{}, nil, nil)
	switch {
	case len(tokens) != 2 || tokens[0].kind != tokenWord || tokens[0].text != name || (optional && !mayBeOptional):
		p.unexpected("a name that does not look like a cell")
	case optional:
		p.spell("["+name+"]", optionalPrefix+name)
	default:
		p.spell(name, variablePrefix+name)
	}
	return &Name{Name: name, Local: true, Optional: optional}
}
