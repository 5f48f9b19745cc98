package calc

import (
	"flag"
	"fmt"
	"regexp"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"cellroom/engine/internal/cells"
	"cellroom/engine/sheet"
)

func init() {
	_ = flag.Set("rapid.seed", "1")
	_ = flag.Set("rapid.nofailfile", "true")
}

// The edits fall on a few rows on both sides of a block's edge, so that they often meet.
const firstRow, lastRow = cells.BlockRows - 2, cells.BlockRows + 3

var holes = regexp.MustCompile(`<cell>|<range>`)

var inputs = []string{
	"", "1", "2", "3", "x", "=<cell>+1", "=<cell>&<cell>", "=SUM(<range>)", "~<range>*2", "=IF(<cell>>1,<cell>,<cell>)",
	"=COUNTIF(<range>,<cell>)", "=SUMIF(<range>,2,<cell>)", "=MATCH(<cell>,$A:$A,0)", "=MAX(B$1:<cell>)",
	"=INDEX(<range>,1,1)", "=SUM(<cell>:INDEX(<range>,1,1))", "=OFFSET(<cell>,1,0)", "=Two!<cell>", "=SUM(One:Two!<cell>)",
	"=INT(RAND()*3)", "=<cell>+COUNT($A:$A*1)", "=IFERROR(1/<cell>,Total)",
}

func drawAddress(t *rapid.T, dollars ...string) string {
	dollar := rapid.SampledFrom(append(dollars, ""))
	return fmt.Sprintf("%s%c%s%d", dollar.Draw(t, "$"), rapid.SampledFrom([]byte("ABCD")).Draw(t, "column"),
		dollar.Draw(t, "$"), rapid.IntRange(firstRow, lastRow).Draw(t, "row"))
}

// drawEdit keeps spills to columns of their own, as which of two gets a cell depends on which came first.
func drawEdit(t *rapid.T) string {
	target := drawAddress(t)
	input := rapid.SampledFrom(inputs).Draw(t, "input")
	switch rapid.IntRange(0, 7).Draw(t, "kind") {
	case 0:
		target += ":" + drawAddress(t)
	case 1:
		return fmt.Sprintf("D%d =SEQUENCE(1+MOD(N(Three!A1),4))", firstRow)
	case 2:
		return fmt.Sprint("Three!A1 ", rapid.IntRange(0, 3).Draw(t, "size"))
	case 3:
		target = "Two!" + target
	}
	return target + " " + holes.ReplaceAllStringFunc(input, func(hole string) string {
		if hole == "<range>" {
			return drawAddress(t, "$") + ":" + drawAddress(t, "$")
		}
		return drawAddress(t, "$")
	})
}

// contents lists every cell and array of a book.
func contents(book *cells.Book) []string {
	var lines []string
	for _, s := range book.Sheets {
		for at, c := range s.ByRow(sheet.Everything()) {
			lines = append(lines, fmt.Sprintf("%s!%v=%q/%d", s.Name, at, c.Value, c.Flags))
		}
		lines = append(lines, fmt.Sprint(s.Arrays))
	}
	return lines
}

// fromScratch calculates a book's inputs with no trace of earlier results.
func fromScratch(b bench) *cells.Book {
	book := b.book.Fork()
	for _, s := range book.Sheets {
		s.Arrays = nil
		for at, c := range s.ByColumn(sheet.Everything()) {
			if c.Formula != nil || c.Flags&cells.Spilled != 0 {
				s.SetResult(at, sheet.Value{}, 0)
			}
		}
	}
	return New(book, b.moment).book
}

func TestIncrementalEqualsFullAndAWhatIfLeavesNoTrace(t *testing.T) {
	rapid.Check(t, func(r *rapid.T) {
		b := newBench(t)
		b.define("Total", "SUM(One!$A:$A)")
		b.edit()
		for range 20 {
			edits := rapid.SliceOfN(rapid.Custom(drawEdit), 1, 3).Draw(r, "edits")
			before, fork := contents(b.book), b.fork()
			fork.moment.Seed++
			fork.edit(edits...)
			if after := contents(b.book); !slices.Equal(before, after) {
				r.Fatalf("the original went from\n%v to\n%v", before, after)
			}
			if got, want := contents(fork.book), contents(fromScratch(fork)); !slices.Equal(got, want) {
				r.Fatalf("incremental\n%v\nfull\n%v", got, want)
			}
			if rapid.Bool().Draw(r, "kept") {
				b = fork
			}
		}
	})
}
