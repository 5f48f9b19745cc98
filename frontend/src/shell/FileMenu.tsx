import * as Menu from "@radix-ui/react-dropdown-menu";
import { ChevronDown, Save } from "lucide-react";
import { useEffect, useEffectEvent, useState } from "react";
import { ApiError } from "../api/client";
import type { RoomState, SaveRequest } from "../api/types";
import { useGrid } from "../grid/context";
import type { Grid } from "../grid/grid";
import { openFile } from "../start/open";
import { OpenDialog } from "../start/OpenDialog";
import { notify, report } from "../ui/notices";
import { Field, FormDialog } from "../ui/parts";
import { useAction } from "../ui/useAction";

type Saving = Omit<SaveRequest, "sheet">;

/** Saves once all that was typed has reached the room. */
async function save(grid: Grid, request: Saving): Promise<void> {
  grid.commit();
  const { name, note, data } = await grid.writer.inTurn(() =>
    grid.call("save", { ...request, sheet: grid.state.sheet }),
  );
  if (data !== undefined) download(name, data);
  if (name) notify(`${data === undefined ? "Saved" : "Downloaded"} ${name}. ${note}`);
}

function download(name: string, base64: string): void {
  const link = document.createElement("a");
  link.download = name;
  link.href = URL.createObjectURL(new Blob([Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0))]));
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

export function FileMenu({ desktop, room }: { desktop: boolean; room: RoomState }) {
  const grid = useGrid();
  const [dialog, setDialog] = useState<"open" | "save">();
  const [saving, setSaving] = useState(false);

  const startSave = (request: Saving) => {
    setSaving(true);
    void save(grid, request)
      .catch(report)
      .finally(() => setSaving(false));
  };
  const leave = (source: "dialog" | "none") => {
    grid.commit();
    grid.writer.inTurn(() => openFile({ source })).catch(report);
  };
  // Text that has not reached its cell is only on this page, and leaving the workbook would drop it.
  const onceSettled = (action: () => void) => () => {
    if (grid.state.unsettled.length === 0) action();
    else notify("First decide about the text under the grid, which is not in its cell yet.");
  };
  const open = onceSettled(() => (desktop ? leave("dialog") : setDialog("open")));
  const saveAs = onceSettled(() => (desktop ? startSave({ target: "dialog" }) : setDialog("save")));
  const saveHere = () => (room.path ? startSave({ target: "file" }) : saveAs());
  const closeDialog = () => {
    setDialog(undefined);
    setTimeout(() => grid.screen?.focus());
  };

  const onKeyDown = useEffectEvent((event: KeyboardEvent) => {
    const action = { s: event.shiftKey ? saveAs : saveHere, o: open }[event.key.toLowerCase()];
    if (!action || !(event.ctrlKey || event.metaKey) || event.altKey) return;
    event.preventDefault();
    if (!saving) action();
  });
  useEffect(() => {
    const listener = (event: KeyboardEvent) => onKeyDown(event);
    addEventListener("keydown", listener);
    return () => removeEventListener("keydown", listener);
  }, []);

  const item = (label: string, keys: string, action: () => void) => (
    <Menu.Item className="row" onSelect={action}>
      <span className="grow">{label}</span>
      <span className="muted">{keys}</span>
    </Menu.Item>
  );
  return (
    <>
      <Menu.Root modal={false}>
        <Menu.Trigger className="quiet">
          File <ChevronDown />
        </Menu.Trigger>
        <Menu.Portal>
          <Menu.Content className="menu" align="start" sideOffset={4}>
            {item("Open…", "Ctrl+O", open)}
            {item("Save", "Ctrl+S", saveHere)}
            {item("Save as…", "Ctrl+Shift+S", saveAs)}
            {!desktop && item("Download a copy", "", () => startSave({ target: "download" }))}
            {item(
              "Close",
              "",
              onceSettled(() => leave("none")),
            )}
          </Menu.Content>
        </Menu.Portal>
      </Menu.Root>
      <button
        className="quiet"
        title="Save (Ctrl+S)"
        disabled={saving}
        onClick={() => {
          grid.screen?.focus();
          saveHere();
        }}
      >
        <Save /> {saving ? "Saving…" : "Save"}
      </button>
      {dialog === "open" && <OpenDialog onClose={closeDialog} />}
      {dialog === "save" && <SaveDialog room={room} onClose={closeDialog} />}
    </>
  );
}

/** A browser has no dialog that can name a file for the server, so the path is typed. */
function SaveDialog({ room, onClose }: { room: RoomState; onClose: () => void }) {
  const grid = useGrid();
  const action = useAction();
  const [path, setPath] = useState(room.path);
  const [taken, setTaken] = useState<string>();
  const finish = (request: Saving) =>
    action.run(() =>
      save(grid, request).then(onClose, (error: unknown) => {
        if (error instanceof ApiError && error.code === "file_exists") setTaken(path);
        throw error;
      }),
    );
  return (
    <FormDialog
      title="Save as"
      description="Name a file on the computer where Cellroom runs. Its ending chooses the format: .xlsx or .csv."
      submit={taken === path ? "Replace" : "Save"}
      action={action}
      onSubmit={() => finish({ target: "path", path, replace: taken === path })}
      onClose={onClose}
      aside={
        <button type="button" onClick={() => finish({ target: "download" })}>
          Download instead
        </button>
      }
    >
      <Field label="Path" required placeholder={`~/${room.name}`} value={path} onChange={setPath} />
    </FormDialog>
  );
}
