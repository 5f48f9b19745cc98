import { create } from "zustand";
import { createJSONStorage, persist } from "zustand/middleware";
import type { NoteView } from "../api/types";
import type { Grid } from "../grid/grid";

/** A note that is being written. */
export interface Draft {
  note: NoteView;
  /** As it was when the person began on it. A new note has no name yet. */
  original: NoteView;
  base: number;
  /** The key of the room that `base` is a revision of. */
  room: string;
}

/** The drafts are kept for as long as the tab, so they outlive a restart of the server and a reload. */
export const useDrafts = create(
  persist<{ drafts: Draft[] }>(() => ({ drafts: [] }), {
    name: "note-drafts",
    storage: createJSONStorage(() => sessionStorage),
  }),
);

function change(edit: (drafts: Draft[]) => Draft[]): void {
  useDrafts.setState(({ drafts }) => ({ drafts: edit(drafts) }));
}

function isSame({ original: a }: Draft, { original: b }: Draft): boolean {
  return a.name === b.name && a.postIt === b.postIt;
}

export function beginDraft(grid: Grid, note: NoteView, base: number): void {
  change((drafts) => [...drafts, { note, original: note, base, room: grid.state.room.key }]);
}

export function setDraft(draft: Draft): void {
  change((drafts) => drafts.map((other) => (isSame(other, draft) ? draft : other)));
}

export function endDraft(draft: Draft): void {
  change((drafts) => drafts.filter((other) => !isSame(other, draft)));
}

/** An editor in which nothing was written does not come along to the next room. */
export function dropUntouchedDrafts(): void {
  change((drafts) => drafts.filter(({ note, original }) => note.text !== original.text));
}
