import { useState } from "react";
import { messageOf } from "../api/client";

/** Tracks work that a person started, so that its button can wait and its failure can be shown beside it. */
export function useAction() {
  const [state, setState] = useState<{ busy: boolean; problem?: string }>({ busy: false });
  const run = (work: () => Promise<unknown>) => {
    setState({ busy: true });
    work().then(
      () => setState({ busy: false }),
      (error: unknown) => setState({ busy: false, problem: messageOf(error) }),
    );
  };
  return { ...state, run };
}
