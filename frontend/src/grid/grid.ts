import { createStore } from "zustand";
import { messageOf, type Call } from "../api/client";
import type { Addr, LayoutReply, Range, Rect, RoomState, WriteRequest } from "../api/types";
import { notify, report } from "../ui/notices";
import { retype, type Edit } from "./editor";
import { between, contains, corner, farCorner, rectName } from "./geometry/address";
import { planeOf, type Plane } from "./geometry/plane";
import { firstCell, select, type Selection } from "./selection";
import { Tiles, type ShownCell } from "./tiles";
import { Writer } from "./writer";

/** Typed text that did not reach its cell. It is kept until the person decides. */
export interface Unsettled {
  id: number;
  request: WriteRequest;
  conflict?: { actor?: string; current: string; revision: number };
  problem?: string;
}

export interface GridState {
  room: RoomState;
  sheet: number;
  tiles: Tiles;
  /** Undefined until the sheet's layout has arrived. */
  plane?: Plane;
  selection: Selection;
  activeCell?: ShownCell;
  edit?: Edit;
  unsettled: Unsettled[];
  /** The cells that the audit suspects. */
  marks: readonly Range[];
}

/** What the grid asks of the screen that shows it. */
export interface Screen {
  reveal(at: Addr, how?: "nearest" | "centre"): void;
  /** Scrolls by a page, and returns how far that is. */
  page(direction: number): number;
  repaint(rect: Rect): void;
  focus(): void;
}

/** The grid without its pixels: which sheet is shown, what is selected and what is being typed. */
export class Grid {
  readonly store;
  readonly writer;
  screen?: Screen;
  private layout?: LayoutReply;
  private layoutsAsked = 0;
  private scale = 1;
  private unsettledCount = 0;
  private readonly selections = new Map<number, Selection>();

  constructor(
    readonly call: Call,
    room: RoomState,
  ) {
    const sheet = room.sheets[0]?.id ?? 0;
    this.writer = new Writer(call);
    this.store = createStore<GridState>(() => ({
      room,
      sheet,
      tiles: this.tilesOf(sheet),
      selection: firstCell,
      unsettled: [],
      marks: [],
    }));
  }

  get state(): GridState {
    return this.store.getState();
  }

  /** Takes in the room as the server last described it. */
  follow(room: RoomState, afterOutage = false): void {
    const { room: before, sheet, tiles, plane } = this.state;
    this.store.setState({ room });
    const first = room.sheets[0];
    if (first && !room.sheets.some(({ id }) => id === sheet)) {
      void this.showSheet(first.id);
    } else if (room.view !== before.view || afterOutage || !plane) {
      tiles.refresh();
      void this.loadLayout();
    }
  }

  rescale(scale: number): void {
    if (scale === this.scale) return;
    this.scale = scale;
    if (this.layout) this.store.setState({ plane: planeOf(this.layout, scale) });
  }

  async showSheet(sheet: number): Promise<void> {
    if (sheet === this.state.sheet) return;
    this.commit();
    this.selections.set(this.state.sheet, this.state.selection);
    this.layout = undefined;
    const selection = this.selections.get(sheet) ?? firstCell;
    this.store.setState({ sheet, selection, tiles: this.tilesOf(sheet), plane: undefined, activeCell: undefined });
    await this.loadLayout();
  }

  select(selection: Selection): void {
    this.store.setState({ selection, activeCell: this.state.tiles.cellAt(selection.active) });
  }

  /** Selects a range on any sheet and brings it into sight. */
  async goTo(range: Range): Promise<void> {
    if (!this.state.room.sheets.some(({ id }) => id === range.sheet)) {
      notify("Those cells are on a sheet that is hidden, or is not in the workbook yet.");
      return;
    }
    this.commit();
    await this.showSheet(range.sheet);
    if (!this.state.plane) await this.loadLayout();
    const { plane, sheet } = this.state;
    if (!plane || sheet !== range.sheet) return;
    this.select(select(plane, corner(range), farCorner(range)));
    this.screen?.reveal(corner(range), "centre");
  }

  /** Starts typing in the active cell: afresh with `text`, or else from what the cell holds. */
  beginEdit(text?: string): void {
    const { sheet, selection, tiles, activeCell } = this.state;
    if (text === undefined && tiles.revisionAt(selection.active) === undefined) return;
    const input = activeCell?.input ?? "";
    const start = text === undefined ? ({ text: input, original: input, mode: "edit" } as const) : { text };
    this.setEdit({ cell: { sheet, ...selection.active }, base: this.revisionSeen(), mode: "enter", ...start });
    this.screen?.reveal(selection.active);
  }

