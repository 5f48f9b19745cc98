import type { Addr } from "../../api/types";
import { takeCursor } from "../commands";
import { clamp } from "../geometry/address";
import type { Track, Viewport } from "../geometry/track";
import type { Grid } from "../grid";
import { select, widen } from "../selection";
import { drag } from "./dom";

interface Scroller {
  viewport(): Viewport | undefined;
  scrollBy(right: number, down: number): void;
  focus(): void;
}

const autoScrollInterval = 30;

/** Gives the mouse its meanings on the canvas: select, stretch, point, edit and scroll. */
export function followPointer(canvas: HTMLElement, grid: Grid, screen: Scroller): void {
  const pixelOf = (event: MouseEvent) => {
    const { left, top } = canvas.getBoundingClientRect();
    return { x: (event.clientX - left) * devicePixelRatio, y: (event.clientY - top) * devicePixelRatio };
  };
  const cellAt = ({ x, y }: Viewport, pixel: { x: number; y: number }): Addr => ({
    row: y.indexAt(clamp(pixel.y, y.header, y.length - 1)),
    col: x.indexAt(clamp(pixel.x, x.header, x.length - 1)),
  });

  canvas.addEventListener("pointerdown", (down) => {
    const [view, { plane }] = [screen.viewport(), grid.state];
    if (!view || !plane || down.button !== 0) return;
    const typingIn = document.activeElement;
    const cursor = takeCursor(grid, plane, typingIn instanceof HTMLTextAreaElement ? typingIn.selectionStart : 0);
    if (!grid.state.edit) screen.focus();

    let pixel = pixelOf(down);
    const whole = { rows: pixel.x < view.x.header, cols: pixel.y < view.y.header };
    const anchor = down.shiftKey ? cursor.selection.anchor : cellAt(view, pixel);
    const stretch = () =>
      cursor.set(widen(plane, select(plane, anchor, cellAt(screen.viewport() ?? view, pixel)), whole));
    stretch();

    const beyond = (track: Track, at: number) => (at - clamp(at, track.header, track.length)) / 2;
    const timer = setInterval(() => {
      const [right, below] = [whole.rows ? 0 : beyond(view.x, pixel.x), whole.cols ? 0 : beyond(view.y, pixel.y)];
      if (right === 0 && below === 0) return;
      screen.scrollBy(right, below);
      stretch();
    }, autoScrollInterval);
    const onMove = (move: PointerEvent) => {
      pixel = pixelOf(move);
      stretch();
    };
    drag(canvas, down, onMove, () => clearInterval(timer));
  });

  canvas.addEventListener("dblclick", () => {
    if (!grid.state.edit) grid.beginEdit();
  });

  canvas.addEventListener(
    "wheel",
    (event) => {
      if (event.ctrlKey) return;
      event.preventDefault();
      const unit = devicePixelRatio * (event.deltaMode === WheelEvent.DOM_DELTA_LINE ? 20 : 1);
      const [right, down] = event.shiftKey && event.deltaX === 0 ? [event.deltaY, 0] : [event.deltaX, event.deltaY];
      // One direction at a time: a trackpad's drift would make the columns wander.
      if (Math.abs(right) > Math.abs(down)) screen.scrollBy(right * unit, 0);
      else screen.scrollBy(0, down * unit);
    },
    { passive: false },
  );
}
