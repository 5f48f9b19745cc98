package tools

import (
	"context"
	"fmt"
	"slices"

	"cellroom/agent/okf"
)

// Knowledge returns the tools that read and add to a room's knowledge.
func Knowledge() []Tool {
	return []Tool{
		okfSemanticSearch, okfFullTextSearch, okfRegex, okfGlob, okfFilter, okfBacklinks, okfExpandNeighbors,
		okfReadConcept, sourceResolveCitation, sourceOpenLiteral, okfWriteConcept,
	}
}

// CoreKnowledge returns what a model with a small context needs to answer from a room's knowledge.
func CoreKnowledge() []Tool { return []Tool{okfSemanticSearch, okfReadConcept, enrichColumn} }

func (s *Session) library() okf.Library {
	return okf.Library{Room: s.Room, WithPrivate: s.Private, Embedder: s.Embedder}
}

// found is the answer of every tool that finds concepts.
func (s *Session) found(hits []okf.Hit, note string, err error) (Reply, error) {
	s.SawPrivate = s.SawPrivate || slices.ContainsFunc(hits, func(hit okf.Hit) bool { return hit.Private })
	return answer(struct {
		status
		okf.Found
	}{succeeded, okf.Found{Concepts: hits, Note: note}}, fmt.Sprintf("Looked in the knowledge: %d found", len(hits))), err
}

type searching struct {
	Query string `json:"query"`
	okf.Filter
}

func searchBy(method okf.Method) func(context.Context, *Session, searching) (Reply, error) {
	return func(ctx context.Context, s *Session, a searching) (Reply, error) {
		found, err := s.library().Search(ctx, a.Query, a.Filter, method)
		return s.found(found.Concepts, found.Note, err)
	}
}

var okfSemanticSearch = define(Tool{
	Name:        "okf_semantic_search",
	Description: "Search the room's knowledge by meaning.",
	ability:     "search the room's knowledge",
	guidance:    fixed("Search by meaning with okf_semantic_search. A hit is only a lead: open its source before you call a claim verified, and read cells before you write them."),
}, searchBy(okf.Fused))

var okfFullTextSearch = define(Tool{
	Name:        "okf_full_text_search",
	Description: "Search the room's knowledge for words, names or ids.",
	ability:     "search the room's knowledge",
	guidance:    fixed("Find an exact id or name by full text, regex or glob, and what depends on a concept by its backlinks."),
}, searchBy(okf.FullText))

type matching struct {
	Pattern string `json:"pattern"`
	Limit   int    `json:"limit,omitempty"`
}

var okfRegex = define(Tool{
	Name:        "okf_regex",
	Description: "Find concepts whose text matches a regular expression.",
}, func(_ context.Context, s *Session, a matching) (Reply, error) {
	hits, err := s.library().Regex(a.Pattern, s.roomy(okf.Filter{Limit: a.Limit}))
	return s.found(hits, "", err)
})

var okfGlob = define(Tool{
	Name:        "okf_glob",
	Description: "Find concepts whose ids match a pattern such as sources/**.",
}, func(_ context.Context, s *Session, a matching) (Reply, error) {
	hits, err := s.library().Glob(a.Pattern, s.roomy(okf.Filter{Limit: a.Limit}))
	return s.found(hits, "", err)
})

var okfFilter = define(Tool{
	Name:        "okf_filter",
	Description: "List concepts by their type, tags, status or path.",
}, func(_ context.Context, s *Session, a okf.Filter) (Reply, error) {
	hits, total, err := s.library().List(s.roomy(a))
	if total > len(hits) {
		return s.found(hits, fmt.Sprintf("These are the first of %d.", total), err)
	}
	return s.found(hits, "", err)
})

// roomy gives a listing that names no limit as many hits as the reader has room for.
func (s *Session) roomy(f okf.Filter) okf.Filter {
	if f.Limit == 0 {
		f.Limit = s.page() / 16
	}
	return f
}

var okfBacklinks = define(Tool{
	Name:        "okf_backlinks",
	Description: "List the concepts that link to one.",
}, func(_ context.Context, s *Session, a struct {
	ConceptID string `json:"conceptId"`
},
) (Reply, error) {
	hits, err := s.library().Backlinks(a.ConceptID)
	return s.found(hits, "", err)
})

var okfExpandNeighbors = define(Tool{
	Name:        "okf_expand_neighbors",
	Description: "List the concepts within a few links of one, in either direction.",
}, func(_ context.Context, s *Session, a struct {
	ConceptID string `json:"conceptId"`
	Depth     int    `json:"depth,omitempty" jsonschema:"1 to 3"`
},
) (Reply, error) {
	hits, _, err := s.library().Neighbours(a.ConceptID, a.Depth)
	return s.found(hits, "", err)
})
