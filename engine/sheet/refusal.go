package sheet

import "fmt"

// Refusal is an error whose cause lies in the input and not in Cellroom or the machine.
// Its message is for the person or model who gave the input, and says what to do next.
type Refusal struct {
	Code    string `json:"code"` // stable, in snake_case
	Message string `json:"message"`
	Line    int    `json:"line,omitempty"`   // from 1, where there is a place to point at
	Column  int    `json:"column,omitempty"` // from 1, in characters
}

// Refuse returns a refusal with a formatted message.
func Refuse(code, format string, args ...any) *Refusal {
	return &Refusal{Code: code, Message: fmt.Sprintf(format, args...)}
}

func (r *Refusal) Error() string { return r.Message }
