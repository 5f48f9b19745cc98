import "./grid.css";
import { useEffect, useRef } from "react";
import { useGrid } from "./context";
import { FormulaBar } from "./FormulaBar";
import { LockList } from "./LockList";
import { CanvasScreen } from "./screen/canvas";
import { SheetTabs } from "./SheetTabs";
import { Totals } from "./Totals";
import { UnsettledList } from "./UnsettledList";

/** The grid with its bars. What needs words stands above or below the cells, never over them. */
export function SheetArea() {
  const grid = useGrid();
  const host = useRef<HTMLDivElement>(null);
  useEffect(() => {
    const screen = host.current && new CanvasScreen(host.current, grid);
    return () => screen?.close();
  }, [grid]);
  return (
    <main className="sheet-area">
      <FormulaBar />
      <div className="grid" ref={host} />
      <UnsettledList />
      <LockList />
      <div className="sheet-foot row">
        <SheetTabs />
        <Totals />
      </div>
    </main>
  );
}
