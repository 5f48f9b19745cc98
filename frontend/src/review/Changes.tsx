import "./review.css";
import { ArrowRight } from "lucide-react";
import type { CellChange, CellContent } from "../api/types";
import { rectName } from "../grid/geometry/address";
import { PlaceLink } from "../grid/PlaceLink";

/** Cells with what they show now and what they would. With `filled`, they are one range, and its first formula stands for the rest. */
export function Changes({ changes, filled }: { changes: CellChange[]; filled?: boolean }) {
  return (
    <ul className="changes">
      {changes.map(({ place, label, base, old, new: next }, index) => {
        const spelled = filled && index === 0;
        return (
          <li key={place.name}>
            <div className="row">
              <PlaceLink place={place} text={filled ? rectName(place) : place.name} />
              <span className="muted clip grow" title={label}>
                {label}
              </span>
              <Value as="del" content={old} />
              <ArrowRight aria-label="becomes" />
              <Value as="ins" content={next} />
            </div>
            {base !== undefined && (
              <p className="muted">
                It was <code>{base || "empty"}</code> when this was written, and has been changed since.
              </p>
            )}
            {spelled && [old, next].some(({ input }) => input.startsWith("=")) && (
              <p className="formulas">
                {old.input && <del>{old.input}</del>}
                {next.input && <ins>{next.input}</ins>}
              </p>
            )}
          </li>
        );
      })}
    </ul>
  );
}

function Value({ as: Tag, content }: { as: "del" | "ins"; content: CellContent }) {
  return (
    <Tag className="value clip" title={content.text}>
      {content.text.trim() || content.input || <i>empty</i>}
    </Tag>
  );
}
