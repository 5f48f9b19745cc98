package sheet

import "time"

// Input is what was entered in a cell: a constant or a formula. The zero Input clears the cell.
type Input struct {
	// Value is the constant. Beside a formula, it is the result to show if that cannot be calculated here.
	Value   Value
	Formula string // without "="
	Mode    Mode
}

// String returns the formula with its "=", or else the constant without any number format.
func (i Input) String() string {
	if i.Formula != "" {
		return "=" + i.Formula
	}
	return i.Value.String()
}

// Mode says what a formula does with a range where one value is expected.
type Mode uint8

// Rooms store these numbers, so they never change.
const (
	Dynamic Mode = iota // works on every cell and spills, like a formula typed in Excel 365
	Legacy              // intersects it with its own row or column, like a plain formula in a file
	Array               // works on every cell and fills a fixed area, like one entered with Ctrl+Shift+Enter
)

// Moment is what volatile functions see. Each commit stores one, so that every process shows the same numbers.
type Moment struct {
	Clock time.Time // with its zone
	Seed  uint64
}
