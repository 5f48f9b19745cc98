package numfmt

import (
	"slices"
	"strconv"
	"strings"
)

var palette = strings.Fields(`
	000000 FFFFFF FF0000 00FF00 0000FF FFFF00 FF00FF 00FFFF 800000 008000 000080 808000 800080 008080
	C0C0C0 808080 9999FF 993366 FFFFCC CCFFFF 660066 FF8080 0066CC CCCCFF 000080 FF00FF FFFF00 00FFFF
	800080 800000 008080 0000FF 00CCFF CCFFFF CCFFCC FFFF99 99CCFF FF99CC CC99FF FFCC99 3366FF 33CCCC
	99CC00 FFCC00 FF9900 FF6600 666699 969696 003366 339966 003300 333300 993300 993366 333399 333333`)

// The names of the palette's first colours.
var colorNames = []string{"black", "white", "red", "green", "blue", "yellow", "magenta", "cyan"}

// PaletteColor returns one of Excel's 56 standard colours, counted from 1, or "".
func PaletteColor(number int) string {
	if number < 1 || number > len(palette) {
		return ""
	}
	return "#" + palette[number-1]
}

// namedColor reads "red" or "color12".
func namedColor(name string) string {
	if text, ok := strings.CutPrefix(name, "color"); ok {
		number, _ := strconv.Atoi(strings.TrimSpace(text))
		return PaletteColor(number)
	}
	return PaletteColor(slices.Index(colorNames, name) + 1)
}
