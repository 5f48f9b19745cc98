import { LoaderCircle, ShieldCheck, Wrench } from "lucide-react";
import { useCallback, useEffect } from "react";
import type { FindingView } from "../api/types";
import { useQuery } from "../api/useQuery";
import { useGrid, useGridState } from "../grid/context";
import { PlaceLinks } from "../grid/PlaceLink";
import { Changes } from "../review/Changes";
import { Empty, Problem } from "../ui/parts";
import { useAction } from "../ui/useAction";
import { counted } from "../ui/words";

const confidences = {
  high: { word: "Certain", tag: "tag warning" },
  medium: { word: "Likely", tag: "tag" },
  low: { word: "Worth a look", tag: "tag" },
};
const mostShown = 200;

/** Audits the workbook again after every change, for as long as it is in sight. */
export function AuditPanel() {
  const grid = useGrid();
  const action = useAction();
  const revision = useGridState((state) => state.room.revision);
  const { data, problem, stale } = useQuery(
    useCallback(() => grid.call("audit", {}), [grid]),
    revision,
  );
  useEffect(() => {
    const suspects = data?.findings.filter(({ confidence }) => confidence !== "low").flatMap(({ places }) => places);
    grid.store.setState({ marks: suspects ?? [] });
    return () => grid.store.setState({ marks: [] });
  }, [grid, data]);

  const findings = data?.findings ?? [];
  const certain = findings.flatMap(({ confidence, fixable }, index) => (confidence === "high" && fixable ? index : []));
  const fix = (chosen: number[]) =>
    action.run(async () => {
      const request = { revision: data?.revision ?? 0, findings: chosen };
      grid.writer.claim((await grid.writer.inTurn(() => grid.call("fix", request))).revision);
      grid.screen?.focus();
    });
  const waiting = stale || action.busy;
  return (
    <>
      {findings.length > 0 && (
        <div className="panel-head row">
          <h2 className="grow">{counted(findings.length, "finding")}</h2>
          {certain.length > 0 && (
            <button className="primary" disabled={waiting} onClick={() => fix(certain)}>
              Fix all certain ({certain.length})
            </button>
          )}
        </div>
      )}
      <div className="panel-body stack">
        <Problem>{action.problem ?? problem}</Problem>
        {!data && !problem && (
          <p className="row muted" role="status">
            <LoaderCircle className="spin" /> Checking the workbook…
          </p>
        )}
        {data && findings.length === 0 && (
          <Empty icon={ShieldCheck} title="Nothing found">
            The audit looks for formulas that break the pattern around them. It cannot tell whether your assumptions are
            right.
          </Empty>
        )}
        {findings.slice(0, mostShown).map((finding, index) => (
          <Finding key={index} finding={finding} waiting={waiting} onFix={() => fix([index])} />
        ))}
        {findings.length > mostShown && (
          <p className="muted">and {counted(findings.length - mostShown, "more finding")}</p>
        )}
      </div>
    </>
  );
}

function Finding({ finding, waiting, onFix }: { finding: FindingView; waiting: boolean; onFix: () => void }) {
  const { word, tag } = confidences[finding.confidence];
  return (
    <article className="card stack" aria-label={finding.places[0]?.name}>
      <header className="row">
        <PlaceLinks places={finding.places} />
        <span className={tag}>{word}</span>
        <span className="grow" />
        {finding.fixable && (
          <button className="small" disabled={waiting} onClick={onFix}>
            <Wrench /> Fix
          </button>
        )}
      </header>
      <p className="prose">{finding.detail}</p>
      {finding.fix.length > 0 && <Changes changes={finding.fix} filled />}
    </article>
  );
}
