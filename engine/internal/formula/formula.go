// Package formula reads and writes Excel's formula language.
package formula

// Formula is a parsed formula. It is immutable and has no position, so all copies of a formula share one.
type Formula struct{}
