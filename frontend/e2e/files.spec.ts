import { readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import { expect } from "@playwright/test";
import { savedCell } from "./cellroom";
import { test } from "./fixtures";

test("a CSV is uploaded, edited and downloaded", async ({ page, person }) => {
  await person.press("Control+o");
  const buffer = Buffer.from("item,count\n<b>bolts</b>,4\n");
  await page.locator("input[type=file]").setInputFiles({ name: "stock.csv", mimeType: "text/csv", buffer });
  await expect(person.cell("A2")).toHaveText("<b>bolts</b>");
  await person.enter("B2", "5");

  await person.press("Control+s");
  const downloading = page.waitForEvent("download");
  await person.button("Download instead").click();
  const download = await downloading;
  expect(download.suggestedFilename()).toBe("stock.csv");
  expect(readFileSync(await download.path(), "utf8")).toBe("item,count\n<b>bolts</b>,5\n");
});

test("a file that cannot be opened says why, and the open workbook stays", async ({ page, person, cellroom }) => {
  const broken = path.join(cellroom.home, "broken.xlsx");
  writeFileSync(broken, readFileSync(cellroom.sample).subarray(0, 500));
  await person.press("Control+o");
  await person.box("Path").fill(broken);
  await person.press("Enter");
  await expect(page.getByRole("alert")).toContainText("broken.xlsx");
  await expect(person.box("Path")).toHaveValue(broken);
  await person.press("Escape");
  await expect(page.getByRole("heading", { name: "Sample plan.xlsx" })).toBeVisible();
});

test("Save as asks before it replaces a file, and Save then goes there", async ({ page, person, cellroom }) => {
  const other = path.join(cellroom.home, "other.xlsx");
  writeFileSync(other, "precious");
  await person.press("Control+Shift+s");
  await person.box("Path").fill(other);
  await person.press("Enter");
  await expect(page.getByRole("alert")).toContainText("other.xlsx");
  expect(readFileSync(other, "utf8")).toBe("precious");

  await person.button("Replace").click();
  await expect(page.getByRole("heading", { name: "other.xlsx" })).toBeVisible();
  await person.enter("B9", "7");
  await person.press("Control+s");
  await expect.poll(() => savedCell(other, "B9").value).toBe("7");
  expect(savedCell(cellroom.sample, "B9").value).toBeUndefined();
});

test("a closed workbook is among the recent ones, with its unsaved changes", async ({ page, person }) => {
  await person.enter("B9", "kept");
  await person.button("File").click();
  await page.getByRole("menuitem", { name: "Close" }).click();
  await person.button(/^Sample plan.xlsx/).click();
  await expect(person.cell("B9")).toHaveText("kept");
  await expect(page.getByLabel("Saved state")).toHaveText("Unsaved changes");
});

test("a CSV whose dates can be read two ways asks which", async ({ page, person }) => {
  await person.press("Control+o");
  const buffer = Buffer.from("due,month\n03/04/2027,\n");
  await page.locator("input[type=file]").setInputFiles({ name: "due.csv", mimeType: "text/csv", buffer });
  await page.getByRole("combobox").selectOption("dmy");
  await person.button("Open").click();
  await expect(person.cell("A1")).toHaveText("due");
  await person.enter("B2", "=MONTH(A2)");
  await expect(person.cell("B2")).toHaveText("4");
});
