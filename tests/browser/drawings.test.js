// Nothing in Set up destroys a drawn board, and every change there can be undone.

import assert from "node:assert/strict";
import test from "node:test";
import {
  cell,
  click,
  fixSeeds,
  openTab,
  playground,
  retype,
  save,
  searchEnds,
  sees,
  setParam,
  settles,
  shows,
} from "./browser.js";
import { choose, draftNames } from "./gallery.js";

const WALK = `param n = 3
param far = 1
start R _{n} #
goal when count(R at (far, 0)) == 1
rule walk (any): R_ -> _R
`;

const PUSH = `alias . = _ on target
alias * = $ on target
rule walk (any): @_ -> _@
rule push (any): @$_ -> _@$
goal all ? except $ at target
start #@$_._#
`;

const [WRITTEN, DRAWN] = ["R _ _ _ #", "R _ _ # #"];

async function paint(page, tool, x, board = "start") {
  await page.getByRole("radio", { name: tool, exact: true }).check();
  await cell(page, board, [x, 0]).click();
  await settles(page);
}

/** Waits for the start, which is the first board. */
async function starts(page, symbols) {
  await settles(page);
  await page.getByRole("region", { name: "Start" }).locator(`.centred > [aria-label="${symbols}"]`).waitFor();
}

async function press(page, keys, symbols) {
  await page.keyboard.press(keys);
  await starts(page, symbols);
}

async function withRules(t, text) {
  const page = await playground(t, "pegline");
  await retype(page, text);
  return page;
}

async function drawn(t) {
  const page = await withRules(t, WALK);
  await paint(page, "#", 3);
  await starts(page, DRAWN);
  return page;
}

test("a drawing stays under a param that it fits, and comes back with its size", async (t) => {
  const page = await drawn(t);
  await setParam(page, "far", 2);
  await starts(page, DRAWN);
  await setParam(page, "n", 4);
  await starts(page, "R _ _ _ _ #");
  await sees(page, "your drawing is set aside");
  await press(page, "Control+z", DRAWN);
  assert.equal(await page.getByLabel("n", { exact: true }).inputValue(), "3");
  await press(page, "Control+y", "R _ _ _ _ #");
  await page.reload();
  await setParam(page, "n", 3);
  await starts(page, DRAWN);
  await openTab(page, "Solve");
  await sees(page, "Solved in 2 moves");
});

test("a drawing stays under an edit to the start that it fits, and comes back after another", async (t) => {
  const page = await drawn(t);
  await retype(page, WALK.replace("R _{n} #", "# _{n} R"));
  await starts(page, DRAWN);
  await sees(page, "Your drawing in Set up stays");
  const longer = WALK.replace("R _{n} #", "R _{n} # #");
  await retype(page, longer);
  await starts(page, "R _ _ _ # #");
  await retype(page, WALK);
  await starts(page, DRAWN);
  await retype(page, longer);
  await click(page, "Undo");
  await starts(page, DRAWN);
  await click(page, "Use the rules' start");
  await starts(page, "R _ _ _ # #");
});

test("an edit to a param in the rules is not hidden by its value in Set up", async (t) => {
  const page = await drawn(t);
  await setParam(page, "far", 2);
  await settles(page);
  await retype(page, WALK.replace("far = 1", "far = 0"));
  await starts(page, DRAWN);
  assert.equal(await page.getByLabel("far").inputValue(), "0");
});

test("Ctrl-Z undoes Reset, Random board, Clear, a goal and a click, also after a reload", async (t) => {
  const page = await drawn(t);
  await click(page, "Reset");
  await starts(page, WRITTEN);
  await page.reload();
  await starts(page, WRITTEN);
  await press(page, "Control+z", DRAWN);
  await fixSeeds(page);
  await click(page, "Random board");
  await page.locator('#view .centred > [aria-label^="_"]').waitFor();
  await press(page, "Control+z", DRAWN);
  await click(page, "Clear");
  await starts(page, "_ _ _ # #");
  await press(page, "Control+z", DRAWN);
  await click(page, "Draw a goal instead");
  await cell(page, "goal", [0, 0]).waitFor();
  await press(page, "Control+z", DRAWN);
  await cell(page, "goal", [0, 0]).waitFor({ state: "detached" });
  await press(page, "Control+z", WRITTEN);
  await press(page, "Control+Shift+z", DRAWN);
  assert.equal(await page.getByLabel("Rule file").inputValue(), WALK);
});

