import { existsSync, renameSync, rmSync, writeFileSync } from "node:fs";
import path from "node:path";
import { expect } from "@playwright/test";
import { savedCell } from "./cellroom";
import { Person, test } from "./fixtures";

test("a workbook that is renamed while it is open is saved under its new name", async ({ page, person, cellroom }) => {
  const renamed = path.join(cellroom.home, "Budget.xlsx");
  await person.enter("B6", "1000");
  await expect(person.cell("B8")).toHaveText("1,061,800");
  renameSync(cellroom.sample, renamed);
  await person.button("Save").click();
  await expect.poll(() => savedCell(renamed, "B6").value).toBe("1000");
  await expect(page.getByRole("banner")).toContainText("Budget.xlsx");
  expect(existsSync(cellroom.sample)).toBe(false);
});

test("the start screen lists rooms, opens one whose file is gone, and removes another", async ({
  page,
  cellroom,
  model,
}) => {
  const [kept, lost] = [path.join(cellroom.home, "kept.csv"), path.join(cellroom.home, "lost.csv")];
  for (const file of [kept, lost]) {
    writeFileSync(file, "item,cost\nrent,1\n");
    await cellroom.run("write", file, "B2", "99");
  }
  rmSync(lost);
  const person = new Person(page, model);
  await page.goto(await cellroom.serve());
  await person.button("All rooms…").click();
  const rooms = page.getByRole("list", { name: "Rooms" }).getByRole("listitem");
  await expect(rooms).toHaveText([/lost.csv.*File is missingUnsaved work/, /kept.csv.*Unsaved work/]);
  await person.inspect("rooms");

  await person.button("Remove the room of kept.csv").click();
  await expect(page.getByRole("dialog")).toContainText("unsaved changes");
  await person.button("Remove").click();
  await expect(rooms).toHaveCount(1);
  expect(existsSync(kept)).toBe(true);
  await person.button("lost.csv").click();
  await expect(person.cell("B2")).toHaveText("99");
});
