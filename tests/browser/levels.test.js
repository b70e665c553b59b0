import assert from "node:assert/strict";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import test from "node:test";
import {
  append,
  cell,
  click,
  editor,
  onServer,
  openTab,
  playground,
  retype,
  save,
  sees,
  settles,
  shows,
} from "./browser.js";

const CORRIDORS = `alias . = _ on target
alias * = $ on target
rule walk (any): @_ -> _@
rule push (any): @$_ -> _@$
goal all ? except $ at target
level "Short" @$.
level "<img src=x>" @$_.
level @_$._
`;

const picker = (page) => page.getByLabel("Level", { exact: true });

async function onSecondLevel(t) {
  const page = await playground(t);
  await retype(page, CORRIDORS);
  await click(page, "Next level");
  await shows(page, "@ $ _ _");
  await settles(page);
  return page;
}

const marked = (page) =>
  page
    .getByRole("region", { name: "Start" })
    .getByLabel(/on target$/)
    .evaluateAll((cells) => cells.map((cell) => cell.ariaLabel));

test("a chosen level outlasts a reload and edits, and its title stays text", async (t) => {
  const page = await onSecondLevel(t);
  const names = await picker(page).locator("option").allTextContents();
  assert.deepEqual(names, ["Level 1: Short", "Level 2: <img src=x>", "Level 3"]);
  assert.equal(await page.locator("img").count(), 0);
  await page.reload();
  await shows(page, "@ $ _ _");
  await retype(page, CORRIDORS.replace("@$_.", "@$__."));
  await shows(page, "@ $ _ _ _");
  assert.equal(await picker(page).inputValue(), "2");
  await openTab(page, "Solve");
  await sees(page, "Solved in 3 moves");
  await picker(page).selectOption("1");
  await sees(page, "Solved in 1 move");
});

test("a level that is deleted is not replaced in silence, and a single level needs no picker", async (t) => {
  const page = await onSecondLevel(t);
  await retype(page, CORRIDORS.replace(/level "<[^]*/, ""));
  await sees(page, "there is no level 2");
  await page.locator("#notice").getByRole("button", { name: "Reset" }).click();
  await shows(page, "@ $ _");
  assert.equal(await picker(page).isVisible(), false);
});

test("Save gives the text as it is when only a level was chosen", async (t) => {
  assert.equal((await save(await onSecondLevel(t))).text, CORRIDORS);
});

test("marks are moved by clicks, stay under a painted piece, and are saved", async (t) => {
  const page = await onSecondLevel(t);
  const paint = async (tool, x) => {
    await page.getByRole("radio", { name: tool, exact: true }).check();
    await cell(page, "start", [x, 0]).click();
    await settles(page);
  };
  await paint("Mark: target", 3);
  assert.deepEqual(await marked(page), []);
  await paint("Mark: target", 3);
  await paint("Mark: target", 0);
  assert.deepEqual(await marked(page), ["(0, 0): @ on target", "(3, 0): blank on target"]);
  await paint("Mark: target", 0);
  await paint("Mark: target", 2);
  await paint("$", 3);
  assert.deepEqual(await marked(page), ["(2, 0): blank on target", "(3, 0): $ on target"]);
  assert.equal((await save(page)).text, `${CORRIDORS}\nstart @ $ . *\n`);
  assert.equal(await editor(page).inputValue(), CORRIDORS);
});

test("a drawn board outlasts an edit to another level, and a visit to another", async (t) => {
  const page = await onSecondLevel(t);
  await page.getByRole("radio", { name: "$" }).check();
  await cell(page, "start", [2, 0]).click();
  await append(page, "level @$..\n");
  await shows(page, "@ $ _ _");
  await retype(page, CORRIDORS.replace("@$.", "@_$."));
  await shows(page, "@ $ $ _");
  await picker(page).selectOption("3");
  await shows(page, "@ _ $ _ _");
  await page.reload();
  await picker(page).selectOption("2");
  await shows(page, "@ $ $ _");
});

test(
  "a served pack fills the picker, and Save writes its chosen level into the rules",
  onServer,
  async (t) => {
    const folder = mkdtempSync(join(tmpdir(), "rulesolve-"));
    t.after(() => rmSync(folder, { recursive: true }));
    writeFileSync(join(folder, "own.xsb"), "; One\n#@$.#\n\n; <b>Two\n#@$ .#\n");
    const page = await playground(t, "sokoban", "--levels", join(folder, "own.xsb"));
    await picker(page).selectOption("Level 2: <b>Two");
    await settles(page);
    await page.reload();
    await shows(page, "# @ $ _ _ #");
    assert.match((await save(page)).text, /^start # @ \$ _ \. #$/m);
  },
);
