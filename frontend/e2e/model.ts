import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { text } from "node:stream/consumers";

/** An answer, a call of write_locked_cells, or silence for ever. */
export type Turn = string | { cell: string; value: unknown }[] | null;

/** An OpenAI-compatible server on loopback that replies from a script. */
export class ScriptedModel {
  readonly script: Turn[] = [];
  readonly requests: string[] = [];
  private readonly server = createServer((request, response) => {
    void text(request).then((body) => {
      if (request.method !== "POST") return void response.writeHead(404).end();
      this.requests.push(body);
      const turn = this.script.shift();
      if (turn === null) return;
      response.setHeader("Content-Type", "application/json");
      response.end(JSON.stringify(completion(turn ?? "The script has ended.", this.requests.length)));
    });
  });

  get url(): string {
    return `http://127.0.0.1:${(this.server.address() as AddressInfo).port}/v1`;
  }

  async listen(): Promise<void> {
    await once(this.server.listen(0, "127.0.0.1"), "listening");
  }

  close(): void {
    this.server.closeAllConnections();
    this.server.close();
  }
}

function completion(turn: NonNullable<Turn>, number: number) {
  const call = { name: "write_locked_cells", arguments: JSON.stringify({ ops: turn }) };
  const choice =
    typeof turn === "string"
      ? { finish_reason: "stop", message: { role: "assistant", content: turn } }
      : {
          finish_reason: "tool_calls",
          message: { role: "assistant", tool_calls: [{ id: `call${number}`, type: "function", function: call }] },
        };
  return { choices: [choice], usage: { prompt_tokens: 90, completion_tokens: 10, total_tokens: 100 } };
}

/** The task that the tests give, and the writes that do it in the sample. */
export const netMargin = {
  task: "Add a net margin row under free cash flow",
  writes: [
    { cell: "Plan!A29", value: "Net margin" },
    { cell: "Plan!B29:G29", value: '=TEXT(B26/B8,"0.0%")' },
  ],
};
