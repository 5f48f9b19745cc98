package xlsx

import (
	"bytes"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"iter"
	"slices"
	"strconv"
	"strings"
)

// A document is a small XML part, parsed so that all that is left alone is written back byte for byte.
type document struct {
	source []byte
	top    *element // holds the root and what surrounds it
	root   *element
}

// An element is found by its local name, which is how Strict and prefixed files read like any other.
// The methods that only read take a nil element as an empty one.
type element struct {
	name     xml.Name // Space is the prefix
	attrs    []xml.Attr
	children []*element
	text     string

	before []byte // the source between the previous tag and this element
	tag    []byte // the start tag's source, until an attribute changes
	inner  []byte // the source between the last child and the end tag
}

func parseDocument(source []byte) (*document, error) {
	decoder := xml.NewDecoder(bytes.NewReader(source))
	doc := &document{source: source, top: &element{}}
	open, lastTag := []*element{doc.top}, int64(0)
	for {
		start := decoder.InputOffset()
		token, err := decoder.RawToken()
		if errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			return nil, err
		}
		parent, end := open[len(open)-1], decoder.InputOffset()
		switch token := token.(type) {
		case xml.StartElement:
			if len(open) > maxDepth {
				return nil, errTooDeep
			}
			e := &element{name: token.Name, attrs: token.Attr, before: source[lastTag:start], tag: source[start:end]}
			parent.children, open, lastTag = append(parent.children, e), append(open, e), end
		case xml.EndElement:
			if token.Name != parent.name {
				return nil, fmt.Errorf("</%s> closes the wrong element", token.Name.Local)
			}
			parent.inner, open, lastTag = source[lastTag:start], open[:len(open)-1], end
		case xml.CharData:
			if len(parent.children) == 0 {
				parent.text += string(token)
			}
		}
	}
	if len(open) > 1 || len(doc.top.children) == 0 {
		return nil, errCutOff
	}
	doc.root, doc.top.inner = doc.top.children[0], source[lastTag:]
	return doc, nil
}

func (d *document) bytes() []byte { return d.top.appendContent(nil) }

func (e *element) appendContent(out []byte) []byte {
	for _, child := range e.children {
		out = child.append(append(out, child.before...))
	}
	return append(out, e.inner...)
}

func (e *element) append(out []byte) []byte {
	empty := len(e.children) == 0 && len(e.inner) == 0
	switch selfClosed := bytes.HasSuffix(e.tag, []byte("/>")); {
	case selfClosed && empty:
		return append(out, e.tag...)
	case e.tag != nil && !selfClosed:
		out = append(out, e.tag...)
	default:
		out = append(append(out, '<'), qualified(e.name)...)
		for _, a := range e.attrs {
			out = appendAttr(out, qualified(a.Name), a.Value)
		}
		if empty {
			return append(out, "/>"...)
		}
		out = append(out, '>')
	}
	return append(e.appendContent(out), "</"+qualified(e.name)+">"...)
}

func qualified(name xml.Name) string {
	if name.Space == "" {
		return name.Local
	}
	return name.Space + ":" + name.Local
}

// all returns the children of a name, or every child for "".
func (e *element) all(name string) (found []*element) {
	if e == nil {
		return nil
	}
	for _, child := range e.children {
		if name == "" || child.name.Local == name {
			found = append(found, child)
		}
	}
	return found
}

// child follows a path of names, taking the first child each time.
func (e *element) child(path ...string) *element {
	if e == nil || len(path) == 0 {
		return e
	}
	for _, child := range e.children {
		if child.name.Local == path[0] {
			return child.child(path[1:]...)
		}
	}
	return nil
}

// descendants yields e and all within it that have a name, or every one for "".
func (e *element) descendants(name string) iter.Seq[*element] {
	return func(yield func(*element) bool) { e.visit(name, yield) }
}

func (e *element) visit(name string, yield func(*element) bool) bool {
	if e == nil {
		return true
	}
	if (name == "" || e.name.Local == name) && !yield(e) {
		return false
	}
	return !slices.ContainsFunc(e.children, func(child *element) bool { return !child.visit(name, yield) })
}

