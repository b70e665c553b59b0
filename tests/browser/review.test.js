import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import test from "node:test";
import {
  binary,
  cell,
  click,
  editor,
  fixSeeds,
  hasMade,
  onServer,
  openTab,
  playground,
  retype,
  sees,
  settles,
  shows,
} from "./browser.js";

const PUSHING = `alias . = _ on target
alias * = $ on target
alias + = @ on target
rule walk (any): @_ -> _@
rule push (any): @$_ -> _@$
`;

/** Its last line has no end, and its second level has a goal of its own. */
const ROOMS = `${PUSHING}goal when count($ at (3, 0)) == 1
level "<img src=x>" @$__
level
  @$._
  ____
  ____
  goal all ? except $ at target
expect moves 2
expect moves 1 in level 2 // the end`;

function fileOf(t, text, name = "mine.pz") {
  const folder = mkdtempSync(join(tmpdir(), "rulesolve-"));
  t.after(() => rmSync(folder, { recursive: true }));
  writeFileSync(join(folder, name), text);
  return join(folder, name);
}

const run = (...words) => spawnSync(binary, words, { encoding: "utf8" });

async function reviewing(t, text, ...flags) {
  const page = await playground(t, fileOf(t, text), ...flags);
  await openTab(page, "Review");
  return page;
}

const boards = (page) =>
  page.locator("#view .centred > svg").evaluateAll((all) => all.map((board) => board.ariaLabel));

const offers = (page) => page.getByRole("list", { name: "Levels found" }).getByRole("listitem");

/** Stops the search as soon as it has beaten a level of so many moves, and returns the best offer's moves. */
async function makeHarder(page, given = 1) {
  await fixSeeds(page);
  // The page presses Stop itself, so that the search cannot get further while the test reacts.
  await page.locator("#view").evaluate((view, given) => {
    const stopIfHarder = () => {
      const best = view.textContent.match(/the best so far: (\d+) moves/)?.[1];
      if (best > given) view.querySelector(".pending:has(progress) button").click();
    };
    new MutationObserver(stopIfHarder).observe(view, { childList: true, subtree: true });
  }, given);
  await click(page, "Make it harder");
  return Number.parseInt(await offers(page).first().getByRole("heading").textContent());
}

const onBest = (page, name) => offers(page).first().getByRole("button", { name }).click();

async function addBest(page) {
  await onBest(page, "Add to rules");
  await offers(page).first().getByRole("button", { name: "Added" }).waitFor();
  await settles(page);
  return editor(page).inputValue();
}

test("the findings are the command line's", async (t) => {
  const page = await playground(t, "tilt", "--level", "2");
  await openTab(page, "Review");
  await sees(page, "The shortest solution has 9 moves.");
  const printed = run("review", "tilt", "--level", "2").stdout.replace(/\s+/g, " ").replaceAll("`", "");
  const sentences = await page.locator(".finding p").allTextContents();
  assert.ok(sentences.length >= 4);
  for (const sentence of sentences) assert.ok(printed.includes(sentence), sentence);
});

