import { expect, test } from "vitest";
import { commandFor } from "./keys";

test("an input method keeps its keys", () => {
  expect(commandFor({ key: "Enter", isComposing: true }, "enter")).toBeUndefined();
  expect(commandFor({ key: "Enter", keyCode: 229 }, "enter")).toBeUndefined();
});

test("arrows leave a cell being entered, but move the caret in one being edited", () => {
  expect(commandFor({ key: "ArrowLeft" }, "enter")?.do).toBe("move");
  expect(commandFor({ key: "ArrowLeft" }, "edit")).toBeUndefined();
});

test("Delete and Ctrl+Z act on cells only when none is being typed in", () => {
  for (const key of [{ key: "Delete" }, { key: "z", ctrlKey: true }, { key: "z", metaKey: true }]) {
    expect(commandFor(key)).toBeDefined();
    expect(commandFor(key, "enter")).toBeUndefined();
  }
});

test("characters are left to the text box, AltGr's too", () => {
  expect(commandFor({ key: "a" })).toBeUndefined();
  expect(commandFor({ key: " " })).toBeUndefined();
  expect(commandFor({ key: "z", ctrlKey: true, altKey: true })).toBeUndefined();
});

test("Ctrl jumps and Shift stretches", () => {
  const command = commandFor({ key: "ArrowDown", ctrlKey: true, shiftKey: true });
  expect(command).toEqual({ do: "jump", step: { row: 1, col: 0 }, stretch: true });
});