// has takes pairs of a name and a value, and reports whether e has them all.
func (e *element) has(pairs ...string) bool {
	for pair := range slices.Chunk(pairs, 2) {
		if e.attr(pair[0]) != pair[1] {
			return false
		}
	}
	return true
}

func (e *element) attrIndex(name string) int {
	if e == nil {
		return -1
	}
	return slices.IndexFunc(e.attrs, func(a xml.Attr) bool { return a.Name.Local == name && a.Name.Space != "xmlns" })
}

func (e *element) attr(name string) string {
	if i := e.attrIndex(name); i >= 0 {
		return e.attrs[i].Value
	}
	return ""
}

func (e *element) flag(name string) bool      { return isTrue(e.attr(name)) }
func (e *element) number(name string) float64 { return parseSize(e.attr(name)) }

func (e *element) integer(name string, otherwise int) int {
	if n, err := strconv.Atoi(e.attr(name)); err == nil && n >= 0 {
		return n
	}
	return otherwise
}

// set takes pairs of a name and a value. The value "" removes the attribute.
func (e *element) set(pairs ...string) *element {
	for pair := range slices.Chunk(pairs, 2) {
		name, value := pair[0], pair[1]
		switch i := e.attrIndex(name); {
		case value == e.attr(name):
			continue
		case value == "":
			e.attrs = slices.Delete(e.attrs, i, i+1)
		case i < 0:
			e.attrs = append(e.attrs, xml.Attr{Name: xml.Name{Local: name}, Value: value})
		default:
			e.attrs[i].Value = value
		}
		e.tag = nil
	}
	return e
}

func (e *element) setText(text string) {
	if text != e.text {
		e.text, e.inner = text, appendText(nil, text)
	}
}

// add appends a new child in e's own namespace.
func (e *element) add(name string, attrs ...string) *element {
	child := &element{name: xml.Name{Space: e.name.Space, Local: name}}
	e.children = append(e.children, child)
	return child.set(attrs...)
}

// ensure returns the child of a name. A missing one is added at its place in order, the schema's
// sequence of names, since Excel rejects any other.
func (e *element) ensure(name, order string) *element {
	if child := e.child(name); child != nil {
		return child
	}
	child := &element{name: xml.Name{Space: e.name.Space, Local: name}}
	e.insert(child, order)
	return child
}

// insert adds a child at its place in order, after any others of its name.
func (e *element) insert(child *element, order string) {
	names := strings.Fields(order)
	earlier, place := names[:slices.Index(names, child.name.Local)+1], 0
	for i, other := range e.children {
		if slices.Contains(earlier, other.name.Local) {
			place = i + 1
		}
	}
	e.children = slices.Insert(e.children, place, child)
}

func (e *element) removeIf(unwanted func(*element) bool) {
	if e != nil {
		e.children = slices.DeleteFunc(e.children, unwanted)
	}
}

func (e *element) remove(name string) {
	e.removeIf(func(child *element) bool { return child.name.Local == name })
}

// recount brings a list's count attribute up to date.
func (e *element) recount() { e.set("count", strconv.Itoa(len(e.children))) }

func (e *element) clone() *element {
	twin := *e
	twin.attrs, twin.children = slices.Clone(e.attrs), nil
	for _, child := range e.children {
		twin.children = append(twin.children, child.clone())
	}
	return &twin
}

func isTrue(text string) bool { return text == "1" || text == "true" }

// parseSize reads a finite number, and gives 0 for anything else.
func parseSize(text string) float64 {
	if n, err := strconv.ParseFloat(text, 64); err == nil && n-n == 0 {
		return n
	}
	return 0
}

// flagText, sizeText and indexText spell a value for set, which drops the attribute at its default.
func flagText(on bool) string {
	if on {
		return "1"
	}
	return ""
}

func sizeText(n float64) string {
	if n == 0 {
		return ""
	}
	return strconv.FormatFloat(n, 'f', -1, 64)
}

func indexText(n int) string { return sizeText(float64(n)) }
