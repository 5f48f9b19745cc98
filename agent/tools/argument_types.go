package tools

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/google/jsonschema-go/jsonschema"

	"cellroom/engine/sheet"
)

// exampleTexts holds, by argument, an example with no name in it that a model could take for one of the workbook's.
var exampleTexts = map[string]string{
	"cell": "D2", "range": "B2:D9", "from": "B2:B9", "to": "C2", "at": "F2", "into": "F1", "tables": "A:F", "table": "A:B",
	"column": "E", "inputs": "B", "keys": "B", "formula": "=SUM(B2:B9)", "where": "=C2<0", "sql": "select count(*) from t",
	"fill": "yellow", "color": "red", "numberFormat": "0.00", "border": "outline", "horizontal": "center", "vertical": "top",
}

// badArguments turns a failure to decode arguments into a refusal that says what was expected, with an example.
func badArguments(err error, schema *jsonschema.Schema) error {
	wrong, ok := errors.AsType[*json.UnmarshalTypeError](err)
	if !ok {
		return sheet.Refuse("bad_arguments", "The arguments cannot be read: %v.", err)
	}
	name, expected := argumentAt(schema, wrong.Field)
	return sheet.Refuse("bad_arguments", "The argument %q must be %s, as in %q: %s.", name, describeType(expected), name, exampleOf(name, expected))
}

// argumentAt follows a decoder's path, which passes over lists and also names Go's embedded structs.
func argumentAt(schema *jsonschema.Schema, path string) (name string, found *jsonschema.Schema) {
	found = schema
	for key := range strings.SplitSeq(path, ".") {
		object := found
		for object.Items != nil {
			object = object.Items
		}
		if property := object.Properties[key]; property != nil {
			name, found = key, property
		}
	}
	return name, found
}

func describeType(schema *jsonschema.Schema) string {
	switch schema.Type {
	case "array":
		return "a list in which each item is " + describeType(schema.Items)
	case "object":
		if schema.AdditionalProperties != nil {
			return "an object in which each value is " + describeType(schema.AdditionalProperties)
		}
		return "an object"
	case "boolean":
		return "true or false"
	case "integer":
		return "a whole number"
	case "number":
		return "a number"
	}
	return "a string"
}

// exampleOf returns JSON that an argument would take.
func exampleOf(name string, schema *jsonschema.Schema) string {
	switch {
	case len(schema.Enum) > 0:
		return fmt.Sprintf("%q", schema.Enum[0])
	case schema.Type == "string":
		return fmt.Sprintf("%q", cmp.Or(exampleTexts[name], "…"))
	case schema.Type == "boolean":
		return "true"
	case schema.Type == "array":
		return "[" + exampleOf(name, schema.Items) + "]"
	case schema.AdditionalProperties != nil:
		return `{"t": ` + exampleOf(name, schema.AdditionalProperties) + "}"
	case schema.Type == "object":
		return exampleObject(schema)
	}
	return "1"
}

// exampleObject gives the keys that are required, or else the first.
func exampleObject(schema *jsonschema.Schema) string {
	keys := schema.Required
	if len(keys) == 0 && len(schema.Properties) > 0 {
		keys = slices.Sorted(maps.Keys(schema.Properties))[:1]
	}
	var pairs []string
	for _, key := range keys {
		pairs = append(pairs, fmt.Sprintf("%q: %s", key, exampleOf(key, schema.Properties[key])))
	}
	return "{" + strings.Join(pairs, ", ") + "}"
}
