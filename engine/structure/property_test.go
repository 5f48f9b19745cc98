package structure

import (
	"flag"
	"fmt"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"cellroom/engine/sheet"
)

// Every run tries the same cases, unless -rapid.seed asks for others.
func TestMain(m *testing.M) {
	if err := flag.Set("rapid.seed", "1"); err != nil {
		panic(err)
	}
	m.Run()
}

func TestAListIsFoundWhereverItStandsAndWhateverSurroundsIt(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		indent := strings.Repeat("|", rapid.IntRange(0, 3).Draw(t, "left"))
		others := rapid.SliceOfN(rapid.SampledFrom([]string{"York", "12", "5%", "2026-03-01", "2025"}), 0, 5).Draw(t, "columns")
		header, record := indent+"Name|Qty", "|7"
		for i, value := range others {
			header, record = fmt.Sprintf("%s|Field %c", header, 'A'+i), record+"|"+value
		}
		rows := slices.Clone(rapid.SampledFrom([][]string{{}, {"Orders"}, {"Acme", "Orders", ""}, {"Rate|5%", ""}}).Draw(t, "above"))
		rows = append(rows, header)
		body := sheet.Rect{Top: len(rows), Left: len(indent), Right: len(indent) + 1 + len(others)}
		for i := range rapid.IntRange(2, 20).Draw(t, "records") {
			if i > 0 && rapid.IntRange(0, 9).Draw(t, "gap") == 9 {
				rows = append(rows, "")
			}
			rows = append(rows, fmt.Sprint(indent, "item ", i, record))
		}
		body.Bottom = len(rows) - 1
		for _, row := range rapid.SampledFrom([][]string{{}, {"Total|9"}, {"", "Total|9", "Unaudited"}, {"Source: the till"}}).Draw(t, "below") {
			rows = append(rows, indent+row)
		}
		found := Find(draw("# Data\n" + strings.Join(rows, "\n")))
		if len(found.Tables) != 1 || found.Tables[0].Body.Rect != body || found.Tables[0].Header.Rows() != 1 {
			t.Fatalf("got %q, want the body %s, in\n%s", outlines(found), body, strings.Join(rows, "\n"))
		}
	})
}

func TestAnySheetGivesTablesThatKeepTheirPromises(t *testing.T) {
	cell := rapid.SampledFrom([]string{"", "", "", "", "Tea", "*Item*", "Total", "Q1", "Q2", "2025", "2026", "1", "5%", "2026-03-01", "=SUM(B1:B3)", "=1/0", "$"})
	extra := rapid.SampledFrom([]string{"", "merge B1:C1", "merge A2:A3", "merge C2:H2", "table Stock B3:C6", "table Stock E1:F4 totals"})
	rapid.Check(t, func(t *rapid.T) {
		var rows []string
		for _, row := range rapid.SliceOfN(rapid.SliceOfN(cell, 0, 8), 3, 14).Draw(t, "rows") {
			rows = append(rows, strings.Join(row, "|"))
		}
		picture := "# Data\n" + strings.Join(append(rows, extra.Draw(t, "extra")), "\n")
		book := draw(picture)
		var taken []sheet.Range
		for _, table := range Find(book).Tables {
			problem := brokenPromise(table)
			for _, part := range []sheet.Range{table.Header, table.Body, table.Totals} {
				if part != (sheet.Range{}) && slices.ContainsFunc(taken, part.Meets) {
					problem = "it overlaps another"
				}
				taken = append(taken, part)
			}
			if problem != "" {
				t.Fatalf("%s: %s, in\n%s", outlineOf(table), problem, picture)
			}
		}
		part := on(rapid.SampledFrom([]string{"A:H", "B2:D9", "C3", "J20:K30"}).Draw(t, "range"))
		header, found := HeaderOf(book, part)
		if found && !part.Covers(header.Rect) || HeaderRows(book, part) > part.Rows() || !part.Covers(WithoutTotals(book, part).Rect) {
			t.Fatalf("a header or totals lie outside %s, in\n%s", part.Rect, picture)
		}
	})
}

func brokenPromise(t Table) string {
	switch {
	case !t.Body.Valid() || len(t.Columns) != t.Body.Cols():
		return "its columns are not those of its body"
	case t.Header != (sheet.Range{}) && t.Header.Bottom+1 != t.Body.Top:
		return "its header is not just above its body"
	case t.IsModel() && (t.Totals != sheet.Range{} || len(t.Subtotals) > 0):
		return "it is a model with totals"
	}
	for _, fields := range [][]Field{t.Columns, t.Lines} {
		seen := map[string]bool{"": true}
		for _, f := range fields {
			if seen[strings.ToLower(f.Name)] || !t.Body.Covers(f.Cells.Rect) {
				return fmt.Sprintf("the field %q is not named apart, or lies outside the body", f.Name)
			}
			seen[strings.ToLower(f.Name)] = true
		}
	}
	return ""
}
