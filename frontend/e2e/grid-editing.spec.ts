import { expect } from "@playwright/test";
import { savedCell } from "./cellroom";
import { Person, test } from "./fixtures";
import { addSheet, cornerOf, dragMouse, expectTexts, goTo, pick } from "./grid";

test.use({ permissions: ["clipboard-read", "clipboard-write"] });

test("a model is built and formatted by keyboard alone, across sheets", async ({ page, person, cellroom }) => {
  await addSheet(person);
  for (const text of ["Growth", "10%\nSales"]) {
    await page.keyboard.type(text);
    await person.press("Tab");
  }
  await person.press("=", "Control+PageUp", ...Array<string>(7).fill("ArrowDown"), "ArrowRight", "F4");
  await expect(person.box("Formula bar")).toHaveValue("=Plan!$B$8");
  await person.press("Tab");
  await page.keyboard.type("=rou");
  await expect(page.getByRole("option", { selected: true })).toContainText("ROUND");
  await person.inspect("suggestions");
  await person.press("Tab", "ArrowLeft", "*", "(", "1", "+", "ArrowUp", "ArrowLeft", "F4", ")", ",", "0");
  await expect(page.getByRole("status", { name: "Function" })).toContainText("ROUND(number, ");
  await person.inspect("formula");
  await person.press("Enter");
  await goTo(person, "C2:E2");
  await person.press("Control+r", "Control+Shift+Digit1", "Control+b");
  await goTo(person, "F2");
  await person.press("Alt+=");
  await expect(person.box("Cell editor")).toHaveValue("=SUM(B2:E2)");
  await person.press("Enter");
  await expectTexts(person, { C2: "4,194,080.00", E2: "5,074,837.00" });
  expect(await cellroom.input("Sheet4!E2")).toBe("=ROUND(D2*(1+$B$1),0)");

  await person.press("Control+z", "Control+z", "Control+z");
  await expectTexts(person, { F2: "", E2: "5,074,837" });
});

const excelsTable = `<html><head><style><!--td {mso-number-format:General;}
.xl65 {font-weight:700; background:yellow;} .xl66 {mso-number-format:"\\#\\,\\#\\#0\\.0";} .xl67 {mso-number-format:"\\@";}--></style></head>
<body><table><!--StartFragment--><tr><td class=xl65 colspan=2>&lt;img src=x onerror=alert(1)&gt;</td></tr>
<tr><td class=xl67>007</td><td class=xl66 align=right>1,234.5<img src="x" onerror="alert(2)"></td></tr><!--EndFragment--></table></body></html>`;

test("Excel's text and tables are pasted, and markup in them stays text", async ({ page, person, cellroom }) => {
  page.on("dialog", () => expect.soft("markup ran").toBe(""));
  const paste = async (at: string, forms: Record<string, string>) => {
    await goTo(person, at);
    await person.box("Cell editor").evaluate((box, forms) => {
      const clipboardData = new DataTransfer();
      for (const [type, text] of Object.entries(forms)) clipboardData.setData(type, text);
      box.dispatchEvent(new ClipboardEvent("paste", { clipboardData, cancelable: true }));
    }, forms);
  };
  await addSheet(person);
  await paste("A1", { "text/plain": 'Item\tShare\r\n"two\nlines"\t12.5%\r\n<b>bold</b>\t(1,200)\r\n' });
  await expectTexts(person, { A2: "two lines", B2: "12.5%", A3: "<b>bold</b>" });
  await expect(person.box("Name box")).toHaveValue("A1:B3");
  await paste("D1", { "text/plain": "unused", "text/html": excelsTable });
  await expectTexts(person, { D1: "<img src=x onerror=alert(1)>", D2: "007", E2: "1,234.5" });
  await expect(person.button("Bold")).toHaveAttribute("aria-pressed", "true");
  await expect(person.button("Merge and centre")).toHaveAttribute("aria-pressed", "true");
  expect(await Promise.all(["B3", "D2", "E2"].map((cell) => cellroom.input(`Sheet4!${cell}`)))).toEqual([
    -1200,
    "007",
    1234.5,
  ]);
  await expect(page.locator("main img, main b")).toHaveCount(0);
  await person.inspect("pasted");

  await paste("G1", { "text/plain": "01/02/2026\t1.200,50\n13/02/2026\t1.500\n14/02/2026\t2,5\n02/15/2026\topen\n" });
  await expectTexts(person, { G4: "02/15/2026", H4: "open" });
  const firstOfFebruary = 46054;
  expect([await cellroom.input("Sheet4!G1"), await cellroom.input("Sheet4!H2")]).toEqual([firstOfFebruary, 1500]);
});

// Chromium parses what is copied, and logs that the page's policy keeps its styles from applying. The usual person would fail on that.
test("a copy keeps its formulas here and gives Excel a table, and a cut takes its references along", async ({
  page,
  model,
  cellroom,
}) => {
  const person = new Person(page, model);
  await page.goto(await cellroom.serve());
  await person.button(/^Try the sample/).click();
  await expect(person.cell("A8")).toHaveText("Total revenue");
  const onClipboard = () => page.evaluate(() => navigator.clipboard.readText());
  await goTo(person, "A8:B8");
  await person.press("Control+c");
  await expect.poll(onClipboard).toBe("Total revenue\t3,812,800");
  const pasted = page.evaluate(
    () =>
      new Promise((resolve) =>
        addEventListener("paste", (event) => resolve(event.clipboardData?.getData("text/html"))),
      ),
  );
  await goTo(person, "A9");
  await person.press("Control+v");
  await expect.poll(() => cellroom.input("B9")).toBe("=SUM(B7:B8)");
  expect(await pasted).toContain('x:num="3812800"');
  await goTo(person, "A15");
  await person.press("Control+Shift+v");
  await expect.poll(() => cellroom.input("B15")).toBe(3812800);

  await goTo(person, "B15");
  await person.enter("C15", "=B15");
  await goTo(person, "B15");
  await person.press("Control+x", "ArrowRight", "ArrowRight", "Control+v");
  await expect.poll(() => cellroom.input("C15")).toBe("=D15");
  await expect(person.cell("B15")).toHaveText("");
});

