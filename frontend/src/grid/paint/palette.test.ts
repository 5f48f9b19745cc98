import { expect, test } from "vitest";
import { lightness, Palette, parse } from "./palette";

const on = (paper: string) => new Palette({ paper } as Palette["page"]);
const [light, dark] = [on("#fff"), on("#16191c")];

test("on white paper a workbook keeps its colours", () => {
  expect([light.fill("#FFF2CC"), light.ink("#0000FF", "#FFF2CC")]).toEqual(["#FFF2CC", "#0000FF"]);
});

test.each([
  ["#000000", "#FFFFFF"],
  ["#0000FF", "#FFF2CC"],
  ["#000000", "#FFFF00"],
  ["#FF0000", "#D9D9D9"],
  ["#FFFFFF", "#1F3864"],
])("in the dark, %s on %s can still be read", (ink, fill) => {
  expect(lightness(parse(dark.ink(ink, fill))) - lightness(parse(dark.fill(fill)))).toBeGreaterThan(0.35);
});

test("white on white stays hidden in the dark", () => {
  expect(dark.ink("#FFFFFF")).toBe("#16191c");
});