test("two solutions are stepped side by side from where they part", async (t) => {
  const goals = "goal when count(a at (2, 1)) == 1\ngoal when count(a at (1, 2)) == 1\n";
  const page = await reviewing(t, `start\n  a##\n  ___\n  #_#\n${goals}rule go (any): a_ -> _a\n`);
  await sees(page, "Two solutions part after 2 moves");
  const places = async () => (await boards(page)).map((label) => label.replace(/[^a#_]/g, "").indexOf("a"));
  assert.deepEqual((await places()).sort(), [5, 7]);
  await click(page, "Back");
  assert.deepEqual(await places(), [4, 4]);
});

test("needless pieces and rules, and the earliest fatal move, are shown as text and on the board", async (t) => {
  const page = await reviewing(
    t,
    `${PUSHING}start\n  @ $ .\n  _ '<img>' _\n  _ _ _\ngoal all ? except $ at target\n`,
  );
  await sees(page, "1 needless piece: <img> at (1, 1)");
  await sees(page, "can do without the rule walk");
  assert.equal(await page.locator(".outline.needless").count(), 1);
  assert.equal(await page.locator("img").count(), 0);

  await retype(page, "start ab_\ngoal _ab\nrule step: ?p _ -> _ ?p\nrule eat: ab -> _a\n");
  await sees(page, "The earliest fatal move is move 1: eat");
  await click(page, "The earliest fatal move");
  await shows(page, "_ a _");
  await click(page, "Back");
  await shows(page, "a b _");
});

test("an unsolvable level shows its proof, and a refusal is a plain message", async (t) => {
  const page = await reviewing(t, "start ___\ngoal o_o\nrule pair: __ -> oo\n");
  await sees(page, "Proved unsolvable.");
  await page.getByRole("heading", { name: "Proof" }).waitFor();
  await click(page, "Make it harder");
  await sees(page, "this level has no pieces to move");
});

test("what a limit left open is not claimed, and no flag is named", onServer, async (t) => {
  const page = await playground(t, "sokoban", "--level", "4", "--time-limit", "1");
  await openTab(page, "Review");
  await sees(page, /not known|undecided|Lost: /);
  assert.doesNotMatch(await page.locator("#view").textContent(), /--/);
});

test("a search that is stopped early offers what it found, and outlasts another tab", async (t) => {
  const page = await playground(t, "tilt", "--level", "2");
  await openTab(page, "Review");
  await page.getByLabel("Only one solution").check();
  const moves = await makeHarder(page, 9);
  await sees(page, "Stopped: the search was interrupted.");
  await openTab(page, "Solve");
  await openTab(page, "Review");
  const file = fileOf(t, await addBest(page));
  const { cost, unique } = JSON.parse(run("review", file, "--level", "5", "--format", "json").stdout);
  assert.deepEqual({ cost, unique }, { cost: moves, unique: true });
});

test("a level is appended with its marks and its goal, and undo takes it out", async (t) => {
  const page = await reviewing(t, ROOMS, "--level", "2");
  await click(page, "Rules");
  const moves = await makeHarder(page);
  await onBest(page, "Review");
  await sees(page, `The shortest solution has ${moves} moves.`);
  await click(page, "Results");
  const text = await addBest(page);
  assert.ok(text.startsWith(`${ROOMS}\n`));
  const { status, stdout } = run("test", fileOf(t, `${text}expect moves ${moves} in level 3\n`));
  assert.equal(status, 0, stdout);
  assert.equal(await page.getByText("The rules were edited").count(), 0);
  await page.keyboard.press("ControlOrMeta+z");
  assert.equal(await editor(page).inputValue(), ROOMS);
  await offers(page).first().getByRole("button", { name: "Add to rules" }).waitFor();
});

test("playing and adding an offer keep the file's start, a drawn board and the game", async (t) => {
  const rules = `${PUSHING}start\n  @$._\n  ____\n  ____\ngoal when count($ at target) == 1\nexpect moves 1\n`;
  const page = await playground(t, fileOf(t, rules));
  await page.getByRole("radio", { name: "$" }).check();
  await cell(page, "start", "3,2").click();
  await settles(page);
  await openTab(page, "Play");
  await page.getByRole("list", { name: "Legal moves" }).getByRole("button").first().click();
  const work = () =>
    page.evaluate(() => {
      const { setup, game } = JSON.parse(sessionStorage.getItem("rulesolve.page")).draft;
      return { setup, played: game?.played };
    });
  await hasMade(page, "1 move");
  const before = await work();
  assert.ok(before.setup.start);
  await openTab(page, "Review");
  const moves = await makeHarder(page);
  await onBest(page, "Play");
  await page.getByRole("list", { name: "Legal moves" }).getByRole("button").first().click();
  await hasMade(page, "1 move");
  await click(page, "Results");
  const text = await addBest(page);
  await settles(page);
  assert.equal(await page.getByLabel("Level", { exact: true }).inputValue(), "1");
  await click(page, "Previous level");
  await settles(page);
  assert.deepEqual(await work(), before);
  assert.equal(run("test", fileOf(t, `${text}expect moves ${moves} in level 1\n`)).status, 0);
});

test("a level that would turn the file's line into a grid is not added", async (t) => {
  const rules = "start a_b\ngoal when count(a at (1, 0)) == 1\nrule go (any): a_ -> _a\n";
  const page = await reviewing(t, rules, "--start", "a_b/___");
  await makeHarder(page);
  await onBest(page, "Add to rules");
  await sees(page, "would change the file's other levels");
  assert.equal(await editor(page).inputValue(), rules);
});
