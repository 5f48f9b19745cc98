package structure

import (
	"fmt"
	"strings"
	"testing"

	"cellroom/engine/internal/stopwatch"
)

// BenchmarkFind reads a million cells in three shapes.
func BenchmarkFind(b *testing.B) {
	for _, shape := range []struct {
		name          string
		picture       func() string
		tables, joins int
	}{
		{"orders", orders, 2, 1},
		{"wide", wide, 1, 0},
		{"models", models, 100, 0},
	} {
		b.Run(shape.name, func(b *testing.B) {
			book := draw(shape.picture())
			defer stopwatch.Start(b)()
			for b.Loop() {
				found := Find(book)
				if len(found.Tables) != shape.tables || len(found.Joins) != shape.joins {
					b.Fatalf("found %d tables and %d joins", len(found.Tables), len(found.Joins))
				}
			}
		})
	}
}

// orders is 100,000 records of ten fields, with a title, a total, and a list of products to join.
func orders() string {
	const records, products = 100_000, 500
	var p strings.Builder
	p.WriteString("# Orders\nOrders of the year\n\nOrder|Date|Customer|Region|Product|Units|Price|Discount|Net|Status\n")
	for i := range records {
		fmt.Fprintf(&p, "SO-%d|2026-03-%02d|Customer %d|Region %d|Product %d|%d|%d.5|5%%|=F%d*G%[8]d|Open\n", i, 1+i%28, i%9001, i%7, i%products, i%60, i%90, i+4)
	}
	fmt.Fprintf(&p, "Total|||||=SUM(F4:F%d)\n# Products\nProduct|Cost\n", records+3)
	for i := range products {
		fmt.Fprintf(&p, "Product %d|%d.5\n", i, i)
	}
	return p.String()
}

// wide is 5,000 records of 200 fields.
func wide() string {
	var p strings.Builder
	for col := range 200 {
		fmt.Fprintf(&p, "Field %d|", col)
	}
	return p.String() + strings.Repeat("\n"+strings.Repeat("Yes|3|", 100), 5000)
}

// models is a hundred sheets, each of 200 lines across 49 years.
func models() string {
	var p strings.Builder
	for i := range 100 {
		fmt.Fprintf(&p, "\n# Plan %d\nLine", i)
		for year := range 49 {
			fmt.Fprint(&p, "|", 2000+year)
		}
		for line := range 200 {
			fmt.Fprint(&p, "\nItem ", line, strings.Repeat("|12", 49))
		}
	}
	return p.String()
}
