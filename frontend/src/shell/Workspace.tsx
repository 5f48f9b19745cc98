import { useEffect, useState } from "react";
import { connect } from "../api/client";
import { useServer } from "../api/server";
import type { RoomState, State } from "../api/types";
import { GridContext } from "../grid/context";
import { Grid } from "../grid/grid";
import { SheetArea } from "../grid/SheetArea";
import { report } from "../ui/notices";
import { SidePanel } from "./SidePanel";
import { TitleBar } from "./TitleBar";

/** An open room. It is made anew for each one, so nothing of the last carries over. */
export function Workspace({ state, room }: { state: State; room: RoomState }) {
  const [grid] = useState(() => new Grid(connect(room.key), room));
  const [panelShown, setPanelShown] = useState(true);
  useEffect(() => {
    const follow = ({ state: next }: { state?: State }, before?: { problem?: string }) => {
      if (next?.room?.key === grid.state.room.key) grid.follow(next.room, before?.problem !== undefined);
    };
    follow(useServer.getState());
    return useServer.subscribe(follow);
  }, [grid]);
  useEffect(() => {
    if (room.notice) report(room.notice);
  }, [room.notice]);
  return (
    <GridContext value={grid}>
      <TitleBar state={state} room={room} panelShown={panelShown} onTogglePanel={() => setPanelShown(!panelShown)} />
      <div className="workspace">
        <SheetArea />
        <SidePanel hidden={!panelShown} hasModel={state.model.baseUrl !== ""} />
      </div>
    </GridContext>
  );
}
