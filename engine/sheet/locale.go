package sheet

// Locale is how a workbook's people write dates and numbers as text. The zero Locale is that of the United States.
type Locale struct {
	DayFirst     bool   `json:"dayFirst,omitempty"`
	DecimalComma bool   `json:"decimalComma,omitempty"`
	Language     string `json:"language,omitempty"` // of month names and TEXT's letters, such as "de"; "" is English
}
