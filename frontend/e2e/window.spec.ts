import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import path from "node:path";
import { expect } from "@playwright/test";
import { savedCell } from "./cellroom";
import { test } from "./fixtures";
import { netMargin } from "./model";

const patiently = { timeout: 40_000 };

// There is no way into the real window's page, so it is driven by keys and watched through its pixels and its room.
test("in the real window: open the sample, type, accept a proposal and save", async ({ cellroom, model }, info) => {
  const screen = cellroom.start(["-displayfd", "1", "-screen", "0", "1366x768x24", "-nolisten", "tcp"], {}, "Xvfb");
  const display = {
    DISPLAY: `:${String(await once(screen.stdout, "data")).trim()}`,
    GDK_BACKEND: "x11",
    GTK_THEME: "Adwaita",
  };
  const x11 = (program: string, ...args: string[]) =>
    execFileSync(program, args, { env: { ...process.env, ...display }, encoding: "utf8", timeout: patiently.timeout });
  const press = (...keys: string[]) => x11("xdotool", "key", "--delay", "60", ...keys);
  const enter = (text: string) => {
    x11("xdotool", "type", "--delay", "25", text);
    press("Return");
  };
  const shows = (color: string) => () =>
    x11("import", "-window", "root", "-depth", "8", "-format", "%c", "histogram:info:-").includes(color);

  cellroom.start([], display, "openbox");
  const chosen = { CELLROOM_PROVIDER: "openai", CELLROOM_MODEL: "scripted", CELLROOM_BASE_URL: model.url };
  const window = cellroom.start(["--sample"], { ...display, ...chosen, NO_AT_BRIDGE: "1" });
  const sampleHeading = "#1F3A5F";
  await expect.poll(shows(sampleHeading), patiently).toBe(true);

  press("Right", ...Array<string>(8).fill("Down"));
  enter("=B8/12");
  await expect.poll(() => cellroom.input("B9"), patiently).toBe("=B8/12");

  model.script.push(netMargin.writes, "I added the row.");
  press("alt+1", "Tab");
  enter(netMargin.task);
  await expect.poll(() => model.requests.length, patiently).toBe(2);
  expect(await cellroom.input("A29")).toBeUndefined();

  const proposedValue = "#C9F1E6";
  press("alt+2");
  await expect.poll(shows(proposedValue), patiently).toBe(true);
  x11("import", "-window", "root", info.outputPath("window.png"));
  await expect(async () => {
    press("alt+2", "Tab", "Tab", "Return");
    await expect.poll(() => cellroom.input("A29")).toBe("Net margin");
  }).toPass(patiently);

  press("ctrl+s");
  await expect.poll(() => savedCell(cellroom.sample, "B29").value, patiently).toBe("5.3%");
  expect(savedCell(cellroom.sample, "B9").formula).toBe("B8/12");

  const copy = path.join(cellroom.home, "copy.xlsx");
  press("ctrl+shift+s");
  x11("xdotool", "search", "--sync", "--onlyvisible", "--name", "^Save as$", "windowactivate", "--sync");
  press("ctrl+a");
  enter(copy);
  await expect.poll(() => existsSync(copy), patiently).toBe(true);
  expect(savedCell(copy, "B29").value).toBe("5.3%");

  x11("xdotool", "search", "--onlyvisible", "--name", "^Cellroom$", "windowactivate", "--sync");
  const closed = once(window, "exit");
  press("alt+F4");
  expect(await closed).toEqual([0, null]);
});
