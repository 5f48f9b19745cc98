package cli

import (
	"encoding/json"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
)

func TestDoctorSaysWhetherTheModelAnswers(t *testing.T) {
	t.Setenv("CELLROOM_HOME", t.TempDir())
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		_, _ = io.WriteString(w, `{"data": [{"id": "only"}]}`)
	}))
	defer server.Close()
	want := func(ok bool, words string) {
		t.Helper()
		var (
			out    strings.Builder
			result struct{ Checks []diagnosis }
		)
		status := Run(t.Context(), []string{"doctor", "--json"}, &out, io.Discard)
		if err := json.Unmarshal([]byte(out.String()), &result); err != nil {
			t.Fatal(err)
		}
		folder, model := result.Checks[0], result.Checks[len(result.Checks)-1]
		if !folder.OK || model.OK != ok || !strings.Contains(model.Detail, words) || !ok && status != exitNo {
			t.Errorf("status %d, %+v", status, result.Checks)
		}
	}
	t.Setenv("CELLROOM_BASE_URL", "")
	want(false, "No model is chosen")
	t.Setenv("CELLROOM_BASE_URL", server.URL)
	want(true, "on this machine")
	server.Close()
	want(false, server.URL)
}
