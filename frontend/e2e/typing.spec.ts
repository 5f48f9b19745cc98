import { writeFileSync } from "node:fs";
import path from "node:path";
import { expect, type Page } from "@playwright/test";
import type { Cellroom } from "./cellroom";
import { Person, test } from "./fixtures";
import type { ScriptedModel } from "./model";

/** Someone at a list of customers, and what Ada does to it from another process. */
async function atCustomers(page: Page, cellroom: Cellroom, model: ScriptedModel) {
  const file = path.join(cellroom.home, "customers.csv");
  writeFileSync(file, "name,owed\nAcme,10\nBolt,20\nCrux,30\n");
  await page.goto(await cellroom.serve(file));
  const restructure = async (change: object) => {
    const { revision } = (await cellroom.run("read", file, "A1")) as { revision: number };
    await cellroom.run("tool", file, "change_structure", JSON.stringify({ ...change, baseVersion: revision }));
    await cellroom.run("review", "accept", file, "--all", "--as", "Ada");
  };
  const write = (cell: string, input: string) => cellroom.run("write", file, cell, input, "--as", "Ada");
  return { person: new Person(page, model), restructure, write };
}

const reverse = { action: "sort", range: "A1:B4", keys: ["A desc"] };

test("text being typed follows its record through a sort and an insertion", async ({ page, cellroom, model }) => {
  const { person, restructure } = await atCustomers(page, cellroom, model);
  await person.click("C2");
  await page.keyboard.type("=B2*");
  await restructure(reverse);
  await expect(person.box("Name box")).toHaveValue("C4");
  await restructure({ action: "insert_rows", range: "2:2" });
  await expect(person.box("Name box")).toHaveValue("C5");
  await person.inspect("followed");
  await page.keyboard.type("3\n");
  await expect(person.cell("A5")).toHaveText("Acme");
  await expect(person.cell("C5")).toHaveText("30");
});

test("Use mine goes to the same record, though it has moved since the conflict", async ({ page, cellroom, model }) => {
  const { person, restructure, write } = await atCustomers(page, cellroom, model);
  await person.click("B2");
  await page.keyboard.type("11");
  await write("B2", "99");
  await person.press("Enter");
  await expect(page.getByRole("alert")).toContainText("Ada changed B2");
  await restructure(reverse);
  await expect(page.getByRole("alert")).toContainText("Ada changed B4");
  await person.button("Use mine").click();
  await expect(person.cell("B4")).toHaveText("11");
  await expect(person.cell("B2")).toHaveText("30");
});

test("text whose row was deleted goes nowhere until the person places it", async ({ page, cellroom, model }) => {
  const { person, restructure } = await atCustomers(page, cellroom, model);
  await person.click("B2");
  await page.keyboard.type("11");
  await restructure({ action: "delete_rows", range: "2:2" });
  await expect(person.cell("A2")).toHaveText("Bolt");
  await person.press("Enter");
  await expect(page.getByRole("alert")).toContainText("Its cell was deleted");
  await expect(person.cell("B2")).toHaveText("20");
  await person.inspect("lost");
  await person.click("B6");
  await person.button("Put in the selected cell").click();
  await person.press("Enter");
  await expect(person.cell("B6")).toHaveText("11");
});

test("Use mine in a note settles only the lines that clash", async ({ page, person, cellroom }) => {
  const writeNote = async (text: string) => {
    const { revision } = (await cellroom.run("read", cellroom.sample, "A1")) as { revision: number };
    await cellroom.tool("write_note", { name: "Terms", text, baseVersion: revision }, "--apply");
  };
  await writeNote("Rate 5\n\nOwner Bo");
  await person.button("Notes").click();
  await person.button("Edit").click();
  await person.box("Text").fill("Rate 6\n\nOwner Bo");
  await writeNote("Rate 7\n\nOwner Ada");
  await person.button("Done").click();
  await expect(page.getByRole("alert")).toContainText("Rate 7");
  await person.inspect("note-conflict");
  await person.button("Use mine").click();
  await expect(page.getByRole("article", { name: "Note" })).toContainText(/Rate 6\s*Owner Ada/);
});

test("a change by a tool is undone from the history", async ({ person, cellroom }) => {
  await cellroom.tool("write_locked_cell", { cell: "Plan!B9", value: 7, baseVersion: 1 }, "--apply");
  await expect(person.cell("B9")).toHaveText("7");
  await person.show("History");
  await person.button("Undo this change").click();
  await expect(person.cell("B9")).toHaveText("");
});
