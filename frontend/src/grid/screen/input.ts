import { runCommand } from "../commands";
import { clamp } from "../geometry/address";
import { areaAt, type Plane } from "../geometry/plane";
import type { Viewport } from "../geometry/track";
import type { Grid, GridState } from "../grid";
import { commandFor } from "../keys";
import { boxOf } from "../paint/pane";
import { fontOf } from "../paint/text";
import { append, place } from "./dom";

/** The cell editor. It has the focus even while unseen, so that an input method gets the very first key. */
export class CellInput {
  readonly box: HTMLTextAreaElement;

  constructor(parent: HTMLElement, grid: Grid, signal: AbortSignal) {
    const plain = { spellcheck: "false", autocomplete: "off", autocapitalize: "off", autocorrect: "off" };
    const box = (this.box = append(parent, "textarea", { class: "cell-input", "aria-label": "Cell editor", ...plain }));
    box.addEventListener("input", () => grid.type(box.value));
    const onKeyDown = (event: KeyboardEvent) => {
      // The focus falls to the body when the button that had it goes away. Keys then belong to the grid.
      if (event.target === document.body) box.focus({ preventScroll: true });
      else if (event.target !== box) return;
      const command = commandFor(event, grid.state.edit?.mode);
      if (!command) return;
      event.preventDefault();
      runCommand(grid, command, box);
    };
    document.addEventListener("keydown", onKeyDown, { signal });
    box.addEventListener("pointerdown", () => {
      const { edit } = grid.state;
      if (edit) grid.setEdit({ ...edit, mode: "edit", pointing: undefined });
    });
  }

  /** Call at every change, without waiting for a frame: the next key may come first. */
  follow({ edit }: GridState): void {
    const text = edit?.text ?? "";
    this.box.classList.toggle("editing", edit !== undefined);
    if (this.box.value === text) return;
    this.box.value = text;
    if (document.activeElement !== this.box) return;
    const caret = edit?.pointing?.to ?? text.length;
    this.box.setSelectionRange(caret, caret);
  }

  /** Lays the editor over the active cell, grown to fit its text. An input method's list opens there too. */
  show({ edit, selection, activeCell }: GridState, plane: Plane, view: Viewport): void {
    const { box } = this;
    const { scale } = plane;
    const area = areaAt(plane, selection.active);
    const cell = boxOf({ x: view.x.zoneOf(area.left), y: view.y.zoneOf(area.top) }, area);
    cell.width = Math.min(cell.width, view.x.length - view.x.header);
    cell.height = Math.min(cell.height, view.y.length - view.y.header);
    cell.x = clamp(cell.x, view.x.header, view.x.length - cell.width);
    cell.y = clamp(cell.y, view.y.header, view.y.length - cell.height);
    place(box, cell, scale);
    if (!edit) return;

    box.style.font = fontOf(activeCell?.style.font, 1);
    box.style.whiteSpace = "pre";
    const slack = box.scrollWidth > box.clientWidth ? 16 : 0;
    cell.width = clamp((box.scrollWidth + slack) * scale, cell.width, view.x.length - cell.x);
    box.style.whiteSpace = "pre-wrap";
    place(box, cell, scale);
    cell.height = clamp(box.scrollHeight * scale, cell.height, view.y.length - cell.y);
    place(box, cell, scale);
  }
}
