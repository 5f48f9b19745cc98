package functions

import (
	"math"
	"slices"
	"sync"
	"unicode"
	"unicode/utf8"

	"cellroom/engine/sheet"
)

// index finds the places in a row or column at which a value may stand. It grows as longer ranges ask.
type index struct {
	mutex  sync.RWMutex
	length int
	groups map[uint64]int32
	places [][]int32
	spare  []int32 // room for the first place of new groups, as most never have a second
}

// candidates returns, in order, the places in a row or column that may hold v: the caller checks each.
// It returns false if there is no index, and all must be looked at.
func (c *Context) candidates(line *Grid, v sheet.Value, use purpose) ([]int32, bool) {
	if !line.isVector() {
		return nil, false
	}
	x := cached[index](c, line, cacheKey{purpose: use, cols: line.cols})
	if x == nil {
		return nil, false
	}
	x.mutex.RLock()
	if x.length < line.Size() {
		x.mutex.RUnlock()
		x.extend(c, line, use)
		x.mutex.RLock()
	}
	defer x.mutex.RUnlock()
	group, ok := x.groups[c.indexKey(v, use)]
	if !ok {
		return nil, true
	}
	end, _ := slices.BinarySearch(x.places[group], int32(line.Size()))
	return x.places[group][:end], true
}

func (x *index) extend(c *Context, line *Grid, use purpose) {
	x.mutex.Lock()
	defer x.mutex.Unlock()
	if x.length >= line.Size() {
		return
	}
	if x.groups == nil {
		x.groups = make(map[uint64]int32, line.length()/4)
	}
	rest := line.part(x.length, 0, line.rows-x.length, 1)
	if line.cols > 1 {
		rest = line.part(0, x.length, 1, line.cols-x.length)
	}
	for i, v := range rest.values() {
		key := c.indexKey(v, use)
		group, ok := x.groups[key]
		if !ok {
			if len(x.spare) == 0 {
				x.spare = make([]int32, len(x.places)+worthCaching)
			}
			group = int32(len(x.places))
			x.groups[key], x.places, x.spare = group, append(x.places, x.spare[:0:1]), x.spare[1:]
		}
		x.places[group] = append(x.places[group], int32(x.length+i))
	}
	x.length = line.Size()
}

func (c *Context) indexKey(v sheet.Value, use purpose) uint64 {
	if v.Kind() == sheet.KindText && use == forCriteria {
		if n, ok := c.parseNumber(v.Text()); ok {
			v = sheet.Number(n)
		}
	}
	return hash(v)
}

// hash is equal for values that are the same.
func hash(v sheet.Value) uint64 {
	const offset, prime = 14695981039346656037, 1099511628211 // FNV-1a
	if v.Kind() != sheet.KindText {
		return math.Float64bits(v.Number()+0) + uint64(v.Kind())
	}
	h := uint64(offset)
	for _, r := range v.Text() {
		h = (h ^ uint64(fold(r))) * prime
	}
	return h
}

// fold returns one character for all that differ only in case.
func fold(r rune) rune {
	if r < utf8.RuneSelf {
		return unicode.ToLower(r)
	}
	return unicode.ToLower(unicode.ToUpper(r))
}
