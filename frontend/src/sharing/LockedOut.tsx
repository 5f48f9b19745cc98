import "./sharing.css";
import { DoorClosed } from "lucide-react";
import { Empty } from "../ui/parts";

/** What a guest sees in place of the start screen. */
export function LockedOut() {
  return (
    <main className="locked-out">
      <Empty icon={DoorClosed} title="The workbook is closed">
        It comes back here when the host opens it again, with anything that you were writing.
      </Empty>
    </main>
  );
}
