package plan

import (
	"regexp"
	"slices"
	"strings"
)

// sign is how strongly a request's words point to an action.
type sign int

const (
	isRuledOut sign = iota
	isPossible
	isPlain
)

func signOf(possible, plain bool) sign {
	switch {
	case possible && plain:
		return isPlain
	case possible:
		return isPossible
	}
	return isRuledOut
}

var (
	questionOpening = regexp.MustCompile(`(?i)^\W*(?:(?:and|so|ok|please),? )?(?:what|whats|how|which|who|whose|when|where|why|is|are|was|were|do|does|did|has|have|tell me|(?:can|could) you tell)\b`)
	laterCommand    = regexp.MustCompile(`(?i)[.?!;,] +(?:please |can you )?(?:add|create|make|put|build|write|insert|fill|plot|chart|delete|remove|fix)\b`)
	aNewField       = regexp.MustCompile(`(?i)\b(?:a|an|new|another|add|extra)\b(?: +[^ .,;]+){0,4}? +(?:col|column|field|line|row)\b`)
	aNewColumn      = regexp.MustCompile(`(?i)\b(?:a|an|new|another|extra)\b(?: +[^ .,;]+){0,3}? +col(?:umn)?\b`)
	aTotalsRow      = regexp.MustCompile(`(?i)\b(?:totals?|sums?|averages?|summary) (?:row|line)\b|\b(?:row|line) (?:of|with|for) (?:the )?(?:totals?|sums?|averages?)\b`)
	rowsByNumber    = regexp.MustCompile(`(?i)\brows? \d`)
)

// signs reads the request for the words by which people ask for each action.
func (d *draft) signs() map[*action]sign {
	text := d.request.Text
	_, hasTarget := d.targetCell()
	asks, isGrouped := d.isQuestion(), len(d.spokenGroups()) > 0
	draws := d.says("chart", "plot", "graph", "pie", "histogram", "visualise", "visualize")
	removes := d.says("delete", "remove", "drop", "rid", "discard", "throw", "take out", "strip", "purge", "erase", "cut out")
	repeats := d.says("duplicate", "dupe", "dedupe", "dedup", "deduplicate", "repeated", "twice")
	isEmptyField := d.says("empty column", "blank column", "empty row", "blank row", "empty line", "blank line") || rowsByNumber.MatchString(text)
	isTotals := aTotalsRow.MatchString(text) && !d.isModel() ||
		d.request.Has("total", "sum", "add up", "average") && d.says("bottom", "underneath", "beneath", "at the end", "under the", "below the") && !aNewColumn.MatchString(text)
	isNewField := (aNewField.MatchString(text) && !asks || d.emptyField() != nil) && !draws && !removes && !isEmptyField && !isTotals && !d.says("freeze", "as a line")
	isTable := d.says("summary", "summarise", "summarize", "breakdown", "break down", "broken down", "pivot", "a table", "small table", "crosstab", "tabulate")
	isRanking := d.spokenEnd() != "" && !d.says("sort", "order", "rank", "arrange", "first") || d.asksWhich() && d.says("more", "less", "fewer") && d.says("or")
	looks := d.says("format", "bold", "unbold", "italic", "underline", "decimal", "dp", "currency", "align", "centre", "center", "wrap", "wider", "widen", "width", "autofit",
		"border", "comma", "separator", "font", "look") || d.says(colourNames...) || d.says("colour", "color", "shade") || formatCode.MatchString(text)
	showsAs := d.says("percent", "dollar", "euro", "pound", "money", "whole number", "date") && d.request.Has("as", "in", "should", "make", "to") || currencySign.MatchString(text)
	isMarked := d.says("highlight", "conditional") || d.says("colour", "color", "shade", "bold") || d.says(colourNames...)
	supposes := d.says("what if", "suppose", "would", "happen") && d.says("if", "suppose", "at", "with") && (asks || d.says("suppose", "if") && strings.Contains(text, "?"))
	edits := !asks && !supposes
	return map[*action]sign{
		addFieldAction: signOf(edits && !hasTarget && !draws && (isNewField || !isTable && !d.opensWithGroupedFigure()), isNewField && !d.says("insert")),
		figureAction:   signOf(!draws && (!isGrouped || hasTarget) && !isTable && !supposes && !(isRanking && d.asksWhich()), hasTarget && d.asksForFigure() && !isGrouped && !isRanking),
		summaryAction:  signOf(!draws && (isGrouped || isTable || d.says("by", "per", "each")) && !(isRanking && d.asksWhich()), !isNewField && !isRanking && (isTable && !removes || d.opensWithGroupedFigure())),
		topAction:      signOf(isRanking && !isNewField && !draws, d.asksWhich() || d.says("top") && asks),
		changeAction:   signOf(edits && !isNewField && !isTable && !draws, false),
		sortAction:     signOf(edits && (d.says("sort", "order", "reorder", "arrange", "rank", "alphabetical", "alphabetise", "alphabetize", "first") || direction.MatchString(text)), d.says("sort") && !isNewField && !isTable),
		deleteAction:   signOf(edits && (removes || d.says("keep", "only", "exclude", "clear out")) && !repeats && !rowsByNumber.MatchString(text), removes && d.hasCondition() && !d.says("column", "space", "from the")),
		extractAction:  signOf(d.says("list", "show", "which", "who", "filter", "extract", "copy", "find", "pull out", "what are", "give me", "any") && !isNewField, false),

		duplicatesAction: signOf(repeats || d.says("unique", "same"), repeats && !isNewField && !d.says("sheet", "tab", "twice", "flag", "mark", "highlight")),
		formatAction:     signOf(edits && (looks || showsAs) && !d.hasCondition(), !isNewField && !isTable && !hasTarget && (looks && !d.says("round", "look", "highlight", "ones") || d.showsOneFieldAs())),
		highlightAction:  signOf(edits && isMarked || d.says("highlight"), (d.says("highlight", "conditional") || d.hasCondition()) && !isNewField),
		restrictAction:   signOf(d.says("dropdown", "drop down", "validation", "restrict", "allow", "pick", "choose", "limit", "valid", "accept"), d.says("dropdown", "drop down", "validation")),
		chartAction:      signOf(draws || d.says("draw"), draws),
		freezeAction:     signOf(d.says("freeze", "frozen", "unfreeze", "pin", "lock", "scroll", "visible", "in view", "sticky"), d.says("freeze", "frozen", "unfreeze", "scroll")),
		totalsAction:     signOf(edits && !hasTarget && !isGrouped && d.request.Has("total", "sum", "add up", "average"), isTotals && !isNewField),
		enterAction:      signOf(edits && d.hasAddress(), strings.Contains(text, " =") || hasTarget && d.hasQuotation()),
		layoutAction: signOf(edits && (removes || isEmptyField || d.says("rename", "call", "move", "copy", "duplicate", "clear", "insert", "sheet", "tab", "the name", "name it", "heading", "header") || d.says("name") && d.hasAddress()),
			d.says("rename") || isEmptyField && !removes && !d.says("fill")),
		extendAction:    signOf(edits && (d.says("extend", "roll") || d.table.IsModel() && d.says("forward", "another", "next", "more", "further", "carry", "project")), d.says("extend", "roll") && d.table.IsModel() && !isNewField),
		whatIfAction:    signOf(supposes, true),
		explainAction:   signOf(d.says("explain", "why", "come from", "worked out", "calculated", "formula", "trace", "describe", "workbook", "depend", "feed", "what is this"), d.says("explain", "trace")),
		auditAction:     signOf(d.says("audit", "error", "mistake", "broken", "wrong", "check", "fix", "repair", "problem", "inconsistent"), d.says("audit")),
		enrichAction:    signOf(edits && len(d.unreadWords()) > 0 && len(d.namedFigures()) == 0, isNewField && d.says("classify", "categorise", "categorize", "sentiment", "translate", "judge", "guess")),
		noteAction:      signOf(edits && d.says("note", "remind", "reminder", "post it", "memo") && !isNewField, false),
		knowledgeAction: signOf(d.says("document", "policy", "handbook", "contract", "knowledge", "manual", "according to"), false),
		otherAction:     signOf(len(d.unreadWords()) > 0 || len(d.mentions) == 0, false),
	}
}

