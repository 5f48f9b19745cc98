package tools

import (
	"slices"
	"strings"

	"github.com/google/jsonschema-go/jsonschema"
)

// structureForms are the ways to call change_structure: an action, what it does, and pairs of an argument and its meaning.
var structureForms = [][]string{
	{"insert_rows", "Insert empty rows.", "range", "the new rows, such as 3:3"},
	{"insert_columns", "Insert empty columns.", "range", "the new columns, such as C:C"},
	{"delete_rows", "Delete whole rows.", "range", "the rows, such as 3:3", "where?", "only where this formula for the first row is true"},
	{"delete_columns", "Delete whole columns.", "range", "the columns, such as C:C"},
	{"sort", "Sort rows.", "range", "all of the table", "keys", "a heading, and desc after it for largest first"},
	{removeDuplicates, "Delete rows that repeat earlier ones.", "range", "all of the table", "keys?", "a heading to compare by"},
	{"move", "Move cells.", "range", "the cells", "to", "their new top-left cell"},
	{"add_sheet", "Add an empty sheet.", "name", "its name"},
	{"duplicate_sheet", "Copy a sheet.", "range", "the sheet", "name", "the copy's name"},
	{"rename_sheet", "Rename a sheet.", "range", "the sheet", "name", "its new name"},
	{"delete_sheet", "Delete a sheet.", "range", "the sheet"},
	{"freeze", "Keep headings in view.", "range", "the first cell that scrolls, such as A2"},
	{"define_name", "Give cells a name. It writes nothing in them.", "name", "the name", "range", "the cells"},
}

func formsOfStructure(whole *jsonschema.Schema) (forms []form) {
	for _, row := range structureForms {
		schema := &jsonschema.Schema{Type: "object", Required: []string{"action"}, PropertyOrder: []string{"action"}}
		schema.Properties = map[string]*jsonschema.Schema{"action": oneOf(row[:1])}
		for pair := range slices.Chunk(row[2:], 2) {
			name, optional := strings.CutSuffix(pair[0], "?")
			argument := whole.Properties[name].CloneSchemas()
			if argument.Description = pair[1]; argument.Items != nil {
				argument.Items.Description = pair[1]
			}
			schema.Properties[name], schema.PropertyOrder = argument, append(schema.PropertyOrder, name)
			if !optional {
				schema.Required = append(schema.Required, name)
			}
		}
		if row[0] == "move" { // the one action that can put something over a formula
			schema.Properties["replaceFormula"] = whole.Properties["replaceFormula"]
		}
		forms = append(forms, form{row[1], schema})
	}
	return forms
}
