import { Check, ListChecks, X } from "lucide-react";
import { useCallback } from "react";
import type { DecideRequest, ProposalView, Range } from "../api/types";
import { useQuery } from "../api/useQuery";
import { useGrid, useGridState } from "../grid/context";
import { overlaps, rectName, size } from "../grid/geometry/address";
import { PlaceLink } from "../grid/PlaceLink";
import { Empty, Problem } from "../ui/parts";
import { useAction } from "../ui/useAction";
import { counted } from "../ui/words";
import { Changes } from "./Changes";

type Decide = (request: Omit<DecideRequest, "base">) => void;

export function ReviewPanel() {
  const grid = useGrid();
  const action = useAction();
  const view = useGridState((state) => state.room.view);
  const { data, problem } = useQuery(
    useCallback(() => grid.call("review", {}), [grid]),
    view,
  );
  const decide: Decide = (request) => {
    if (!action.busy)
      action.run(() => grid.writer.inTurn(() => grid.call("decide", { ...request, base: data?.revision ?? 0 })));
  };
  const waiting = data?.proposals.filter(({ acceptable }) => acceptable).map(({ id }) => id) ?? [];
  return (
    <>
      {waiting.length > 1 && (
        <div className="panel-head row">
          <h2 className="grow">{counted(waiting.length, "proposal")}</h2>
          <button onClick={() => decide({ proposals: waiting, accept: false })}>Reject all</button>
          <button className="primary" onClick={() => decide({ proposals: waiting, accept: true })}>
            Accept all
          </button>
        </div>
      )}
      <div className="panel-body stack">
        <Problem>{action.problem ?? problem}</Problem>
        {data?.proposals.length === 0 && (
          <Empty icon={ListChecks} title="Nothing to review">
            An agent’s changes wait here, and show in the sheet, until you accept or reject them.
          </Empty>
        )}
        {data?.proposals.map((proposal) => (
          <Proposal key={proposal.id} proposal={proposal} decide={decide} />
        ))}
      </div>
    </>
  );
}

function Proposal({ proposal, decide }: { proposal: ProposalView; decide: Decide }) {
  const { id, actor, why, note, summary, acceptable, inPlace, notes, groups, groupCount, effects, effectCount } =
    proposal;
  const sheet = useGridState((state) => state.sheet);
  const selected = useGridState((state) => state.selection.rect);
  const cellCount = groups.reduce((sum, { place }) => sum + size(place), 0);
  const selectionSplits =
    cellCount > 1 && groups.some(({ place }) => place.sheet === sheet && overlaps(place, selected));

  const part = (range: Range, name: string) =>
    acceptable &&
    inPlace && (
      <>
        <button
          className="quiet small"
          aria-label={`Reject ${name}`}
          title={`Reject ${name}`}
          onClick={() => decide({ proposals: [id], accept: false, range })}
        >
          <X />
        </button>
        <button
          className="quiet small"
          aria-label={`Accept ${name}`}
          title={`Accept ${name}`}
          onClick={() => decide({ proposals: [id], accept: true, range })}
        >
          <Check />
        </button>
      </>
    );
  return (
    <article className="card stack proposal" aria-label={`From ${actor}`}>
      <header className="row">
        <h3 className="grow clip">{actor}</h3>
        {!acceptable ? (
          <button className="small" onClick={() => decide({ proposals: [id], accept: false })}>
            Discard
          </button>
        ) : (
          <>
            <button className="small" onClick={() => decide({ proposals: [id], accept: false })}>
              Reject
            </button>
            <button className="small primary" onClick={() => decide({ proposals: [id], accept: true })}>
              Accept
            </button>
          </>
        )}
      </header>
      {note && <p className="prose">{note}</p>}
      {summary && <p className="prose sentence">{summary}.</p>}
      {why && <p className="why">{why}</p>}
      {groups.map(({ place, cells }) => (
        <section key={place.name}>
          <div className="row group">
            <PlaceLink place={place} />
            <span className="muted grow">{counted(size(place), "cell")}</span>
            {groups.length > 1 && part(place, place.name)}
          </div>
          <Changes changes={cells} filled />
          {cells.length > 0 && cells.length < size(place) && (
            <p className="muted more">and {counted(size(place) - cells.length, "more cell")}</p>
          )}
        </section>
      ))}
      {notes.map((change) => (
        <p key={change.name} className="formulas prose" aria-label={change.name}>
          {change.old && <del>{change.old}</del>}
          {change.new && <ins>{change.new}</ins>}
        </p>
      ))}
      {groups.length < groupCount && (
        <p className="muted more">and {counted(groupCount - groups.length, "more range")}</p>
      )}
      {selectionSplits && acceptable && inPlace && (
        <div className="row group">
          <span className="muted grow">Only the selection, {rectName(selected)}</span>
          {part({ sheet, ...selected }, "the selection")}
        </div>
      )}
      {effectCount > 0 ? (
        <details open>
          <summary>{counted(effectCount, "other cell")} would change</summary>
          <Changes changes={effects} />
          {effects.length < effectCount && (
            <p className="muted more">and {counted(effectCount - effects.length, "more cell")}</p>
          )}
        </details>
      ) : (
        acceptable && <p className="muted">No other cell would change.</p>
      )}
    </article>
  );
}
