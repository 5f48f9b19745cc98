import { expect, test } from "vitest";
import type { Call } from "../api/client";
import type { WriteRequest } from "../api/types";
import { Writer } from "./writer";

/** The base that each of some writes is sent with, when they commit as the given revisions. */
async function basesSent(revisions: number[]): Promise<number[]> {
  const sent: number[] = [];
  const call = (_: string, { base }: WriteRequest) =>
    Promise.resolve({ outcome: "applied", revision: revisions[sent.push(base) - 1] });
  const writer = new Writer(call as Call);
  const range = { sheet: 1, top: 0, left: 0, bottom: 0, right: 0 };
  await Promise.all(revisions.map(() => writer.write({ range, input: "1", base: 4 })));
  return sent;
}

test("a write rests on the person's own earlier writes", async () => {
  expect(await basesSent([5, 6, 7])).toEqual([4, 5, 6]);
});

test("but never on a revision of someone else's that they have not seen", async () => {
  expect(await basesSent([5, 7, 8])).toEqual([4, 5, 5]);
});
