import type { Addr } from "../api/types";
import { report } from "../ui/notices";
import { canPoint, point } from "./editor";
import { maxCols, maxRows } from "./geometry/address";
import type { Plane } from "./geometry/plane";
import type { Grid } from "./grid";
import type { Command } from "./keys";
import { advance, isOneCell, move, select, stretch, widen, type Selection } from "./selection";

/** The text box that a key was pressed in. */
export type TextBox = Pick<HTMLTextAreaElement, "selectionStart" | "setRangeText" | "value">;

/** What arrows and the mouse act on: the selection, or the reference being pointed at in a formula. */
export interface Cursor {
  selection: Selection;
  set(selection: Selection): void;
}

/** Returns the cursor, first writing the cell being typed in unless its formula wants a reference. */
export function takeCursor(grid: Grid, plane: Plane, caret: number): Cursor {
  const { edit, selection } = grid.state;
  if (!edit || !canPoint(edit, caret)) {
    grid.commit();
    return { selection, set: (next) => grid.select(next) };
  }
  return {
    selection: edit.pointing?.selection ?? select(plane, edit.cell),
    set: (next) => {
      const current = grid.state.edit;
      if (current) grid.setEdit(point(current, caret, next, isOneCell(plane, next)));
    },
  };
}

export function runCommand(grid: Grid, command: Command, box: TextBox): void {
  const { plane, selection, edit, room, sheet } = grid.state;
  if (!plane) return;
  switch (command.do) {
    case "advance": {
      grid.commit();
      const next = advance(plane, selection, command.step);
      grid.select(next);
      grid.screen?.reveal(next.active);
      break;
    }
    case "widen":
      grid.select(widen(plane, selection, command));
      break;
    case "sheet": {
      const next = room.sheets[room.sheets.findIndex(({ id }) => id === sheet) + command.direction];
      if (next) void grid.showSheet(next.id);
      break;
    }
    case "edit":
      if (edit) grid.setEdit({ ...edit, mode: edit.mode === "edit" ? "enter" : "edit", pointing: undefined });
      else grid.beginEdit();
      break;
    case "retype":
      grid.beginEdit("");
      break;
    case "newline":
      box.setRangeText("\n", box.selectionStart, box.selectionStart, "end");
      grid.type(box.value);
      break;
    case "cancel":
      grid.setEdit(undefined);
      break;
    case "fill":
      grid.commit(isOneCell(plane, selection) ? undefined : selection.rect);
      break;
    case "clear":
      grid.clear();
      break;
    case "undo":
    case "redo":
      grid.undo({ redo: command.do === "redo" }).catch(report);
      break;
    default:
      travel(grid, plane, command, takeCursor(grid, plane, box.selectionStart));
  }
}

function travel(grid: Grid, plane: Plane, command: Extract<Command, { stretch: boolean }>, cursor: Cursor): void {
  const { selection } = cursor;
  const from = command.stretch ? selection.reach : selection.active;
  const arrive = (next: Selection) => {
    cursor.set(next);
    // Stretching whole columns sideways must not carry the view to the last row.
    const { rect, reach, active } = next;
    grid.screen?.reveal({
      row: rect.bottom - rect.top + 1 === maxRows && selection.reach.row === reach.row ? active.row : reach.row,
      col: rect.right - rect.left + 1 === maxCols && selection.reach.col === reach.col ? active.col : reach.col,
    });
  };
  const goTo = (to: Addr) => arrive(select(plane, command.stretch ? selection.anchor : to, to));
  const firstAfter = (frozen: Addr) => ({
    row: plane.rows.indexAt(plane.rows.start(frozen.row)),
    col: plane.cols.indexAt(plane.cols.start(frozen.col)),
  });

  switch (command.do) {
    case "move":
      arrive((command.stretch ? stretch : move)(plane, selection, command.step));
      break;
    case "jump": {
      const before = grid.state;
      grid.writer
        .inTurn(() => grid.call("locate", { from: { sheet: before.sheet, ...from }, step: command.step }))
        .then(({ top, left }) => {
          // The answer is dropped if the person has moved on, or begun typing, while it was on its way.
          const now = grid.state;
          if (now.selection === before.selection && now.edit === before.edit) goTo({ row: top, col: left });
        })
        .catch(report);
      break;
    }
    case "page": {
      const distance = grid.screen?.page(command.direction) ?? 0;
      goTo({ row: plane.rows.indexAt(plane.rows.start(from.row) + distance * command.direction), col: from.col });
      break;
    }
    case "home":
      goTo({ row: from.row, col: firstAfter(plane.frozen).col });
      break;
    case "start":
      goTo(firstAfter(plane.frozen));
      break;
    case "end":
      goTo(plane.last);
  }
}
