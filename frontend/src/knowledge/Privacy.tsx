import { Lock, LockOpen } from "lucide-react";
import { useState } from "react";
import type { Hit } from "../api/types";
import { useGrid } from "../grid/context";
import { FormDialog } from "../ui/parts";
import { useAction } from "../ui/useAction";

const hiding = {
  verb: "Make private",
  effect: "Only you and your private runs can read it, or any copy. Cells that quote it are marked as out of date.",
};
const publishing = {
  verb: "Make public",
  effect: "Guests and every agent can read it, cells can quote it, and it goes with an export.",
};

/** Says who may read a document, and changes that once the person has confirmed it. */
export function Privacy({ concept: { id, title, private: isPrivate = false } }: { concept: Hit }) {
  const grid = useGrid();
  const action = useAction();
  const [asking, setAsking] = useState(false);
  const { verb, effect } = isPrivate ? publishing : hiding;
  const change = async () => {
    await grid.call("setPrivacy", { id, private: !isPrivate });
    setAsking(false);
  };
  return (
    <>
      <button className="small quiet" aria-label={`${verb}…`} title={`${verb}…`} onClick={() => setAsking(true)}>
        {isPrivate ? <Lock /> : <LockOpen />}
      </button>
      {asking && (
        <FormDialog
          title={`${verb}: ${title}?`}
          description={effect}
          submit={verb}
          action={action}
          onSubmit={() => action.run(change)}
          onClose={() => setAsking(false)}
        />
      )}
    </>
  );
}
