import { useState, type KeyboardEvent } from "react";
import { report } from "../ui/notices";
import { runCommand } from "./commands";
import { useGrid, useGridState } from "./context";
import { addrName, rectName } from "./geometry/address";
import { commandFor, isComposing } from "./keys";
import { isOneCell } from "./selection";

export function FormulaBar() {
  const grid = useGrid();
  const edit = useGridState((state) => state.edit);
  const cell = useGridState((state) => state.activeCell);

  const onKeyDown = (event: KeyboardEvent<HTMLTextAreaElement>) => {
    const command = commandFor(event.nativeEvent, "edit");
    if (!command) return;
    event.preventDefault();
    runCommand(grid, command, event.currentTarget);
    if (!grid.state.edit) grid.screen?.focus();
  };
  return (
    <div className="formula-bar row">
      <NameBox />
      <span className="fx" aria-hidden>
        fx
      </span>
      <textarea
        className="grow"
        aria-label="Formula bar"
        rows={1}
        spellCheck={false}
        value={edit?.text ?? cell?.input ?? ""}
        onFocus={() => {
          if (!edit) grid.beginEdit();
        }}
        onChange={(event) => grid.type(event.target.value)}
        onKeyDown={onKeyDown}
      />
      {cell?.proposed !== undefined && (
        <p className="proposed-input clip" title={cell.proposed}>
          Proposed: {cell.proposed === "" ? "clear the cell" : <code className="clip">{cell.proposed}</code>}
        </p>
      )}
    </div>
  );
}

function NameBox() {
  const grid = useGrid();
  const name = useGridState(({ plane, selection }) =>
    plane && !isOneCell(plane, selection) ? rectName(selection.rect) : addrName(selection.active),
  );
  const [typed, setTyped] = useState<string>();

  const go = async () => {
    const { sheet, selection } = grid.state;
    await grid.goTo(await grid.call("locate", { from: { sheet, ...selection.active }, name: typed ?? name }));
    grid.screen?.focus();
  };
  return (
    <input
      className="name-box"
      aria-label="Name box"
      spellCheck={false}
      value={typed ?? name}
      onFocus={(event) => event.target.select()}
      onBlur={() => setTyped(undefined)}
      onChange={(event) => setTyped(event.target.value)}
      onKeyDown={(event) => {
        if (isComposing(event.nativeEvent)) return;
        if (event.key === "Enter") go().catch(report);
        if (event.key === "Escape") grid.screen?.focus();
      }}
    />
  );
}
