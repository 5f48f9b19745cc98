package prompt

import "testing"

func TestSectionsAssembleByOrderAndTheNearestScopeWins(t *testing.T) {
	var app Registry
	run := app.Scope()
	register := func(r *Registry, name string, order int, text string) func() {
		remove, err := r.Register(Section{name, order, Fixed(text)})
		if err != nil {
			t.Fatal(err)
		}
		return remove
	}
	expect := func(r *Registry, want string) {
		t.Helper()
		if got := r.Assemble(Context{}); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
	register(&app, "b", 0, "B")
	register(&app, "a", 0, "A")
	register(&app, "z", -1, "Z")
	register(&app, "empty", 5, " ")
	remove := register(run, "a", 9, "mine")
	expect(&app, "Z\n\nA\n\nB")
	expect(run, "Z\n\nB\n\nmine")
	if _, err := run.Register(Section{Name: "a"}); err == nil {
		t.Error("a name was registered twice in one scope")
	}
	remove()
	expect(run, "Z\n\nA\n\nB")
	register(run, "a", 9, "again")
	remove()
	expect(run, "Z\n\nB\n\nagain")
}
