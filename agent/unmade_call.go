package agent

import (
	"encoding/json"
	"reflect"
	"regexp"
	"slices"
	"strings"

	"cellroom/agent/tools"
)

var (
	// callOpening matches a call in JSON up to its arguments, which may be broken or cut off.
	callOpening = regexp.MustCompile(`"(?:name|tool)"\s*:\s*"(\w+)"\s*,\s*"(?:arguments|parameters)"\s*:`)
	// appliedName matches a tool's name that is given arguments, as in code.
	appliedName = regexp.MustCompile("\\b([a-z]+(?:_[a-z]+)+)(?:\\(|`?:?\\s*\\{)")
	// promisedName matches a tool's name after English words for what is yet to be done.
	promisedName = regexp.MustCompile("(?i)(?:I will|I['’]ll|let me|let['’]s|I need to|going to) (?:\\w+ ){0,3}(?:call|use|run) (?:the )?`?([a-z]+(?:_[a-z]+)+)")
)

// hasUnmadeCall reports whether a final answer holds a call, other than as an account of one that was made.
func hasUnmadeCall(text string, rights []tools.Tool, calls []entry) bool {
	made := slices.DeleteFunc(slices.Clone(calls), func(e entry) bool { return e.Failed })
	wasMade := func(tool string) bool {
		return slices.ContainsFunc(made, func(e entry) bool { return e.Tool == tool })
	}
	for _, match := range callOpening.FindAllStringSubmatch(text, -1) {
		if !wasMade(match[1]) {
			return true
		}
	}
	for _, match := range slices.Concat(appliedName.FindAllStringSubmatch(text, -1), promisedName.FindAllStringSubmatch(text, -1)) {
		if slices.Contains(tools.Names(rights), match[1]) && !wasMade(match[1]) {
			return true
		}
	}
	// Other tools take arguments such as {"name": …}, which could as well be data.
	core := tools.Core(rights)
	for _, object := range objectsIn(text) {
		isAccount := slices.ContainsFunc(made, func(e entry) bool { return sameJSON(e.Arguments, string(object)) })
		if !isAccount && tools.Taking(core, object) != "" {
			return true
		}
	}
	return false
}

// objectsIn returns the outermost JSON objects in a text. Of one that is a call, it returns the arguments.
func objectsIn(text string) (objects []json.RawMessage) {
	for {
		start := strings.IndexByte(text, '{')
		if start < 0 {
			return objects
		}
		var object json.RawMessage
		if json.NewDecoder(strings.NewReader(text[start:])).Decode(&object) != nil {
			text = text[start+1:]
			continue
		}
		text = text[start+len(object):]
		if callOpening.Match(object) {
			calls, _ := callsInJSON(string(object))
			for _, c := range calls {
				objects = append(objects, json.RawMessage(c.Arguments))
			}
			continue
		}
		objects = append(objects, object)
	}
}

// sameJSON ignores spacing and the order of keys.
func sameJSON(a, b string) bool {
	var first, second any
	return json.Unmarshal([]byte(a), &first) == nil && json.Unmarshal([]byte(b), &second) == nil && reflect.DeepEqual(first, second)
}
