import { expect } from "@playwright/test";
import { test } from "./fixtures";

test("the outcome comes from receipts, and the model's markup stays text", async ({ page, person }) => {
  const boast = '<img src="x"> I have <b>rebuilt</b> the whole plan.';
  await person.chooseModel();
  await person.ask("Rebuild the plan", boast);
  await expect(page.getByText(boast)).toBeVisible();
  await expect(page.getByLabel("Outcome")).toContainText("Nothing in the workbook");
});

test("review shows what else would change, and rejecting leaves no trace", async ({ page, person, cellroom }) => {
  await person.chooseModel();
  await person.click("B18");
  await person.ask("Raise marketing", [{ cell: "Plan!B18", value: "=B8*0.1" }], "Done.");
  await person.button("Review").click();
  const proposal = page.getByRole("article", { name: /^From / });
  await expect(proposal).toContainText("=B8*Assumptions!B17");
  await expect(proposal).toContainText("=B8*0.1");
  await expect(proposal.getByRole("listitem").filter({ hasText: "Plan!B20" })).toContainText("EBITDA");
  await expect(person.cell("B18")).toHaveText("381,280");

  await person.button("Reject").click();
  await expect(page.getByText("Nothing to review")).toBeVisible();
  await person.press("ArrowDown"); // the button has gone, and the keys are the grid's again
  await expect(person.box("Name box")).toHaveValue("B19");
  await expect(person.cell("B18")).toHaveText("285,960");
  expect(await cellroom.input("B18")).toBe("=B8*Assumptions!B17");
});

test("an auto-applied run is undone, but for what a person has edited since", async ({ page, person }) => {
  await person.chooseModel();
  await page.getByRole("radio", { name: "Auto-apply" }).click();
  await person.ask("Fill row 9", [{ cell: "Plan!B9:D9", value: 1 }], "Done.");
  await expect(page.getByLabel("Outcome")).toContainText("wrote Plan!B9:D9");
  await expect(person.cell("C9")).toHaveText("1");
  await person.enter("C9", "2");

  await person.button("Undo this run").click();
  await expect(person.cell("B9")).toHaveText("");
  await expect(person.cell("C9")).toHaveText("2");
  await expect(page.getByText("Left Plan!C9 alone")).toBeVisible();
});

test("Stop ends a run whose model is silent", async ({ page, person, model }) => {
  await person.chooseModel();
  await person.ask("Think for ever", null);
  await expect.poll(() => model.requests.length).toBe(1);
  await person.button("Stop").click();
  await expect(page.getByLabel("Outcome")).toContainText("This run was stopped.");
});

test("with no model chosen, the task is kept", async ({ page, person }) => {
  await person.ask("Add a row");
  await expect(page.getByRole("alert")).toContainText("model");
  await expect(person.box("Task")).toHaveValue("Add a row");
});

test("a model server that is down is named", async ({ page, person, model }) => {
  const { url } = model;
  await person.chooseModel();
  model.close();
  await person.ask("Add a row");
  await expect(page.getByRole("alert")).toContainText(new URL(url).host);
});

test("a model elsewhere is marked as such", async ({ person }) => {
  await person.chooseModel("https://models.invalid/v1"); // only named: nothing is asked of it
  await expect(person.button(/scripted/)).toContainText("Leaves this machine");
});
