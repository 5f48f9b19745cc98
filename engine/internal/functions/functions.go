// Package functions holds Excel's functions and operators, and the values that they work on.
//
// A function is one entry in its family's file: a signature, a help line and an implementation.
//
//	{"PMT(rate, periods, present, [future=0], [type=0])", "The payment on a loan.", payment}
//	{"SUMIFS(sum_range:cells, {range:cells, criterion:any})", "Adds the cells that meet every criterion.", sumIfs}
//
// Square brackets mark an optional parameter, and braces a group that repeats. After a colon comes the parameter's
// Kind, which is number if none is given. Traits follow the closing bracket. From the signature alone, arguments
// are counted, coerced and lifted over arrays, so an implementation sees only what it asked for.
package functions

//go:generate go test -run TestTheManualListsEveryFunction -update

import (
	"maps"
	"slices"
	"strings"
	"sync"
)

// Function is one of Excel's functions.
type Function struct {
	Name   string
	Family string
	Help   string
	Traits Trait

	params   []parameter
	required int
	repeatAt int // the first parameter of the repeating group
	repeats  int // its size, or 0
	run      func(Call) Value
}

type entry struct {
	signature string
	help      string
	run       func(Call) Value
}

type family struct {
	name    string
	entries []entry
}

var families []family

// register adds entries to a family. Each file calls it from its init.
func register(name string, entries []entry) { families = append(families, family{name, entries}) }

var olderNames = map[string]string{}

// registerOlderNames adds names that Excel keeps for functions that it has renamed.
func registerOlderNames(names map[string]string) { maps.Copy(olderNames, names) }

var table = sync.OnceValue(func() map[string]*Function {
	byName := map[string]*Function{}
	for _, family := range families {
		for _, e := range family.entries {
			f := parseSignature(e.signature)
			f.Family, f.Help, f.run = family.name, e.help, e.run
			if byName[f.Name] != nil {
				panic("functions: " + f.Name + " is registered twice")
			}
			byName[f.Name] = f
		}
	}
	for older, name := range olderNames {
		f := *byName[name]
		f.Name, f.Help = older, "The same as "+name+"."
		byName[older] = &f
	}
	return byName
})

// Named returns the function with this name in upper case, or nil.
func Named(name string) *Function { return table()[name] }

// All returns every function that a user would type, in the order of their names.
func All() []*Function {
	all := slices.SortedFunc(maps.Values(table()), func(a, b *Function) int { return strings.Compare(a.Name, b.Name) })
	return slices.DeleteFunc(all, func(f *Function) bool { return f.Name[0] == '_' })
}
