import { expect, type Page } from "@playwright/test";
import { test, type Person } from "./fixtures";
import { expectTexts } from "./grid";

async function upload(page: Page, person: Person, name: string, content: string): Promise<void> {
  await person.press("Control+o");
  await page.locator("input[type=file]").setInputFiles({ name, mimeType: "text/csv", buffer: Buffer.from(content) });
  await expect(page.getByRole("heading", { name })).toBeVisible();
}

test("a German CSV is shown and typed in its locale, which can be set and undone", async ({ page, person }) => {
  await upload(page, person, "bank.csv", "Datum;Betrag\n15.01.2026;1.234,50\n16.01.2026;99,90\n");
  await expectTexts(person, { B2: "1.234,50", B3: "99,90" });
  await person.enter("B4", "1.500");
  await person.enter("A4", "05.03.2026");
  await person.enter("C4", '=B4/8&" im "&TEXT(A4,"mmmm")');
  await expectTexts(person, { A4: "05.03.2026", B4: "1.500", C4: "187,5 im March" });

  await person.choose("File", "Dates and numbers…");
  await expect(page.getByLabel("Decimal mark")).toHaveValue("comma");
  await page.getByLabel("Decimal mark").selectOption("point");
  await page.getByLabel("Month names").selectOption("German");
  await person.inspect("locale");
  await person.button("Apply").click();
  await expectTexts(person, { B2: "1,234.50", C4: "187.5 im März" });

  await person.click("A1");
  await person.press("Control+z");
  await expectTexts(person, { B2: "1.234,50", C4: "187,5 im March" });
});

test("opening a statement says how its debits were read", async ({ page, person }) => {
  await upload(page, person, "statement.xls", "<table><tr><td>Text<td>Amount<tr><td>Rent<td>5.00 DR</table>");
  await expect(page.getByText("Amounts marked DR are negative")).toBeVisible();
  await person.enter("C2", "=B2<0");
  await expectTexts(person, { B2: "5.00 DR", C2: "TRUE" });
});
