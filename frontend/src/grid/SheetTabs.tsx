import { useEffect, useRef } from "react";
import { useGrid, useGridState } from "./context";

export function SheetTabs() {
  const grid = useGrid();
  const sheets = useGridState((state) => state.room.sheets);
  const shown = useGridState((state) => state.sheet);
  const current = useRef<HTMLButtonElement>(null);
  useEffect(() => {
    current.current?.scrollIntoView({ inline: "nearest", block: "nearest" });
  }, [shown]);
  return (
    <nav
      className="sheet-tabs grow"
      aria-label="Sheets"
      onWheel={(event) => event.currentTarget.scrollBy(event.deltaY, 0)}
    >
      {sheets.map(({ id, name }) => (
        <button
          key={id}
          ref={id === shown ? current : undefined}
          aria-current={id === shown}
          onClick={() => {
            void grid.showSheet(id);
            grid.screen?.focus();
          }}
        >
          {name}
        </button>
      ))}
    </nav>
  );
}
