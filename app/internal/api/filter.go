package api

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"cellroom/engine/room"
	"cellroom/engine/sheet"
	"cellroom/engine/structure"
	"cellroom/engine/workbook"
)

// blockOf returns the cells that a sort or a filter of a selection is about. One cell or column stands for the block around it.
func blockOf(book *workbook.Workbook, r sheet.Range) sheet.Range {
	used, _ := book.Used(r.Sheet)
	switch filter := book.FilterArea(r.Sheet); {
	case r.Cols() > 1:
		r.Bottom, r.Right = max(r.Top, min(r.Bottom, used.Bottom)), max(r.Left, min(r.Right, used.Right))
		return r
	case filter != sheet.Rect{} && filter.Overlaps(r.Rect):
		return sheet.Range{Sheet: r.Sheet, Rect: filter}
	}
	block := book.Region(sheet.Cell{Sheet: r.Sheet, Addr: r.Corner()})
	for cell := range book.Cells(r) { // a column may start with a title that stands apart from its list
		if block.Contains(cell.At.Addr) {
			continue
		}
		if block.Rows() > maxTitleRows {
			break
		}
		next := book.Region(cell.At)
		if next.Size() >= block.Size() {
			block = next
		}
	}
	return block
}

// maxTitleRows is how tall a title may be, and how far above its list.
const maxTitleRows = 3

// headerRowsOf returns how many rows at the top of a block are no records. A title that stands apart above it shows that it has a header.
func headerRowsOf(book *workbook.Workbook, block sheet.Range) int {
	titled := block
	titled.Top = max(block.Top-maxTitleRows, 0)
	return max(structure.HeaderRows(book, block), structure.HeaderRows(book, titled)-(block.Top-titled.Top))
}

type sortRequest struct {
	target
	Col        int  `json:"col"`
	Descending bool `json:"descending"`
}

func (s *session) sort(ctx context.Context, request sortRequest) (editReply, error) {
	return s.edit(ctx, request.target, func(_ *room.View, book *workbook.Workbook) (plan, error) {
		r := blockOf(book, request.Range)
		by := "column " + sheet.ColumnName(request.Col)
		headerRows := 1 // a filter's first row is its header, whatever it holds
		if r.Rect != book.FilterArea(r.Sheet) {
			headerRows = headerRowsOf(book, r)
		}
		r.Top += headerRows
		if headerRows > 0 {
			by = cmp.Or(book.Cell(sheet.Cell{Sheet: r.Sheet, Addr: sheet.Addr{Row: r.Top - 1, Col: request.Col}}).Text(), by)
		}
		if request.Range.Cols() == 1 {
			r = structure.WithoutTotals(book, r)
		}
		if r.Rows() < 2 || request.Col < r.Left || request.Col > r.Right {
			return plan{}, sheet.Refuse("bad_range", "There is nothing to sort here. Select a cell in the column to sort by.")
		}
		sorted := book.Sort(r, workbook.SortKey{Col: request.Col, Descending: request.Descending})
		return plan{changes: []sheet.Change{sorted}, note: fmt.Sprintf("Sorted %s by %s.", r.Rect, by)}, nil
	})
}

type filterRequest struct {
	target
	Do    string   `json:"do" oneof:"toggle show reset"` // reset lifts the condition on the range's first column
	Shown []string `json:"shown,omitempty"`              // what that column is to show
}

func (s *session) filter(ctx context.Context, request filterRequest) (editReply, error) {
	return s.edit(ctx, request.target, func(_ *room.View, book *workbook.Workbook) (plan, error) {
		r := request.Range
		on, _ := book.Sheet(r.Sheet)
		filter := on.Layout.Filter
		filter.Columns = slices.DeleteFunc(slices.Clone(filter.Columns), func(c sheet.FilterColumn) bool { return c.Col == r.Left })
		switch none := filter.Area == (sheet.Rect{}); {
		case request.Do == "toggle" && none:
			block := blockOf(book, r)
			filter.Area = block.Rect
			filter.Area.Top += max(headerRowsOf(book, block)-1, 0) // the buttons go on the header's last row
			if filter.Area.Rows() < 2 {
				return plan{}, sheet.Refuse("bad_range", "There is nothing to filter here. Select a cell in a list that has a header row.")
			}
		case request.Do == "toggle":
			filter = sheet.Filter{}
		case none || !filter.Area.Overlaps(r.Rect):
			return plan{}, sheet.Refuse("bad_range", "That column no longer has a filter.")
		case request.Do == "show" && len(request.Shown) > 0:
			filter.Columns = append(filter.Columns, sheet.FilterColumn{Col: r.Left, Shown: request.Shown})
			slices.SortFunc(filter.Columns, func(a, b sheet.FilterColumn) int { return a.Col - b.Col })
		case request.Do != "reset":
			return plan{}, unknownCommand(request.Do)
		}
		return planOf(book.WithFilter(r.Sheet, filter)), nil
	})
}

// mostChoices bounds a list that a person picks from, as in Excel.
const mostChoices = 10_000

// choicesRequest asks for the list that drops down from a cell: a filter's header, or one with validation.
type choicesRequest struct {
	At       sheet.Cell `json:"at"`
	Filter   bool       `json:"filter,omitempty"`
	Contains string     `json:"contains,omitempty"`
}

type choicesReply struct {
	Choices list[choice] `json:"choices"`
	More    int          `json:"more"` // how many were left out
}

type choice struct {
	Text  string `json:"text"`
	Input string `json:"input,omitempty"` // what picking it from a validation list types
}

func (s *session) choices(ctx context.Context, request choicesRequest) (reply choicesReply, err error) {
	view, err := s.room.View()
	if err != nil {
		return reply, err
	}
	book := view.Workbook()
	if request.Filter {
		for _, text := range book.FilterChoices(request.At.Sheet, min(max(request.At.Col, 0), sheet.MaxCols-1)) {
			if strings.Contains(strings.ToLower(text), strings.ToLower(request.Contains)) {
				reply.Choices = append(reply.Choices, choice{Text: text})
			}
		}
	} else if rule, ok := validationAt(s.featuresAt(ctx, view.Revision).all, request.At); ok {
		for _, item := range book.Choices(rule.Rule, request.At) {
			reply.Choices = append(reply.Choices, choice{item.Text, item.Typed})
		}
	}
	reply.More = max(len(reply.Choices)-mostChoices, 0)
	reply.Choices = reply.Choices[:len(reply.Choices)-reply.More]
	return reply, nil
}
