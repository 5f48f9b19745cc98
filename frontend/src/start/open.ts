import { create } from "zustand";
import { call } from "../api/client";
import type { OpenRequest, Unclear } from "../api/types";

/** A CSV file that can be read in more than one way, and the choices made about it so far. */
export const useUnclear = create<{ unclear?: Unclear; reading?: OpenRequest["reading"] }>(() => ({}));

/** Opens a workbook, which then arrives with the server's state. */
export async function openFile(request: OpenRequest): Promise<void> {
  const { unclear } = await call("open", request);
  useUnclear.setState({ unclear, reading: request.reading });
}