test("the mouse fills a series, resizes a column and inserts a row, and the file has it all", async ({
  page,
  person,
  cellroom,
}) => {
  await person.enter("B9", "Nov");
  await person.click("B9");
  await dragMouse(page, await cornerOf(page, person, "B9"), await person.centreOf("D9"));
  await expectTexts(person, { C9: "Dec", D9: "Jan" });

  const [edge] = await cornerOf(page, person, "B1");
  const header = ((await page.locator(".stage").boundingBox())?.y ?? 0) + 10;
  const rightOfB = async () => (await cornerOf(page, person, "B1"))[0];
  await dragMouse(page, [edge, header], [edge + 70, header]);
  await expect.poll(rightOfB).toBe(edge + 70);
  await page.mouse.dblclick(edge + 70, header);
  await expect.poll(rightOfB).toBeLessThan(edge);

  await page.mouse.click(...(await person.centreOf("C7")), { button: "right" });
  await person.inspect("menu");
  await pick(page, "Insert rows above");
  await expectTexts(person, { A7: "", A8: "Subscriptions" });
  await expect(person.box("Cell editor")).toBeFocused();
  await person.button("Fill colour").click();
  await person.inspect("colours");
  await pick(page, "light yellow");

  await person.button("Plan").click({ button: "right" });
  await pick(page, "Rename sheet…");
  await person.box("Name").fill("Base/case");
  await person.press("Enter");
  await expect(page.getByRole("dialog")).toContainText("cannot name a sheet");
  await person.box("Name").fill("Base case");
  await person.press("Enter");
  await expect(person.button("Base case")).toBeVisible();
  await person.press("Control+s");
  await expect.poll(() => savedCell(cellroom.sample, "B9").formula).toBe("SUM(B6:B8)");
});

test("a list is sorted, filtered, searched and replaced in", async ({ page, person, cellroom }) => {
  await goTo(person, "Vendors!A5");
  await person.button("Sort").click();
  await pick(page, "Sort A to Z");
  await expectTexts(person, { A4: "Vendor", A5: "Brightmark Labels", A15: "Total" });

  await person.press("Control+Shift+L");
  await expect(person.button("Filter")).toHaveAttribute("aria-pressed", "true");
  await goTo(person, "B4");
  await person.press("Alt+ArrowDown");
  await page.getByRole("checkbox", { name: "Green coffee" }).uncheck();
  await person.inspect("filter");
  await person.button("Apply").click();
  await expect(person.cell("A8")).toHaveCount(0);
  await goTo(person, "C5:C9");
  await person.press("Delete");
  await expect(person.cell("C9")).toHaveText("");
  expect(await cellroom.input("Vendors!C8")).toBe("Colombia");

  await person.press("Control+Home", "Control+h");
  await person.box("Find").fill("united*");
  await person.press("Enter");
  await expect(page.getByLabel("Matches")).toHaveText("1 of 2");
  await person.box("Replace with").fill("USA");
  await person.inspect("find");
  await person.button("Replace all").click();
  await expect(person.cell("C11")).toHaveText("USA");
});

test("arrows lead to a cell's precedents and dependents, at any zoom", async ({ page, person }) => {
  const arrows = page.getByRole("status", { name: "Arrows" });
  await goTo(person, "C13");
  await person.press("Alt+[");
  await expect(arrows).toContainText("C13 reads Plan!C8, Plan!C11:C12");
  await person.press("Alt+[");
  await expect(arrows).toContainText("Plan!C6:C7");
  await person.inspect("precedents");
  await person.press("Alt+]", "Control+Alt+-");
  await expect(arrows).toContainText("C13 is read by");
  await expect(person.button("Zoom: 90%")).toBeVisible();
  await goTo(person, "D6");
  await person.press("Escape", "Control+[");
  await expect(arrows).toBeHidden();
  await expect(person.cell("A1")).toHaveText("Assumptions");
  await expect(person.box("Name box")).toHaveValue("D6");
});

test("an agent's write lands beside a formula that is being typed", async ({ page, person, cellroom }) => {
  const { revision } = (await cellroom.run("read", cellroom.sample, "A1")) as { revision: number };
  await person.click("B9");
  await page.keyboard.type("=C9+");
  await cellroom.tool("write_locked_cells", { ops: [{ cell: "C9", value: 40 }], baseVersion: revision }, "--apply");
  await expect(person.cell("C9")).toHaveText("40");
  await page.keyboard.type("2\n");
  await expect(person.cell("B9")).toHaveText("42");
});

test("Stop gives up an edit that would calculate for hours, and keeps what was typed", async ({ page, person }) => {
  const slow = "=SUMPRODUCT(MOD(SEQUENCE(1000000),ROW()))";
  await addSheet(person);
  await goTo(person, "A1:A200000");
  await page.keyboard.type(slow);
  await person.press("Control+Enter");
  await expect(page.getByRole("progressbar", { name: "Calculating" })).toBeVisible();
  await person.inspect("calculating");
  await person.button("Stop").click();
  await expect(page.getByText("Cancelled. Nothing was changed.")).toBeVisible();
  await expect(person.box("Formula bar")).toHaveValue(slow);
  await person.press("Escape");
  await expect(person.cell("A1")).toHaveText("");
});
