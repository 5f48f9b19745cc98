import { expect, test } from "vitest";
import { wrap } from "./measure";

test.each([
  ["Net cash flow", ["Net cash", "flow"]],
  ["one\n\ntwo", ["one", "", "two"]],
  ["Year-on-year", ["Year-on-", "year"]],
  ["An extraordinarily", ["An", "extraord", "inarily"]],
])("%j wraps to eight characters", (text, lines) => {
  expect(wrap(text, 8, ({ length }) => length)).toEqual(lines);
});
