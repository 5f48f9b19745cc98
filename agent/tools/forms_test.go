package tools

import (
	"slices"
	"strings"
	"testing"
)

func TestEachActionHasAFormThatNeedsItsArguments(t *testing.T) {
	var actions []string
	for _, f := range changeStructure.Forms(func(string) bool { return false }) {
		actions = append(actions, f.Schema.Properties["action"].Enum[0].(string))
		if len(f.Schema.Required) < 2 || f.Schema.Properties["replaceFormula"] != nil {
			t.Errorf("%s needs %v", f.Description, f.Schema.Required)
		}
	}
	if want := strings.Split(actionNames, ", "); !slices.Equal(slices.Sorted(slices.Values(actions)), slices.Sorted(slices.Values(want))) {
		t.Errorf("the forms are %v, and the actions %v", actions, want)
	}
}

func TestFormsLeaveEveryToolsOwnSchemaWhole(t *testing.T) {
	for _, tool := range All() {
		before, err := tool.Schema.MarshalJSON()
		must(t, err)
		for _, f := range tool.Forms(func(string) bool { return false }) {
			if _, err := f.Schema.MarshalJSON(); err != nil || slices.ContainsFunc(f.Schema.Required, func(name string) bool { return f.Schema.Properties[name] == nil }) {
				t.Errorf("%s has a form that cannot be filled in: %v", tool.Name, err)
			}
		}
		if after, _ := tool.Schema.MarshalJSON(); string(after) != string(before) {
			t.Errorf("%s is now %s", tool.Name, after)
		}
	}
}
