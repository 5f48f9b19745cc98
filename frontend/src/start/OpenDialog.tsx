import { Upload } from "lucide-react";
import { useRef, useState } from "react";
import { Field, FormDialog } from "../ui/parts";
import { useAction } from "../ui/useAction";
import { openFile } from "./open";

/** The most that fits in a request once it is encoded. */
const largestUpload = 47 << 20;

async function upload(file: File): Promise<void> {
  if (file.size > largestUpload) throw new Error(`${file.name} is too large to upload. Open it by its path instead.`);
  const address = await new Promise<string>((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result as string);
    reader.onerror = () => reject(new Error(`${file.name} could not be read.`));
    reader.readAsDataURL(file);
  });
  await openFile({ source: "upload", path: file.name, data: address.split(",")[1] });
}

/** Opens a file from a browser, which can hand over its bytes but not its path. */
export function OpenDialog({ onClose }: { onClose: () => void }) {
  const action = useAction();
  const [path, setPath] = useState("");
  const picker = useRef<HTMLInputElement>(null);
  return (
    <FormDialog
      title="Open a workbook"
      description="Name a file on the computer where Cellroom runs, and Save will write back to it. Or upload a copy."
      submit={action.busy ? "Opening…" : "Open"}
      action={action}
      onSubmit={() => action.run(() => openFile({ source: "path", path }).then(onClose))}
      onClose={onClose}
      aside={
        <button type="button" disabled={action.busy} onClick={() => picker.current?.click()}>
          <Upload /> Upload a copy
        </button>
      }
    >
      <Field label="Path" required placeholder="~/Documents/Budget.xlsx" value={path} onChange={setPath} />
      <input
        ref={picker}
        type="file"
        hidden
        accept=".xlsx,.xlsm,.csv,.tsv"
        onChange={({ target }) => {
          const file = target.files?.[0];
          target.value = "";
          if (file) action.run(() => upload(file).then(onClose));
        }}
      />
    </FormDialog>
  );
}
