import type { WriteRequest } from "../api/types";
import { requestOf, type Edit } from "./editor";
import { corner } from "./geometry/address";
import type { Grid } from "./grid";
import { select } from "./selection";

/**
 * Moves text that is not written yet along with its cell, when others insert, sort or move rows.
 * This is for the eye, and for the references typed next: the server follows a write by itself.
 */
export class Follower {
  private waiting = false;

  constructor(private readonly grid: Grid) {}

  catchUp(): void {
    const { edit, unsettled } = this.grid.state;
    if (this.waiting || (!edit && unsettled.length === 0)) return;
    this.waiting = true;
    void this.grid.writer.caughtUp().then(() => {
      this.waiting = false;
      return Promise.all([this.followEdit(), this.followUnsettled()]);
    });
  }

  /** What cannot be followed stays as it is. Writing it then says why. */
  private ask(request: WriteRequest): Promise<WriteRequest | undefined> {
    return this.grid.call("follow", this.grid.writer.placed(request)).catch(() => undefined);
  }

  private async followEdit(): Promise<void> {
    const asked = this.grid.state.edit;
    const followed = asked && (await this.ask(requestOf(asked)));
    const { edit } = this.grid.state;
    if (!followed || !edit) return;
    const mayRefer = /^[=+-]/.test(edit.text);
    if (edit.cell !== asked.cell || (mayRefer && edit.text !== asked.text)) await this.followEdit();
    else this.move(edit, followed, mayRefer ? followed.input : edit.text);
  }

  private move(edit: Edit, { range, at = corner(range), placed }: WriteRequest, text: string): void {
    const { grid } = this;
    const cell = { sheet: range.sheet, ...at };
    const moved = cell.sheet !== edit.cell.sheet || cell.row !== edit.cell.row || cell.col !== edit.cell.col;
    const rewritten = text !== edit.text && {
      text,
      caret: Math.max(1, edit.caret + text.length - edit.text.length),
      original: edit.original === edit.text ? text : edit.original,
      pointing: undefined,
    };
    grid.setEdit({ ...edit, cell, placed, ...rewritten });
    const { plane, sheet } = grid.state;
    if (!moved || !plane || sheet !== cell.sheet) return;
    grid.select(select(plane, at));
    grid.screen?.reveal(at);
  }

  private async followUnsettled(): Promise<void> {
    const { store, state } = this.grid;
    for (const { request } of state.unsettled.filter(({ lost }) => !lost)) {
      const followed = (await this.ask(request)) ?? request;
      store.setState(({ unsettled }) => ({
        unsettled: unsettled.map((entry) => (entry.request === request ? { ...entry, request: followed } : entry)),
      }));
    }
  }
}
