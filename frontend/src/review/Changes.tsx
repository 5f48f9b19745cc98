import "./review.css";
import { ArrowRight } from "lucide-react";
import type { CellChange, CellContent } from "../api/types";
import { useGrid } from "../grid/context";
import { rectName } from "../grid/geometry/address";

/** Cells with what they show now and what they would. Formulas are given where they differ from the row above's part in the change. */
export function Changes({ changes, formulas }: { changes: CellChange[]; formulas: "first" | "all" | "none" }) {
  const grid = useGrid();
  return (
    <ul className="changes">
      {changes.map(({ place, label, base, old, new: next }, index) => {
        const spelled = formulas === "all" || (formulas === "first" && index === 0);
        return (
          <li key={place.name}>
            <div className="row">
              <button className="link" title={place.name} onClick={() => void grid.goTo(place)}>
                {formulas === "none" ? place.name : rectName(place)}
              </button>
              <span className="muted clip grow" title={label}>
                {label}
              </span>
              <Value as="del" content={old} />
              <ArrowRight aria-label="becomes" />
              <Value as="ins" content={next} />
            </div>
            {base && (
              <p className="muted">
                It was <code>{inputOf(base) || "empty"}</code> when this was written, and has been changed since.
              </p>
            )}
            {spelled && (old.formula ?? next.formula) !== undefined && (
              <p className="formulas">
                {inputOf(old) && <del>{inputOf(old)}</del>}
                {inputOf(next) && <ins>{inputOf(next)}</ins>}
              </p>
            )}
          </li>
        );
      })}
    </ul>
  );
}

function inputOf({ formula, text }: CellContent): string {
  return formula ?? text.trim();
}

function Value({ as: Tag, content }: { as: "del" | "ins"; content: CellContent }) {
  return (
    <Tag className="value clip" title={content.text}>
      {content.text.trim() || <i>empty</i>}
    </Tag>
  );
}
