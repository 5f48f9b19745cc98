package sheet

import (
	"encoding/json"
	"strconv"
	"strings"
)

// MaxText is the most characters that a cell holds.
const MaxText = 32767

// Kind says what a Value holds.
type Kind uint8

// Rooms store these numbers, so they never change.
const (
	KindBlank Kind = iota
	KindNumber
	KindText
	KindBool
	KindError
)

// Value is what a cell shows before formatting. The zero Value is blank, and values compare with ==.
// A date is a number, as in Excel.
type Value struct {
	text   string
	number float64
	kind   Kind
}

// Number returns a numeric value.
func Number(n float64) Value { return Value{kind: KindNumber, number: n} }

// Text returns a text value.
func Text(s string) Value { return Value{kind: KindText, text: s} }

// Bool returns TRUE or FALSE.
func Bool(b bool) Value {
	if b {
		return Value{kind: KindBool, number: 1}
	}
	return Value{kind: KindBool}
}

// Error returns an error value such as #N/A.
func Error(code ErrorCode) Value { return Value{kind: KindError, number: float64(code)} }

// Kind says what v holds.
func (v Value) Kind() Kind { return v.kind }

// IsBlank reports whether v holds nothing. Empty text is not blank.
func (v Value) IsBlank() bool { return v.kind == KindBlank }

// Number returns a number, 1 or 0 for a boolean, an error's code, and otherwise 0.
func (v Value) Number() float64 { return v.number }

// Text returns the text of a text value, and otherwise "".
func (v Value) Text() string { return v.text }

// Bool reports whether v is TRUE.
func (v Value) Bool() bool { return v.kind == KindBool && v.number != 0 }

// Code returns the code of an error value, and otherwise 0.
func (v Value) Code() ErrorCode {
	if v.kind != KindError {
		return 0
	}
	return ErrorCode(v.number)
}

// String returns v without any number format, numbers to 15 digits.
func (v Value) String() string {
	switch v.kind {
	case KindNumber:
		return strconv.FormatFloat(v.number, 'G', 15, 64)
	case KindBool:
		return strings.ToUpper(strconv.FormatBool(v.Bool()))
	case KindError:
		return v.Code().String()
	default:
		return v.text
	}
}

// MarshalJSON writes null, a number, a boolean or a string. An error is written as its name.
func (v Value) MarshalJSON() ([]byte, error) {
	switch v.kind {
	case KindBlank:
		return []byte("null"), nil
	case KindNumber:
		return json.Marshal(v.number)
	case KindBool:
		return json.Marshal(v.Bool())
	default:
		return json.Marshal(v.String())
	}
}

// ErrorCode is one of Excel's cell errors.
type ErrorCode uint8

// Each code is the number that ERROR.TYPE gives for it.
const (
	ErrNull ErrorCode = iota + 1
	ErrDiv0
	ErrValue
	ErrRef
	ErrName
	ErrNum
	ErrNA
	ErrGettingData
	ErrSpill
	ErrConnect
	ErrBlocked
	ErrUnknown
	ErrField
	ErrCalc
)

var errorNames = [...]string{
	ErrNull: "#NULL!", ErrDiv0: "#DIV/0!", ErrValue: "#VALUE!", ErrRef: "#REF!", ErrName: "#NAME?",
	ErrNum: "#NUM!", ErrNA: "#N/A", ErrGettingData: "#GETTING_DATA", ErrSpill: "#SPILL!", ErrConnect: "#CONNECT!",
	ErrBlocked: "#BLOCKED!", ErrUnknown: "#UNKNOWN!", ErrField: "#FIELD!", ErrCalc: "#CALC!",
}

// String returns the error as a cell shows it.
func (c ErrorCode) String() string {
	if c < ErrNull || c > ErrCalc {
		c = ErrUnknown
	}
	return errorNames[c]
}

// ParseErrorCode reads an error's name, in any case.
func ParseErrorCode(text string) (ErrorCode, bool) {
	for code := ErrNull; code <= ErrCalc; code++ {
		if strings.EqualFold(text, errorNames[code]) {
			return code, true
		}
	}
	return 0, false
}
