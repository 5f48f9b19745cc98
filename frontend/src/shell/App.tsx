import "./shell.css";
import { useEffect } from "react";
import { useServer } from "../api/server";
import { useUnclear } from "../start/open";
import { StartScreen } from "../start/StartScreen";
import { UnclearDialog } from "../start/UnclearDialog";
import { NoticeList } from "../ui/NoticeList";
import { Problem } from "../ui/parts";
import { Workspace } from "./Workspace";

export function App() {
  const { state, problem } = useServer();
  const { unclear, reading } = useUnclear();
  const name = state?.room?.name;
  useEffect(() => {
    document.title = name ? `${name} – Cellroom` : "Cellroom";
  }, [name]);
  return (
    <div className="app">
      <Problem>{problem}</Problem>
      {state &&
        (state.room ? (
          <Workspace key={state.room.key} state={state} room={state.room} />
        ) : (
          <StartScreen state={state} />
        ))}
      {unclear && <UnclearDialog key={unclear.about} unclear={unclear} reading={reading} />}
      <NoticeList />
    </div>
  );
}
