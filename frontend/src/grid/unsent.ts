import { create } from "zustand";
import { createJSONStorage, persist } from "zustand/middleware";
import type { WriteRequest } from "../api/types";
import { requestOf } from "./editor";
import type { Grid } from "./grid";
import type { Unsettled } from "./state";

interface Unsent {
  /** The key of the room that it was typed in. */
  room?: string;
  typing?: WriteRequest;
  unsettled: Unsettled[];
}

const useUnsent = create(
  persist<Unsent>(() => ({ unsettled: [] }), { name: "unsent", storage: createJSONStorage(() => sessionStorage) }),
);

/**
 * Keeps text that has not reached its cell for as long as the tab, and brings back what an earlier grid left.
 * So it outlives a restart of the server, the workbook's closing, and a reload.
 */
export function keepUnsent(grid: Grid): void {
  const left = useUnsent.getState();
  // It never unsubscribes: a write that fails because its room has closed comes back after the grid has gone.
  grid.store.subscribe(({ room, edit, unsettled }, before) => {
    if (edit === before.edit && unsettled === before.unsettled) return;
    const typing = edit && edit.text !== edit.original ? grid.writer.placed(requestOf(edit)) : undefined;
    useUnsent.setState({ room: room.key, typing, unsettled });
  });
  const { key, sheets } = grid.state.room;
  const isHere = ({ range }: WriteRequest) => left.room === key && sheets.some(({ id }) => id === range.sheet);
  const lost = { problem: "The workbook was opened anew while you were typing.", lost: true };
  for (const entry of left.unsettled) grid.entries.keep(entry.request, isHere(entry.request) ? entry : lost);
  if (!left.typing) return;
  if (isHere(left.typing)) void grid.entries.reopen(left.typing);
  else grid.entries.keep(left.typing, lost);
}
