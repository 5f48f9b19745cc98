package sheet

import (
	"encoding/json"
	"testing"
)

func TestValuesAsTextAndJSON(t *testing.T) {
	tenth := 0.1
	for v, want := range map[Value][2]string{
		{}: {"", "null"}, Number(tenth + 0.2): {"0.3", "0.30000000000000004"}, Text(""): {"", `""`}, Bool(true): {"TRUE", "true"},
		Error(ErrDiv0): {"#DIV/0!", `"#DIV/0!"`},
	} {
		if data, _ := json.Marshal(v); [2]string{v.String(), string(data)} != want {
			t.Errorf("got %s and %s, want %v", v, data, want)
		}
	}
}
