import { expect, test } from "vitest";
import { Axis } from "./axis";
import { indexesIn, Track } from "./track";

const axis = new Axis(1000, 20);
const track = (frozen: number, scroll: number) => new Track(axis, frozen, 30, 230, scroll);

test("frozen indexes stay while the rest scroll", () => {
  const scrolled = track(2, 1000);
  expect(scrolled.zones.flatMap(indexesIn)).toEqual([0, 1, 52, 53, 54, 55, 56, 57, 58, 59]);
  expect([30, 69, 70].map((pixel) => scrolled.indexAt(pixel))).toEqual([0, 1, 52]);
});

test("revealing scrolls as little as it can", () => {
  const scrolled = track(2, 1000);
  expect([1, 51, 55, 60].map((index) => scrolled.reveal(index))).toEqual([1000, 980, 1000, 1020]);
});

test("a jump lands in the middle", () => {
  expect(track(0, track(0, 0).centre(500)).indexAt(130)).toBe(500);
  expect(track(0, 0).centre(5)).toBe(0);
});

test("scrolling stops at both ends", () => {
  expect(track(0, -50).scroll).toBe(0);
  expect(indexesIn(track(0, 1e9).moving).at(-1)).toBe(999);
});

test("panes frozen larger than the window are thawed", () => {
  expect(indexesIn(track(40, 2000).moving)[0]).toBe(100);
});
