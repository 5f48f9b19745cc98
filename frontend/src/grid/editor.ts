import type { Cell } from "../api/types";
import { addrName, rectName } from "./geometry/address";
import type { Selection } from "./selection";

/** A cell being typed in. Nothing that arrives from the server changes it. */
export interface Edit {
  cell: Cell;
  text: string;
  /** The revision that the person was looking at when they began. */
  base: number;
  /** As in Excel: arrows leave the cell while entering, and move the caret while editing. */
  mode: "enter" | "edit";
  /** The input that editing began from. Leaving it unchanged writes nothing. */
  original?: string;
  /** The reference being pointed at, and the part of the text that names it. */
  pointing?: { selection: Selection; from: number; to: number };
  /** Why the text was not accepted. */
  problem?: string;
}

export function retype(edit: Edit, text: string): Edit {
  return { ...edit, text, pointing: undefined, problem: undefined };
}

/** Whether a click or an arrow at this caret picks a reference, rather than leaving the cell. */
export function canPoint(edit: Edit, caret: number): boolean {
  if (edit.pointing) return true;
  const before = edit.text.slice(0, caret);
  const inQuotes = before.split('"').length % 2 === 0;
  return before.startsWith("=") && !inQuotes && /[-=+*/^&(,:<>]\s*$/.test(before);
}

/** Writes a reference at the caret, or over the one that is being pointed at. */
export function point(edit: Edit, caret: number, selection: Selection, oneCell: boolean): Edit {
  const { from, to } = edit.pointing ?? { from: caret, to: caret };
  const name = oneCell ? addrName(selection.active) : rectName(selection.rect);
  return {
    ...retype(edit, edit.text.slice(0, from) + name + edit.text.slice(to)),
    pointing: { selection, from, to: from + name.length },
  };
}
