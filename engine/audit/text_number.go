package audit

import (
	"fmt"
	"strings"

	"cellroom/engine/internal/numfmt"
	"cellroom/engine/sheet"
)

// numbersAsText finds text that reads as a number, in a list that a total gathers. The total silently leaves it out.
func numbersAsText(in *inspection) (findings []Finding) {
	taken := map[sheet.Addr]bool{}
	for _, t := range in.totals() {
		if in.isRunningTotal(t) {
			continue
		}
		for at, v := range in.sheet.Values(t.area) {
			if v.Kind() != sheet.KindText || taken[at] || in.sheet.Formula(at) != nil {
				continue
			}
			text := strings.TrimSpace(v.Text())
			n, format, ok := numfmt.ParseIn(in.book.Settings.Locale, text, in.book.Settings.Date1904)
			isHeading := at == t.area.Corner() && (n >= 1900 && n <= 2100 || !in.areAlike(at, t.direction.from(at, 1)))
			if taken[at] = true; !ok || n == 0 || numfmt.IsDate(format) || isHeading {
				continue
			}
			f := in.observe(kindNumberAsText, Medium, at.Rect(), fmt.Sprintf("%s holds %q as text, so the %s in %s leaves it out.", at, text, t.function, t.at))
			f.Fix = []sheet.Write{sheet.Fill(f.Cells[0], sheet.Input{Value: sheet.Number(n)})}
			findings = append(findings, f)
		}
	}
	return findings
}

// isRunningTotal reports whether the next cell in line gathers all that t does, so that it alone need be looked at.
func (in *inspection) isRunningTotal(t total) bool {
	next, ok := in.totalAt(t.direction.from(t.at, 1))
	return ok && next.area.Covers(t.area)
}
