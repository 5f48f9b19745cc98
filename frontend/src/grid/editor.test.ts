import { expect, test } from "vitest";
import { canPoint, point, retype, type Edit } from "./editor";
import { planeOf } from "./geometry/plane";
import { select } from "./selection";

const edit = (text: string): Edit => ({ cell: { sheet: 1, row: 0, col: 0 }, text, base: 3, mode: "enter" });
const plane = planeOf({ last: { row: 0, col: 0 } }, 1);

test.each([
  ["=", true],
  ["=SUM(", true],
  ["=A1 + ", true],
  ["=A1", false],
  ['="a,', false],
  ["Total (", false],
])("pointing after %s: %s", (text, can) => {
  expect(canPoint(edit(text), text.length)).toBe(can);
});

test("pointing again replaces the reference, until something is typed", () => {
  const first = point(edit("=SUM()"), 5, select(plane, { row: 1, col: 1 }), true);
  const second = point(first, 7, select(plane, { row: 1, col: 1 }, { row: 9, col: 1 }), false);
  expect([first.text, second.text]).toEqual(["=SUM(B2)", "=SUM(B2:B10)"]);
  expect(canPoint(retype(second, "=SUM(B2:B10)1"), 13)).toBe(false);
});

test("typing keeps the revision that the edit rests on, and clears its problem", () => {
  expect(retype({ ...edit("=("), problem: "unclosed" }, "=(1)")).toEqual(edit("=(1)"));
});
