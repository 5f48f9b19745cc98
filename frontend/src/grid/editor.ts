import type { Cell, FunctionHelp, WriteRequest } from "../api/types";
import { endsInQuotes, isFormula, suggest } from "./formula";
import { between } from "./geometry/address";
import type { Selection } from "./selection";

/** A cell being typed in. If rows move meanwhile, it follows its cell. */
export interface Edit {
  cell: Cell;
  text: string;
  caret: number;
  /** The revision that the person was looking at when they began. */
  base: number;
  /** The revision whose addresses its cell and its references have, once that is not the base. */
  placed?: number;
  /** As in Excel: arrows leave the cell while entering, and move the caret while editing. */
  mode: "enter" | "edit";
  /** The input that editing began from. Leaving it unchanged writes nothing. */
  original?: string;
  /** The reference being pointed at, and the part of the text that names it. */
  pointing?: { selection: Selection; from: number; to: number };
  /** Which suggestion is marked. They show only straight after typing. */
  suggestion?: number;
  /** Why the text was not accepted. */
  problem?: string;
}

export function requestOf({ cell: { sheet, ...at }, text, base, placed }: Edit): WriteRequest {
  return { range: { sheet, ...between(at) }, at, input: text, base, placed };
}

export function retype(edit: Edit, text: string, caret = text.length): Edit {
  return { ...edit, text, caret, pointing: undefined, suggestion: undefined, problem: undefined };
}

/** Whether a click or an arrow picks a reference, rather than leaving the cell. */
export function canPoint({ pointing, text, caret }: Edit): boolean {
  const before = text.slice(0, caret);
  // A lone dash is more often a blank than the start of a formula.
  return (
    pointing !== undefined ||
    (isFormula(before) && text !== "-" && !endsInQuotes(before) && /[-=+*/^&(,:<>]\s*$/.test(before))
  );
}

/** Writes a reference at the caret, or over the one that is being pointed at. */
export function point(edit: Edit, selection: Selection, name: string): Edit {
  const { from, to } = edit.pointing ?? { from: edit.caret, to: edit.caret };
  return {
    ...retype(edit, edit.text.slice(0, from) + name + edit.text.slice(to), from + name.length),
    pointing: { selection, from, to: from + name.length },
  };
}

export function suggestions(edit: Edit | undefined, known: readonly FunctionHelp[]): FunctionHelp[] {
  return edit?.suggestion === undefined ? [] : suggest(edit.text, edit.caret, known).found;
}

/** Finishes the word at the caret. A function, unlike a defined name, opens its bracket. */
export function complete(edit: Edit, chosen: FunctionHelp): Edit {
  const head = edit.text.slice(0, suggest(edit.text, edit.caret, []).from) + chosen.name + (chosen.syntax ? "(" : "");
  return retype(edit, head + edit.text.slice(edit.caret), head.length);
}
