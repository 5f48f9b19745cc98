import { expect, type Page } from "@playwright/test";
import type { RunState, State } from "../src/api/types";
import { test } from "./fixtures";

/** Alters each run as the page is told of it, so that these tests hold whatever makes a run ask, fail or name a stage. */
async function showRunsAs(page: Page, alter: (run: RunState) => Partial<RunState>): Promise<void> {
  await page.route("**/api/state", async (route) => {
    const state = (await (await route.fetch({ timeout: 0 })).json()) as State;
    for (const run of state.room?.runs ?? []) Object.assign(run, alter(run));
    await route.fulfill({ json: state });
  });
}

test.afterEach(({ page }) => page.unrouteAll({ behavior: "ignoreErrors" }));

const question = "Which line do you mean: *revenue* or <b>profit</b>?";
const choices = ["Revenue", "<i>Gross profit</i>, before marketing, salaries, rent and the other costs of running"];

function asking({ status, steps }: RunState): Partial<RunState> {
  if (status !== "done" || steps.at(-1)?.text !== question) return {};
  return { status: "question", choices, steps: steps.map((step) => ({ ...step, kind: "answer" })) };
}

test("a choice goes on with its conversation, and takes the selection of that moment", async ({
  page,
  person,
  model,
}) => {
  await showRunsAs(page, asking);
  await person.chooseModel();
  await person.ask("Add its growth", question);
  await expect(page.getByText(question)).toBeVisible();
  await expect(page.getByRole("group", { name: "Question" }).getByRole("button")).toHaveText(choices);
  await expect(page.getByLabel("Outcome")).toBeHidden();
  await person.inspect("question");

  await person.click("C8");
  model.script.push("It grew.");
  await person.button("Revenue").click();
  await expect(page.getByRole("article")).toContainText(/Add its growth.*Revenue.*It grew\./);
  await expect(page.getByRole("group", { name: "Question" })).toBeHidden();
  expect(model.requests.at(-1)).toMatch(/Add its growth.*Revenue/);
  expect(model.requests.at(-1)).toContain("Plan!C8");
});

test("a question can be answered in words, even after a reload", async ({ page, person }) => {
  await showRunsAs(page, asking);
  await person.chooseModel();
  await person.ask("Add its growth", question);
  await expect(person.button("Revenue")).toBeEnabled();
  await page.reload();
  await person.show("Agent");
  await expect(person.box("Task")).toHaveAttribute("placeholder", "Type your answer");
  await person.ask("Neither: EBITDA", "It grew.");
  await expect(page.getByRole("article")).toContainText(/Add its growth.*Neither: EBITDA.*It grew\./);
});

test("the stage under way is named", async ({ page, person }) => {
  await showRunsAs(page, () => ({ stage: "checking the plan" }));
  await person.chooseModel();
  await person.ask("Add a row", { unfinished: "" });
  await expect(page.getByRole("article").getByRole("status")).toHaveText("Checking the plan…");
  await person.inspect("stage");
});

test("a failed run is labelled, and offers no Resume", async ({ page, person }) => {
  await showRunsAs(page, ({ status }) => (status === "done" ? { status: "failed" } : {}));
  await person.chooseModel();
  await person.ask("Add a row", "I could not write the formula.");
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
