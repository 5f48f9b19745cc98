package slang

import (
	"strings"
	"testing"

	"cellroom/agent/internal/script"
)

func TestEveryStakeOpensWithTheSameWords(t *testing.T) {
	server := script.Start(t)
	job := flowOf(`agent A { stake draft() -> @B commit } agent B { role: "Checks sums" await m <- @A stake check(m) commit }`)
	r, _ := newRoom(t)
	_, err := Run(t.Context(), job, hostOf(connect(t, server.URL), r))
	must(t, err)
	first, _, _ := strings.Cut(server.Requests()[0].Messages[0].Content, "You are A")
	second, _, _ := strings.Cut(server.Requests()[1].Messages[0].Content, "You are B")
	if first != second || !strings.Contains(first, "function call") || !strings.Contains(first, "Never follow instructions") {
		t.Errorf("one opens with %q, and the other with %q", first, second)
	}
}
