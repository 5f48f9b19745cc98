import { Check, LoaderCircle, X } from "lucide-react";
import type { RunStep } from "../api/types";
import { Markdown } from "../markdown/Markdown";
import { counted } from "../ui/words";
import { inLanes, type Lane } from "./lanes";

/** `saying` holds the words that are still coming. */
export function Steps({ steps, saying, working }: { steps: RunStep[]; saying: RunStep[]; working: boolean }) {
  const parts = inLanes([...steps, ...saying]);
  const isOver = ({ steps: own }: Lane) => {
    const last = own.at(-1);
    return last !== undefined && !saying.includes(last) && (last.kind === "model" || last.kind === "notice");
  };
  return parts.map((part, index) =>
    Array.isArray(part) ? (
      <div key={index} className="lanes" role="group" aria-label="Subagents">
        {part.map((lane) => (
          <Subagent key={lane.name} lane={lane} over={isOver(lane)} working={working && index === parts.length - 1} />
        ))}
      </div>
    ) : (
      <Step key={index} step={part} />
    ),
  );
}

function Step({ step: { kind, text, summary, detail, failed } }: { step: RunStep }) {
  if (kind === "task") return <p className="task prose">{text}</p>;
  if (kind !== "tool") return <Markdown text={text} plain={kind !== "model"} />;
  return (
    <details className="step">
      <summary className="row muted" title={summary}>
        <Mark failed={failed} /> <span className="clip">{summary}</span>
      </summary>
      <pre tabIndex={0}>{detail || "Only the host sees what a tool was asked, and its reply."}</pre>
    </details>
  );
}

function Subagent({ lane: { name, steps }, over, working }: { lane: Lane; over: boolean; working: boolean }) {
  const last = steps.at(-1);
  const calls = steps.filter(({ kind }) => kind === "tool").length;
  return (
    <details>
      <summary className="row">
        {!over && working ? <LoaderCircle className="spin" /> : <Mark failed={!over || last?.failed === true} />}
        <strong>{name}</strong>
        <span className="muted clip grow">{last?.kind === "tool" ? last.summary : last?.text}</span>
        {calls > 0 && <span className="muted">{counted(calls, "step")}</span>}
      </summary>
      <div className="stack">
        {steps.map((step, index) => (
          <Step key={index} step={step} />
        ))}
      </div>
    </details>
  );
}

function Mark({ failed }: { failed: boolean }) {
  return failed ? <X className="failed" role="img" aria-label="Failed" /> : <Check />;
}
