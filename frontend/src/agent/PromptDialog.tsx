import { useCallback } from "react";
import { useQuery } from "../api/useQuery";
import { useGrid } from "../grid/context";
import { Modal, Problem } from "../ui/parts";
import { counted } from "../ui/words";

export function usePrompt() {
  const grid = useGrid();
  return useQuery(
    useCallback(() => grid.call("prompt", {}), [grid]),
    0,
  );
}

export function PromptDialog({ onClose }: { onClose: () => void }) {
  const { data, problem } = usePrompt();
  return (
    <Modal
      title="What the model is told"
      description="These sections open each run in which the model calls tools, in this order. Nothing from your workbook is among them."
      wide
      onClose={onClose}
    >
      <Problem>{problem}</Problem>
      {data && (
        <>
          <div className="sections" role="region" aria-label="Sections" tabIndex={0}>
            {data.sections.map(({ name, text, tokens }) => (
              <section key={name}>
                <header className="row">
                  <h3 className="grow">{name}</h3>
                  <span className="muted cost">{counted(tokens, "token")}</span>
                </header>
                <p className="prose">{text}</p>
              </section>
            ))}
          </div>
          <details className="fold">
            <summary>
              About {counted(data.tokens, "token")}, and {data.toolTokens.toLocaleString("en")} more for the tools that
              it opens with. It may call {counted(data.tools.length, "tool")}
            </summary>
            <code>{data.tools.join(", ")}</code>
          </details>
        </>
      )}
    </Modal>
  );
}
