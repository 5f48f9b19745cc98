import * as Tabs from "@radix-ui/react-tabs";
import { useEffect, useEffectEvent, useRef, useState, type KeyboardEvent, type PointerEvent } from "react";
import { AgentPanel } from "../agent/AgentPanel";
import { AuditPanel } from "../audit/AuditPanel";
import { useGrid, useGridState } from "../grid/context";
import { clamp } from "../grid/geometry/address";
import { drag } from "../grid/screen/dom";
import { ReviewPanel } from "../review/ReviewPanel";

const widths = { least: 300, usual: 360, most: 720 };
const panels = ["agent", "review", "audit"];

export function SidePanel({ hidden, hasModel }: { hidden: boolean; hasModel: boolean }) {
  const grid = useGrid();
  const pending = useGridState((state) => state.room.pending);
  // The audit needs no model, so it is where a newcomer starts.
  const [panel, setPanel] = useState(pending > 0 ? "review" : hasModel ? "agent" : "audit");
  const [width, setWidth] = useState(widths.usual);
  const root = useRef<HTMLDivElement>(null);

  // Tab belongs to the grid, so F6 leads out of it and back, as in Excel.
  const onKeyDown = useEffectEvent((event: globalThis.KeyboardEvent) => {
    const chosen = event.altKey && panels.find((_, index) => event.code === `Digit${index + 1}`);
    if (event.key !== "F6" && !chosen) return;
    event.preventDefault();
    if (!chosen && root.current?.contains(document.activeElement)) grid.screen?.focus();
    else root.current?.querySelector<HTMLElement>(`[data-panel=${chosen || panel}]`)?.focus();
  });
  useEffect(() => {
    const listener = (event: globalThis.KeyboardEvent) => onKeyDown(event);
    addEventListener("keydown", listener);
    return () => removeEventListener("keydown", listener);
  }, []);

  const resize = (to: number) => setWidth(clamp(to, widths.least, widths.most));
  const handle = {
    onPointerDown: (down: PointerEvent<HTMLElement>) =>
      drag(down.currentTarget, down.nativeEvent, (move) => resize(innerWidth - move.clientX)),
    onKeyDown: ({ key }: KeyboardEvent) => resize(width + ({ ArrowLeft: 20, ArrowRight: -20 }[key] ?? 0)),
  };
  return (
    <Tabs.Root ref={root} asChild value={panel} onValueChange={setPanel}>
      <aside className="side-panel" hidden={hidden} style={{ width }}>
        <Tabs.List className="panel-tabs" aria-label="Panels">
          <Tabs.Trigger value="agent" data-panel="agent">
            Agent
          </Tabs.Trigger>
          <Tabs.Trigger value="review" data-panel="review">
            Review {pending > 0 && <span className="tag good">{pending}</span>}
          </Tabs.Trigger>
          <Tabs.Trigger value="audit" data-panel="audit">
            Audit
          </Tabs.Trigger>
        </Tabs.List>
        {/* It stays mounted, so that a half-written task survives a look at another panel. */}
        <Tabs.Content value="agent" className="panel" tabIndex={-1} forceMount hidden={panel !== "agent"}>
          <AgentPanel hasModel={hasModel} onReview={() => setPanel("review")} />
        </Tabs.Content>
        <Tabs.Content value="review" className="panel" tabIndex={-1}>
          <ReviewPanel />
        </Tabs.Content>
        <Tabs.Content value="audit" className="panel" tabIndex={-1}>
          {!hidden && <AuditPanel />}
        </Tabs.Content>
        <div
          className="resizer"
          role="separator"
          tabIndex={0}
          aria-label="Panel width"
          aria-orientation="vertical"
          aria-valuemin={widths.least}
          aria-valuemax={widths.most}
          aria-valuenow={width}
          {...handle}
        />
      </aside>
    </Tabs.Root>
  );
}
