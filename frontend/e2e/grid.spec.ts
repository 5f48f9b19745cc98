import { expect } from "@playwright/test";
import { test } from "./fixtures";
import { goTo } from "./grid";

test("a small model is built by keyboard, as fast as keys can come", async ({ page, person, cellroom }) => {
  await person.box("Name box").fill("B40");
  await person.press("Enter");
  await expect(person.box("Cell editor")).toBeFocused();
  await person.press("4", "Tab", "2", ".", "5", "Tab", "=");
  await person.press("ArrowLeft", "ArrowLeft", "*", "ArrowLeft", "Enter");
  await expect(person.box("Name box")).toHaveValue("B41");
  await person.press("ArrowUp", "5", "Enter", "ArrowUp", "6", "Enter");
  await expect(person.cell("D40")).toHaveText("15");
  expect(await cellroom.input("D40")).toBe("=B40*C40");
  await expect(page.getByRole("alert")).toHaveCount(0);
});

test("F2 edits, Escape leaves the cell alone, and Delete clears a range", async ({ page, person }) => {
  await person.click("B8");
  await person.press("F2");
  await page.keyboard.type("*0");
  await expect(person.box("Formula bar")).toHaveValue("=SUM(B6:B7)*0");
  await person.press("Escape");
  await expect(person.box("Formula bar")).toHaveValue("=SUM(B6:B7)");

  await person.press("ArrowUp", "Shift+ArrowUp", "Delete");
  await expect(person.cell("B6")).toHaveText("");
  await expect(person.cell("B8")).toHaveText("–");
});

test("the formula bar edits the active cell, and the mouse points at a range", async ({ page, person, cellroom }) => {
  await person.click("B9");
  await person.box("Formula bar").click();
  await page.keyboard.type("=MAX(");
  await page.mouse.move(...(await person.centreOf("B6")));
  await page.mouse.down();
  await page.mouse.move(...(await person.centreOf("C7")));
  await page.mouse.up();
  await page.keyboard.type(")\n");
  await expect(person.cell("B9")).toHaveText("3,160,300");
  expect(await cellroom.input("B9")).toBe("=MAX(B6:C7)");
  await expect(person.box("Cell editor")).toBeFocused();
});

test("a selection shows its sum, average and count", async ({ page, person }) => {
  await person.click("B6");
  await person.press("Control+Shift+ArrowDown");
  await expect(person.box("Name box")).toHaveValue("B6:B8");
  await expect(page.getByLabel("Totals")).toHaveText("Sum 7,625,600 Average 2,541,867 Count 3");
});

test("frozen panes stay while the last row scrolls into sight", async ({ person }) => {
  await goTo(person, "B28");
  await person.press("Control+ArrowDown");
  await expect(person.cell("B1048576")).toHaveAttribute("aria-selected", "true");
  await expect(person.cell("B4")).toHaveText("FY2027");
  await expect(person.cell("B6")).toHaveCount(0);
  await person.press("Control+Home");
  await expect(person.cell("B6")).toHaveText("2,752,000");
});

test("an edit on one sheet shows on another", async ({ person }) => {
  await person.button("Assumptions").click();
  await expect(person.cell("A1")).toHaveText("Assumptions");
  await person.enter("B7", "20");
  await person.button("Plan").click();
  await expect(person.cell("B6")).toHaveText("2,560,000");
});

test("a malformed formula is explained and kept", async ({ page, person }) => {
  await person.enter("B9", "=1+*2");
  await expect(page.getByRole("alert")).toContainText("Enter tries again");
  await expect(person.box("Cell editor")).toHaveValue("=1+*2");
  await person.press("Backspace", "Backspace", "2", "Enter");
  await expect(person.cell("B9")).toHaveText("3");
});

test("an input method's first key reaches the cell", async ({ page, person }) => {
  await person.click("B9");
  const chromium = await page.context().newCDPSession(page);
  await chromium.send("Input.imeSetComposition", { text: "う", selectionStart: 1, selectionEnd: 1 });
  await chromium.send("Input.insertText", { text: "売上" });
  await person.press("Enter");
  await expect(person.cell("B9")).toHaveText("売上");
});

test("scrolling by shifted pixels paints what painting afresh would", async ({ page, person }) => {
  const picture = async () => {
    await page.evaluate(() => new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve))));
    return page.evaluate(() => document.querySelector("canvas")?.toDataURL());
  };
  await page.evaluate(() => document.fonts.ready);
  await page.mouse.move(...(await person.centreOf("C12")));
  const before = await picture();
  for (const [right, down] of [
    [0, 37],
    [53, 0],
    [0, 90],
    [0, -127],
    [-53, 0],
  ] as const) {
    await page.mouse.wheel(right, down);
    if (right !== -53) await expect.poll(picture).not.toBe(before);
  }
  await expect.poll(picture).toBe(before);
});

test("when the server has gone, the page says so and keeps what was typed", async ({ page, person, cellroom }) => {
  await cellroom.stop();
  await expect(page.getByRole("alert")).toContainText("Cellroom is not answering");
  await person.enter("B9", "not lost");
  await expect(person.box("Cell editor")).toHaveValue("not lost");
  await person.inspect("unreachable");
});

test("keys that outrun a slow server reach the cells that they were meant for", async ({ page, person, cellroom }) => {
  await page.route(/api\/(locate|layout|tile|sheet)$/, (route) => void setTimeout(() => void route.continue(), 300));
  await person.click("B6");
  await person.press("Control+ArrowDown", "ArrowDown", "4", "1", "Backspace", "2", "Enter");
  await person.enter("C15", "7");
  await expect.poll(() => cellroom.input("C15")).toBe(7);
  expect(await cellroom.input("B9")).toBe(42);
  expect(await cellroom.input("B6")).toMatch(/^=/);

  await person.box("Name box").fill("Vendors!A4");
  await person.press("Enter", "F2", "s", "Enter", "Shift+F11", "ArrowRight", "x", "Enter");
  await expect.poll(() => cellroom.input("Sheet4!B1")).toBe("x");
  expect(await cellroom.input("Vendors!A4")).toBe("Vendors");

  await person.box("Name box").fill("Nowhere");
  await person.press("Enter", "y", "Enter");
  await expect(page.getByText(/Nowhere/)).toBeVisible();
  expect(await cellroom.input("Sheet4!B2")).toBeUndefined();
});
