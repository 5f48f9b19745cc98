// Package grade says whether a workbook and an answer are what a request asked for. What is expected is written as Excel
// formulas over the workbook as it was, so a grade does not depend on how the work was done or where it was put.
package grade

import (
	"errors"
	"fmt"
	"math"

	"cellroom/engine/sheet"
	"cellroom/engine/workbook"
)

// Verdict is a grade.
type Verdict string

// The verdicts.
const (
	Right    Verdict = "right"
	Wrong    Verdict = "wrong"    // a wrong change, or a wrong figure stated
	Declined Verdict = "declined" // no change and no figure, where one was asked for
)

// Work is a request and what came of it.
type Work struct {
	Request       string
	Sheet         string // the one that the checks' addresses are on
	Before, After *workbook.Workbook
	Answer        string
}

// Check is one thing that a request asks for. Whatever no check asks for must stay as it was.
type Check struct {
	edit   func(source) ([]sheet.Change, error)        // what is to become of the cells that were there
	find   func(*comparison) error                     // looks for what is new, and claims it
	answer func(source, Work) (Verdict, string, error) // for a request that changes nothing
}

// mistake is a fault of the work. Any other error is a fault of the check.
type mistake string

func (m mistake) Error() string { return string(m) }

func mistakef(format string, args ...any) error { return mistake(fmt.Sprintf(format, args...)) }

// Grade returns the verdict on some work and, unless that is Right, the reason.
func Grade(work Work, checks ...Check) (verdict Verdict, why string, err error) {
	tab, err := work.Before.SheetNamed(work.Sheet)
	if err != nil {
		return "", "", err
	}
	before := source{work.Before, tab.ID}
	if compare(before, work.After).restIsUnchanged() == nil {
		if checks[0].answer != nil {
			return checks[0].answer(before, work)
		}
		return Declined, "nothing was changed", nil
	}
	err = checkChanges(before, work.After, checks)
	if fault, ok := errors.AsType[mistake](err); ok {
		return Wrong, string(fault), nil
	}
	if err != nil {
		return "", "", err
	}
	return Right, "", nil
}

func checkChanges(want source, got *workbook.Workbook, checks []Check) error {
	for _, check := range checks {
		if check.edit == nil {
			continue
		}
		changes, err := check.edit(want)
		if err != nil {
			return err
		}
		want.Workbook, err = want.Apply(workbook.Now(), changes...)
		if err != nil {
			return err
		}
	}
	c := compare(want, got)
	for _, check := range checks {
		if check.find == nil {
			continue
		}
		if err := check.find(c); err != nil {
			return err
		}
	}
	return c.restIsUnchanged()
}

// source is the workbook that expected values come from, and the sheet that addresses are on.
type source struct {
	*workbook.Workbook
	id sheet.ID
}

// area reads an address that is a literal of a check, and so panics at a bad one.
func (s source) area(address string) sheet.Range {
	rect, ok := sheet.ParseRect(address)
	if !ok {
		panic("grade: " + address + " is not a range")
	}
	return sheet.Range{Sheet: s.id, Rect: rect}
}

// values returns what a formula for the first cell of a range gives in each of its cells.
func (s source) values(r sheet.Range, formula string) ([]sheet.Value, error) {
	results, err := s.Results(r, formula)
	if err != nil {
		return nil, err
	}
	var values []sheet.Value
	for at, value := range results {
		if value.Kind() == sheet.KindError {
			return nil, fmt.Errorf("the expected value %s is %s in %s: is this the published workbook?", formula, value, at)
		}
		values = append(values, value)
	}
	return values, nil
}

func (s source) value(formula string) (sheet.Value, error) {
	values, err := s.values(s.area("A1"), formula)
	if err != nil {
		return sheet.Value{}, err
	}
	return values[0], nil
}

// equal allows for the order in which a sum was taken.
func equal(a, b sheet.Value) bool {
	if a.Kind() == sheet.KindNumber && b.Kind() == sheet.KindNumber {
		return math.Abs(a.Number()-b.Number()) <= 1e-9*max(1, math.Abs(b.Number()))
	}
	return a == b
}
