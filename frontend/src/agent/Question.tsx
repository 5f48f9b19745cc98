import type { ReactNode } from "react";
import { Problem } from "../ui/parts";
import { useAction } from "../ui/useAction";

interface Props {
  choices: string[];
  /** Undefined if this person cannot answer now. */
  onAnswer?: (message: string) => Promise<void>;
}

/** The replies to the question that a run ended with. The question itself is the run's last step. */
export function Question({ choices, onAnswer }: Props): ReactNode {
  const action = useAction();
  return (
    <div className="card stack question" role="group" aria-label="Question">
      <span className="tag warning">Needs an answer</span>
      {choices.map((choice, index) => (
        <button
          key={index}
          disabled={!onAnswer || action.busy}
          onClick={() => onAnswer && action.run(() => onAnswer(choice))}
        >
          {choice}
        </button>
      ))}
      {onAnswer && <p className="muted">{choices.length > 0 ? "Or type" : "Type"} your answer below.</p>}
      <Problem>{action.problem}</Problem>
    </div>
  );
}
