import "./start.css";
import { FileSpreadsheet, FolderOpen, LoaderCircle, ScanSearch } from "lucide-react";
import { useState } from "react";
import type { OpenRequest, State } from "../api/types";
import { Problem } from "../ui/parts";
import { useAction } from "../ui/useAction";
import { openFile } from "./open";
import { OpenDialog } from "./OpenDialog";

export function StartScreen({ state }: { state: State }) {
  const action = useAction();
  const [asking, setAsking] = useState(false);
  const open = (request: OpenRequest) => action.run(() => openFile(request));
  return (
    <main className="start">
      <div className="stack">
        <header>
          <h1 className="row">
            <img src="/icon.svg" alt="" /> Cellroom
          </h1>
          <p className="muted">Put an agent to work on your workbook, and see every change before it counts.</p>
        </header>
        <div className="ways">
          <button disabled={action.busy} onClick={() => (state.desktop ? open({ source: "dialog" }) : setAsking(true))}>
            <FolderOpen />
            <strong>Open a workbook</strong>
            <span className="muted">Excel or CSV. Your file changes only when you save.</span>
          </button>
          <button disabled={action.busy} onClick={() => open({ source: "sample" })}>
            <ScanSearch />
            <strong>Try the sample</strong>
            <span className="muted">A five-year plan with a few mistakes for the audit to find.</span>
          </button>
        </div>
        <Problem>{action.problem}</Problem>
        {action.busy && (
          <p className="row muted" role="status">
            <LoaderCircle className="spin" /> Opening…
          </p>
        )}
        {state.recent.length > 0 && (
          <section className="recent">
            <h2 className="muted">Recent</h2>
            {state.recent.map(({ name, path }) => (
              <button
                key={path}
                className="quiet"
                disabled={action.busy}
                onClick={() => open({ source: "path", path })}
              >
                <FileSpreadsheet /> <span className="clip">{name}</span> <span className="muted clip grow">{path}</span>
              </button>
            ))}
          </section>
        )}
      </div>
      {asking && <OpenDialog onClose={() => setAsking(false)} />}
    </main>
  );
}
