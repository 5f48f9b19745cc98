package functions

import "cellroom/engine/sheet"

func init() {
	register("Logic", []entry{
		{"AND({test:range})", "Whether every test is true.", counting(func(trues, tests int) bool { return trues == tests })},
		{"FALSE()", "The value FALSE.", constant(boolean(false))},
		{"IF(test:bool, if_true:lazy, [if_false:lazy])", "One value if a test is true, and another if it is not.", ifThen},
		{"IFERROR(value:any, if_error:lazy)", "A value, or another in place of any error.", replacing(isError)},
		{"IFNA(value:any, if_na:lazy)", "A value, or another in place of #N/A.", replacing(isNA)},
		{"IFS({test:any, value:lazy})", "The value that follows the first true test.", ifs},
		{"NOT(test:bool)", "Whether a test is false.", func(c Call) Value { return boolean(!c.bool(0)) }},
		{"OR({test:range})", "Whether any test is true.", counting(func(trues, _ int) bool { return trues > 0 })},
		{"SWITCH(value:value, {case:any, result:lazy}, [default:any])", "The result that follows the first case equal to a value.", switchCase},
		{"TRUE()", "The value TRUE.", constant(boolean(true))},
		{"XOR({test:range})", "Whether an odd number of the tests are true.", counting(func(trues, _ int) bool { return trues%2 == 1 })},
	})
}

// counting makes a function of how many tests are true. Text that is neither TRUE nor FALSE is no test.
func counting(result func(trues, tests int) bool) func(Call) Value {
	return func(c Call) Value {
		trues, tests := 0, 0
		for v, direct := range items(c.args...) {
			c.fail(v.Code())
			if test := toBool(v); test.Code() == 0 && (direct || v.Kind() != sheet.KindText) {
				trues, tests = trues+int(test.Number()), tests+1
			}
		}
		if tests == 0 {
			return errValue
		}
		return boolean(result(trues, tests))
	}
}

func ifThen(c Call) Value {
	switch {
	case c.bool(0):
		return c.pick(1)
	case len(c.args) > 2:
		return c.pick(2)
	}
	return boolean(false)
}

func replacing(unwanted func(sheet.Value) bool) func(Call) Value {
	return func(c Call) Value {
		if unwanted(c.scalar(0)) {
			return c.pick(1)
		}
		return Scalar(c.scalar(0))
	}
}

func ifs(c Call) Value {
	for i := 0; i < len(c.args); i += 2 {
		if test := toBool(c.scalar(i)); test.Code() != 0 {
			return Scalar(test)
		} else if test.Bool() {
			return c.pick(i + 1)
		}
	}
	return errNA
}

func switchCase(c Call) Value {
	for i := 1; i < len(c.args); i += 2 {
		if i == len(c.args)-1 || isError(c.scalar(i)) {
			return c.arg(i)
		}
		if equal(c.scalar(0), c.scalar(i)) {
			return c.pick(i + 1)
		}
	}
	return errNA
}