// isQuestion reports whether the request only asks.
func (d *draft) isQuestion() bool {
	return questionOpening.MatchString(d.request.Text) && !laterCommand.MatchString(d.request.Text)
}

func (d *draft) asksWhich() bool { return d.says("which", "who", "whose") && d.isQuestion() }

func (d *draft) asksForFigure() bool {
	return !strings.Contains(d.request.Text, "=") && (d.spokenKind() != "" || len(d.namedFigures()) > 0) && !d.hasQuotation()
}

// opensWithGroupedFigure finds "sales by region" and "how many per branch", which have no verb to say what to do.
func (d *draft) opensWithGroupedFigure() bool {
	if len(d.spokenGroups()) == 0 || d.isModel() && !d.isQuestion() {
		return false
	}
	return d.isQuestion() || d.spokenKind() != "" && !d.says("running", "cumulative", "share", "percent") || d.mentions != nil && d.mentions[0].First == 0 && d.mentions[0].field.isFigure()
}

// showsOneFieldAs finds "price in euros" with nothing to work out, and "make that a percentage".
func (d *draft) showsOneFieldAs() bool {
	return d.request.Has("as percent", "as a percent", "that a percent", "it a percent", "be a percent", "as currency", "as money") && !d.request.Has("percent of")
}

// hasCondition reports whether the request chooses records by what they hold.
func (d *draft) hasCondition() bool {
	for _, number := range d.request.Numbers() {
		if d.request.Comparison(number.Span) != "" {
			return true
		}
	}
	namesValue := slices.ContainsFunc(d.mentions, func(m mention) bool { return m.value != "" && !m.field.isPeriod && d.isFirm(m) })
	return namesValue || d.says("if", "where", "whenever", "negative", "overdue")
}
