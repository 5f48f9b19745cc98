import { expect } from "@playwright/test";
import type { State } from "../src/api/types";
import { test } from "./fixtures";

const question = "Which line do you mean: *revenue* or <b>profit</b>?";
const choices = ["Revenue", "<i>Gross profit</i>, before marketing, salaries, rent and the other costs of running"];
const asks = { tool: "ask_user", args: { question, choices } };

test("a choice goes on with its conversation, and takes the selection of that moment", async ({
  page,
  person,
  model,
}) => {
  await person.chooseModel();
  await person.ask("Add its growth", asks);
  await expect(page.getByText(question, { exact: true })).toBeVisible();
  await expect(page.getByRole("group", { name: "Question" }).getByRole("button")).toHaveText(choices);
  await expect(page.getByLabel("Outcome")).toBeHidden();
  await person.inspect("question");

  await person.click("C8");
  model.script.push("It grew.");
  await person.button("Revenue").click();
  await expect(page.getByRole("article")).toContainText(/Add its growth.*Revenue.*It grew\./s);
  await expect(page.getByRole("group", { name: "Question" })).toBeHidden();
  expect(model.requests.at(-1)).toMatch(/Add its growth.*Revenue/);
  expect(model.requests.at(-1)).toContain("Plan!C8");
});

test("a question can be answered in words, even after a reload", async ({ page, person }) => {
  await person.chooseModel();
  await person.ask("Add its growth", asks);
  await expect(person.button("Revenue")).toBeEnabled();
  await page.reload();
  await person.show("Agent");
  await expect(person.box("Task")).toHaveAttribute("placeholder", "Type your answer");
  await person.ask("Neither: EBITDA", "It grew.");
  await expect(page.getByRole("article")).toContainText(/Add its growth.*Neither: EBITDA.*It grew\./s);
});

test("a question with no choices points to the box", async ({ page, person }) => {
  await person.chooseModel();
  await person.ask("Convert it to euros", { tool: "ask_user", args: { question: "At what rate?" } });
  await expect(page.getByRole("group", { name: "Question" })).toContainText("Type your answer below.");
});

test("the stage under way is named", async ({ page, person }) => {
  // The tool loop names no stages, so one is put in the state on its way to the page.
  await page.route("**/api/state", async (route) => {
    const state = (await (await route.fetch({ timeout: 0 })).json()) as State;
    for (const run of state.room?.runs ?? []) run.stage = "checking the plan";
    await route.fulfill({ json: state });
  });
  await person.chooseModel();
  await person.ask("Add a row", { unfinished: "" });
  await expect(page.getByRole("article").getByRole("status")).toHaveText("Checking the plan…");
  await person.inspect("stage");
  await page.unrouteAll({ behavior: "ignoreErrors" });
});

test("a failed run is labelled, and offers no Resume", async ({ page, person }) => {
  await person.chooseModel();
  await person.ask("Add a row", [{ cell: "Plan!B29", value: "=SUM(" }], "I have added it.");
  await expect(page.getByLabel("Outcome")).toContainText(/^Failed.*did not manage.*Nothing in the workbook/);
  await expect(person.button("Resume")).toBeHidden();
  await person.inspect("failed");
});

test("a server's fault is an error, from which the run resumes", async ({ page, person, model }) => {
  await person.chooseModel();
  await person.ask("Add a row", { status: 400, message: "The model is not loaded." });
  await expect(page.getByLabel("Outcome")).toContainText(/^Error/);
  await expect(page.getByRole("alert")).toContainText("The model is not loaded.");
  await person.inspect("error");
  model.script.push("Here again.");
  await person.button("Resume").click();
  await expect(page.getByText("Here again.")).toBeVisible();
});

test("a proposal's reason heads its card in Review", async ({ page, person }) => {
  const reason = "Net margin = <b>Net income</b> ÷ Revenue, for 6 periods";
  const ops = [{ cell: "Plan!B29:G29", value: "=B26/B8" }];
  await person.chooseModel();
  await person.ask("Add net margin", { tool: "write_locked_cells", args: { ops, reason } }, "Done.");
  await person.button("Review").click();
  await expect(
    page
      .getByRole("article", { name: /^From / })
      .getByRole("paragraph")
      .first(),
  ).toHaveText(reason);
  await person.inspect("reason");
});
