import { expect, test } from "vitest";
import { between, columnName, maxCols, maxRows, rectName } from "./address";

test("columns are named as in Excel", () => {
  expect([0, 25, 26, 701, 702, maxCols - 1].map(columnName)).toEqual(["A", "Z", "AA", "ZZ", "AAA", "XFD"]);
});

test("a rectangle gets its shortest name", () => {
  expect(rectName(between({ row: 1, col: 1 }))).toBe("B2");
  expect(rectName(between({ row: 8, col: 3 }, { row: 1, col: 1 }))).toBe("B2:D9");
  expect(rectName({ top: 0, left: 2, bottom: maxRows - 1, right: 2 })).toBe("C:C");
  expect(rectName({ top: 2, left: 0, bottom: 4, right: maxCols - 1 })).toBe("3:5");
});
