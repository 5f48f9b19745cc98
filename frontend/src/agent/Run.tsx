import { Check, LoaderCircle, Undo2, X } from "lucide-react";
import type { RunState } from "../api/types";
import { useGrid } from "../grid/context";
import { Problem } from "../ui/parts";
import { useAction } from "../ui/useAction";
import { counted, listed } from "../ui/words";

const endings: Partial<Record<string, string>> = {
  cancelled: "This run was stopped.",
  interrupted: "This run was cut off before it finished.",
  error: "This run failed before it finished.",
  step_budget: "It ran out of steps before it finished.",
  time_budget: "It ran out of time before it finished.",
  token_budget: "It ran out of tokens before it finished.",
};

export function Run({ run, onReview }: { run: RunState; onReview: () => void }) {
  return (
    <article className="run stack" aria-label={run.task}>
      <p className="task prose">{run.task}</p>
      {run.steps.map(({ text, summary, detail, failed }, index) =>
        text ? (
          <p key={index} className="prose">
            {text}
          </p>
        ) : (
          <details key={index} className="step">
            <summary className="row muted">
              {failed ? <X aria-label="Failed" /> : <Check />} <span className="clip">{summary}</span>
            </summary>
            <pre>{detail}</pre>
          </details>
        ),
      )}
      <Problem>{run.problem}</Problem>
      {run.status === "running" || run.status === "elsewhere" ? (
        <p className="row muted" role="status">
          <LoaderCircle className="spin" /> Working…
        </p>
      ) : (
        <Outcome run={run} onReview={onReview} />
      )}
    </article>
  );
}

/** What the run did according to the room, whatever the model says it did. */
function Outcome({ run, onReview }: { run: RunState; onReview: () => void }) {
  const grid = useGrid();
  const action = useAction();
  const ending = endings[run.status];
  return (
    <div className="card stack" role="status" aria-label="Outcome">
      {ending && <p>{ending}</p>}
      {run.applied.length > 0 && (
        <div className="row">
          <p className="grow prose sentence">{listed(run.applied)}</p>
          <button className="small" disabled={action.busy} onClick={() => action.run(() => grid.undo({ run: run.id }))}>
            <Undo2 /> Undo this run
          </button>
        </div>
      )}
      {run.pending.length > 0 && (
        <div className="row">
          <p className="grow">Proposed {listed(run.pending)}, not yet applied</p>
          <button className="small primary" onClick={onReview}>
            Review
          </button>
        </div>
      )}
      {run.applied.length + run.pending.length === 0 && <p>Nothing in the workbook is changed by this run.</p>}
      <Problem>{action.problem}</Problem>
      {run.tokens > 0 && (
        <p className="muted cost">
          {run.seconds.toFixed(1)} s · {counted(run.tokens, "token")}
        </p>
      )}
    </div>
  );
}