test("a drawing that is set aside keeps its draft", async (t) => {
  const page = await playground(t, "pegline");
  await paint(page, "Blank", 0);
  await setParam(page, "n", 1);
  await starts(page, "R _ _ B");
  await choose(page, "Water jugs");
  assert.deepEqual(await draftNames(page), ["pegline.pz"]);
  await choose(page, "pegline.pz");
  await setParam(page, "n", 2);
  await starts(page, "_ R _ _ B B");
});

test("a drawing that the rules refuse is still shown after a reload, and is undone click by click", async (t) => {
  const page = await withRules(t, `${WALK}never count(R) > 1\n`);
  await paint(page, "R", 1);
  await paint(page, "R", 2);
  await sees(page, "Not finished yet");
  await page.reload();
  await starts(page, "R R R _ #");
  await press(page, "Control+z", "R R _ _ #");
  await paint(page, "Blank", 0);
  await starts(page, "_ R _ _ #");
});

test("a wall on the last target never brings back the level's targets", async (t) => {
  const page = await withRules(t, PUSH);
  const targets = () =>
    page
      .getByRole("region", { name: "Start" })
      .getByLabel(/on target$/)
      .evaluateAll((all) => all.map((it) => it.ariaLabel));
  await paint(page, "Mark: target", 3);
  await paint(page, "#", 4);
  await paint(page, "Blank", 4);
  await paint(page, "#", 3);
  assert.deepEqual(await targets(), []);
  await paint(page, "Blank", 3);
  await paint(page, "Mark: target", 3);
  assert.deepEqual(await targets(), ["(3, 0): blank on target"]);
  await paint(page, "Next symbol", 3);
  assert.deepEqual(await targets(), ["(3, 0): @ on target"]);
  // The wall comes next in the palette, and is passed over.
  await paint(page, "Next symbol", 3);
  assert.deepEqual(await targets(), ["(3, 0): $ on target"]);
});

test("Ctrl-S saves what is being typed in a field", async (t) => {
  const page = await playground(t, "pegline");
  const saveByKey = () => save(page, () => page.keyboard.press("Control+s"));
  await page.getByLabel("holes").fill("1");
  assert.match((await saveByKey()).text, /^param holes = 1$/m);
  await page.getByLabel("Draft name").fill("frogs");
  assert.equal((await saveByKey()).name, "frogs.pz");
  await shows(page, "R R _ B B");
});

test("Search takes up a heuristic that is typed later, unless another was chosen", async (t) => {
  const page = await withRules(t, WALK);
  await openTab(page, "Search");
  await page.getByLabel("Strategy").selectOption("astar");
  await retype(page, `${WALK}heuristic mine = 77\n`);
  assert.equal(await page.getByLabel("Heuristic").inputValue(), "mine");
  await searchEnds(page);
  await click(page, "Step");
  await sees(page, "h 77");
  await page.getByLabel("Heuristic").selectOption("zero");
  await retype(page, `${WALK}heuristic other = 5\n`);
  assert.equal(await page.getByLabel("Heuristic").inputValue(), "zero");
});

test("a drawing that Reset dropped keeps its draft, and Undo brings it back later", async (t) => {
  const page = await playground(t, "pegline");
  await paint(page, "R", 2);
  await click(page, "Reset");
  await starts(page, "R R _ _ B B");
  await choose(page, "Water jugs");
  await page.evaluate(() => sessionStorage.removeItem("rulesolve.undo"));
  await page.reload();
  await choose(page, "pegline.pz");
  await starts(page, "R R _ _ B B");
  await press(page, "Control+z", "R R R _ B B");
});

test("a drawing follows its level when levels are added, and waits for one that is taken out", async (t) => {
  const rules = "goal when count(R at (1, 0)) == 1\nrule walk (any): R_ -> _R\n";
  const [one, other] = ['level "one" R___#\n', 'level "other" _R__#\n'];
  const page = await withRules(t, rules + one);
  await paint(page, "#", 3);
  await retype(page, rules + other + one);
  await starts(page, "_ R _ _ #");
  await click(page, "Next level");
  await starts(page, DRAWN);
  await retype(page, rules + other + other.replace("other", "third") + one.replace("one", "renamed"));
  await starts(page, DRAWN);
  await retype(page, rules + other + other.replace("other", "third") + other.replace("other", "new") + other);
  await starts(page, "_ R _ _ #");
  await sees(page, "The level that you drew on has gone");
  await retype(page, rules + other + other.replace("other", "third") + one);
  await starts(page, DRAWN);
});
