// Package prompt assembles a system prompt from named, ordered sections.
// Room content never enters it, so its text stays the same and local servers can reuse their cache.
package prompt

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"
)

// The orders of the usual sections. Guidance for tools takes 100 to 199.
const (
	OrderIdentity = -100
	OrderProtocol = 10
	OrderTools    = 100
)

// Context is what a section may adapt to.
type Context struct {
	Tools []string // the tools that this run can see
}

// Sees reports whether the run can see a tool.
func (c Context) Sees(tool string) bool { return slices.Contains(c.Tools, tool) }

// Section is one part of the prompt. One whose text comes out empty is left out.
type Section struct {
	Name  string
	Order int
	Text  func(Context) string
}

// Fixed returns a section's Text for words that never change.
func Fixed(text string) func(Context) string { return func(Context) string { return text } }

// Registry holds the sections of one scope. The zero Registry is an empty outermost scope, safe for concurrent use.
type Registry struct {
	outer *Registry

	mu       sync.Mutex
	sections map[string]*Section
}

// Scope returns a registry inside r. It has all of r's sections, but for those whose names it registers itself.
func (r *Registry) Scope() *Registry { return &Registry{outer: r} }

// Register adds a section, and returns the function that removes it. A name may stand once in a scope.
func (r *Registry) Register(section Section) (remove func(), err error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.sections[section.Name] != nil {
		return nil, fmt.Errorf("the prompt already has a section named %q in this scope", section.Name)
	}
	if r.sections == nil {
		r.sections = map[string]*Section{}
	}
	r.sections[section.Name] = &section
	return func() {
		r.mu.Lock()
		defer r.mu.Unlock()
		if r.sections[section.Name] == &section {
			delete(r.sections, section.Name)
		}
	}, nil
}

func (r *Registry) visible() map[string]*Section {
	if r == nil {
		return map[string]*Section{}
	}
	sections := r.outer.visible()
	r.mu.Lock()
	defer r.mu.Unlock()
	maps.Copy(sections, r.sections)
	return sections
}

// Assemble returns the prompt: its sections by order and then by name, a blank line apart.
func (r *Registry) Assemble(c Context) string {
	var texts []string
	for _, section := range slices.SortedFunc(maps.Values(r.visible()), func(a, b *Section) int {
		return cmp.Or(cmp.Compare(a.Order, b.Order), cmp.Compare(a.Name, b.Name))
	}) {
		if text := strings.TrimSpace(section.Text(c)); text != "" {
			texts = append(texts, text)
		}
	}
	return strings.Join(texts, "\n\n")
}