  type(text: string): void {
    const { edit } = this.state;
    if (edit) this.setEdit(retype(edit, text));
    else this.beginEdit(text);
  }

  setEdit(edit: Edit | undefined): void {
    this.store.setState({ edit });
  }

  /** Writes what is being typed, to its cell or to all of `rect`. */
  commit(rect?: Rect): void {
    const { edit } = this.state;
    if (!edit) return;
    this.setEdit(undefined);
    if (edit.text === edit.original && !rect) return;
    const range = { sheet: edit.cell.sheet, ...(rect ?? between(edit.cell)) };
    void this.write({ range, input: edit.text, base: edit.base });
  }

  clear(): void {
    const { sheet, selection } = this.state;
    void this.write({ range: { sheet, ...selection.rect }, input: "", base: this.revisionSeen() });
  }

  /** Ends the wait of unsettled text: writes it after all, reopens it for editing, or lets it go. */
  async settle({ id, request, conflict }: Unsettled, choice: "write" | "edit" | "drop"): Promise<void> {
    this.store.setState({ unsettled: this.state.unsettled.filter((other) => other.id !== id) });
    this.screen?.focus();
    if (choice === "write") await this.write({ ...request, base: conflict?.revision ?? request.base });
    if (choice === "edit") await this.reopen(request);
  }

  /** Takes back the person's last change or a whole run, or does the former again. */
  async undo(what: { redo?: boolean; run?: string }): Promise<void> {
    const { changed, skipped, revision } = await this.writer.inTurn(() => this.call("undo", what));
    this.writer.claim(revision);

    if (skipped.length > 0) notify(`Left ${skipped.join(", ")} alone: someone else has edited there since.`);
    else if (what.run) notify("The run was undone.");
    if (changed[0] && !what.run && !this.state.edit) await this.goTo(changed[0]);
  }

  private revisionSeen(): number {
    const { tiles, selection, room } = this.state;
    return tiles.revisionAt(selection.active) ?? room.revision;
  }

  private async write(request: WriteRequest): Promise<void> {
    const { tiles, sheet } = this.state;
    const done = sheet === request.range.sheet ? tiles.showTyped(corner(request.range), request.input) : undefined;
    const keep = (why: Pick<Unsettled, "conflict" | "problem">) => {
      this.store.setState({ unsettled: [...this.state.unsettled, { id: ++this.unsettledCount, request, ...why }] });
    };
    try {
      const { outcome, actor, current = "", revision } = await this.writer.write(request);
      if (outcome === "conflict") keep({ conflict: { actor, current, revision } });
      if (outcome === "drafted") {
        const who = actor ?? "Someone else";
        notify(`${who} is working on ${rectName(request.range)}. Your change waits as a draft until they finish.`);
      }
    } catch (error) {
      const busy = this.state.edit !== undefined || this.state.sheet !== request.range.sheet;
      if (busy || request.input === "") keep({ problem: messageOf(error) });
      else await this.reopen(request, messageOf(error));
    }
    done?.();
  }

  private async reopen({ range, input, base }: WriteRequest, problem?: string): Promise<void> {
    await this.goTo(range);
    this.setEdit({ cell: { sheet: range.sheet, ...corner(range) }, text: input, base, mode: "edit", problem });
    this.screen?.focus();
  }

  private tilesOf(sheet: number): Tiles {
    const changed = (rect: Rect) => {
      if (tiles !== this.state.tiles) return;
      if (contains(rect, this.state.selection.active)) this.select(this.state.selection);
      this.screen?.repaint(rect);
    };
    const tiles: Tiles = new Tiles((rect) => this.call("tile", { sheet, ...rect }), changed, report);
    return tiles;
  }

  private async loadLayout(): Promise<void> {
    const [sheet, asked] = [this.state.sheet, ++this.layoutsAsked];
    try {
      const layout = await this.call("layout", { sheet });
      if (sheet !== this.state.sheet || (this.layout && asked !== this.layoutsAsked)) return;
      const plane = planeOf(layout, this.scale);
      const opening = !this.layout && this.state.selection === firstCell;
      this.layout = layout;
      this.store.setState({ plane });
      if (opening) this.select(select(plane, { row: plane.rows.indexAt(0), col: plane.cols.indexAt(0) }));
    } catch (error) {
      report(error);
    }
  }
}
