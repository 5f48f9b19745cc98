import { expect, type Page } from "@playwright/test";
import { test, type Person } from "./fixtures";
import { addSheet, expectTexts, goTo, pick } from "./grid";

/** Types rows into a new sheet, from A1 on. */
async function typeRows(page: Page, person: Person, ...rows: string[][]): Promise<void> {
  await addSheet(person);
  for (const row of rows) {
    for (const [col, text] of row.entries()) {
      await page.keyboard.type(text);
      await person.press(col < row.length - 1 ? "Tab" : "Enter");
    }
  }
}

const towns = [["Spending"], ["Town", "Spend"], ["Rye", "30"], ["Ely", "10"], ["Rye", "20"], ["Ely", "40"]];

async function hideEly(page: Page, person: Person): Promise<void> {
  await goTo(person, "A4");
  await person.press("Control+Shift+L");
  await expect(person.button("Filter")).toHaveAttribute("aria-pressed", "true");
  await goTo(person, "A2");
  await person.press("Alt+ArrowDown");
  await expect(page.getByRole("checkbox", { name: "Town" })).toHaveCount(0);
  await page.getByRole("checkbox", { name: "Ely" }).uncheck();
  await person.button("Apply").click();
  await expect(person.cell("A4")).toHaveCount(0);
}

test("a filter starts under a title, and its sort takes in appended rows but no hidden one", async ({
  page,
  person,
  cellroom,
}) => {
  await typeRows(page, person, ...towns);
  await hideEly(page, person);
  await person.enter("A7", "Rye");
  await person.enter("B7", "5");
  await goTo(person, "B3");
  await person.button("Sort").click();
  await pick(page, "Sort A to Z");
  await expectTexts(person, { A1: "Spending", B2: "Spend", B3: "5", B5: "20", B7: "30" });
  expect([await cellroom.input("Sheet4!B4"), await cellroom.input("Sheet4!B6")]).toEqual([10, 40]);
  await person.inspect("sorted");
});

test("Ctrl+D copies from the row seen above", async ({ page, person, cellroom }) => {
  await typeRows(page, person, ...towns);
  await person.enter("C4", "unseen");
  await person.enter("C3", "=B3*2");
  await hideEly(page, person);
  await goTo(person, "C5");
  await person.press("Control+d");
  await expectTexts(person, { C5: "40" });
  expect(await cellroom.input("Sheet4!C4")).toBe("unseen");
});

test("a total keeps the rows that are moved down, and takes in one filled above it", async ({
  page,
  person,
  cellroom,
}) => {
  await typeRows(page, person, ["10"], ["20"], ["30"], [""], [""], ["=SUM(A1:A3)"]);
  await goTo(person, "A2:A3");
  await person.press("Control+x");
  await goTo(person, "A3");
  await person.press("Control+v");
  await expectTexts(person, { A2: "", A4: "30", A6: "60" });
  await person.enter("A5", "40");
  await expectTexts(person, { A6: "100" });
  expect(await cellroom.input("Sheet4!A6")).toBe("=SUM(A1:A5)");
  await person.press("Control+z");
  await expectTexts(person, { A5: "", A6: "60" });
});

test("what is typed takes the meaning and the format that Excel gives it", async ({ page, person }) => {
  await typeRows(page, person, ["10%", "$1,200", "=DATE(2027,1,31)"]);
  await person.enter("A1", "25");
  await person.enter("D1", "=B1*A1");
  await expectTexts(person, { A1: "25%", C1: "2027-01-31", D1: "$300" });
  await person.enter("E1", "=SUMIFS(B:B,YEAR(C:C),2027)");
  await expect(page.getByText("must be a range of cells").first()).toBeVisible();
  await person.inspect("typed");
});
