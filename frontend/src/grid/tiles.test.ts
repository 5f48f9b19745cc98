import { expect, test, vi } from "vitest";
import type { Rect, Tile } from "../api/types";
import { tileRows, Tiles } from "./tiles";

const a1 = { row: 0, col: 0 };

/** Tiles whose fetches wait until the test answers them, oldest first. */
function held() {
  const asked: { rect: Rect; resolve: (tile: Tile) => void }[] = [];
  const tiles = new Tiles((rect) => new Promise((resolve) => asked.push({ rect, resolve })), vi.fn(), vi.fn());
  const answer = async (text: string, revision = 1) => {
    const { rect, resolve } = asked.shift() ?? expect.unreachable("nothing was asked for");
    resolve({ revision, styles: [{}], cells: [{ row: rect.top, col: rect.left, style: 0, text }] });
    await Promise.resolve();
  };
  return { tiles, asked, answer };
}

test("hidden rows between visible ones cost no tiles", () => {
  const { tiles, asked } = held();
  tiles.want([{ rows: [0, 1, 1_000_000], cols: [0] }]);
  expect(asked.map(({ rect }) => rect.top)).toEqual([0, 1_000_000]);
});

test("old cells stay until new ones arrive, and a burst of changes is one more fetch", async () => {
  const { tiles, asked, answer } = held();
  tiles.want([{ rows: [0], cols: [0] }]);
  await answer("old");
  for (let change = 0; change < 5; change++) tiles.refresh();
  expect([tiles.cellAt(a1)?.text, asked.length]).toEqual(["old", 1]);
  await answer("newer", 2);
  await answer("newest", 6);
  expect([tiles.cellAt(a1)?.text, tiles.revisionAt(a1), asked.length]).toEqual(["newest", 6, 0]);
});

test("typed text outlasts a tile that was asked for before its write ended", async () => {
  const { tiles, answer } = held();
  tiles.want([{ rows: [0], cols: [0] }]);
  tiles.showTyped(a1, "=1+1")();
  await answer("old");
  expect(tiles.cellAt(a1)?.text).toBe("=1+1");
  await answer("2");
  expect(tiles.cellAt(a1)?.text).toBe("2");
});

test("tiles left far behind are forgotten", async () => {
  const { tiles, answer } = held();
  for (let tile = 0; tile < 100; tile++) {
    tiles.want([{ rows: [tile * tileRows], cols: [0] }]);
    await answer("x");
  }
  expect(tiles.cellAt(a1)).toBeUndefined();
  expect(tiles.cellAt({ row: 90 * tileRows, col: 0 })?.text).toBe("x");
});
