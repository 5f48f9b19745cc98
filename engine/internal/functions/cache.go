package functions

import (
	"sync"

	"cellroom/engine/internal/cells"
)

// Cache keeps what functions have worked out about ranges, for as long as no calculated cell changes.
// The zero Cache is ready, and several goroutines may share one.
type Cache struct {
	mutex   sync.Mutex
	tallies map[origin]*runningTally
	indexes map[origin]*index
	sorted  map[origin]*sortedNumbers
}

// origin names all the ranges that differ only in how far they reach, so that a growing range finds the last one's work.
type origin struct {
	sheet     *cells.Sheet
	top, left int
	breadth   int
	variant   int
}

// worthCaching is the fewest cells for which looking something up beats working it out again.
const worthCaching = 48

// cached returns the item kept for key. It returns nil the first time, as most ranges are used only once.
func cached[T any](c *Cache, kept *map[origin]*T, key origin) *T {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	item, seen := (*kept)[key]
	if item != nil {
		return item
	}
	if seen {
		item = new(T)
	} else if *kept == nil {
		*kept = map[origin]*T{}
	}
	(*kept)[key] = item
	return item
}

// caches reports whether work on g is worth keeping, and may be kept.
func (c *Context) caches(g *Grid) bool {
	return c.Cache != nil && g.sheet != nil && g.Size() >= worthCaching
}
