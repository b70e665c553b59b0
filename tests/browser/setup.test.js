import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import test from "node:test";
import {
  append,
  binary,
  cell,
  click,
  editor,
  holdBack,
  onServer,
  openTab,
  playground,
  save,
  sees,
  setParam,
  settles,
  shows,
} from "./browser.js";

const solved = (input) => JSON.parse(spawnSync(binary, ["-", "--format", "json"], { input }).stdout);

test("while a set-up is refused, no tab answers for another board", async (t) => {
  const page = await playground(t, "triangle");
  await page.getByLabel("hole_x").fill("3");
  await openTab(page, "Solve");
  await sees(page, "This setup cannot be used");
  for (const tab of ["Play", "Search", "States", "Solve"]) {
    await openTab(page, tab);
    await sees(page, "There is no puzzle until the set-up is mended.");
  }
  await append(page, "// other rules");
  await page.reload();
  await sees(page, "There is no puzzle until the set-up is mended.");
  await click(page, "Reset");
  await sees(page, "Solved in 13 moves");
});

test("an answer goes when an edit to the rules makes the set-up unusable", async (t) => {
  const page = await playground(t, "jugs", "--set", "a=0");
  await openTab(page, "Solve");
  await sees(page, "Proved unsolvable.");
  await append(page, "never a == 0");
  await sees(page, "There is no puzzle until the set-up is mended.");
});

test("no answer is sought for the old set-up while the new one compiles", onServer, async (t) => {
  const page = await playground(t, "pegline");
  const asked = [];
  page.on("request", (request) => request.url().endsWith("/solve") && asked.push(request.postDataJSON()));
  const release = await holdBack(page, "compile");
  await setParam(page, "holes", 1);
  await openTab(page, "Solve");
  release();
  await sees(page, "Solved in 8 moves");
  assert.deepEqual(
    asked.map(({ source }) => source.setup.params),
    [{ holes: "1" }],
  );
});

test("Save writes the params and the boards that are being solved", async (t) => {
  const page = await playground(t, "triangle");
  const text = await editor(page).inputValue();
  await setParam(page, "n", 3);
  await shows(page, "_ o o o o o");
  for (const point of [
    [0, 0],
    [0, 2],
    [1, 2],
    [2, 2],
    [1, 1],
  ]) {
    await cell(page, "start", point).click();
    await settles(page);
  }
  await click(page, "Draw a goal instead");
  await cell(page, "goal", [0, 2]).click();
  const saved = await save(page);
  assert.match(saved.text, /^param n = 3$/m);
  assert.doesNotMatch(saved.text, /^(goal when|expect)/m);
  assert.deepEqual(solved(saved.text).path, ["o/o _/_ _ _", "_/_ _/o _ _"]);
  await sees(page, "with the boards and params from Set up written in");
  assert.equal(await editor(page).inputValue(), text);
});

test("Save says so when the set-up cannot be written, and still saves the rules", async (t) => {
  const page = await playground(t, "triangle", "--set", "hole_x=3");
  assert.equal((await save(page)).text, await editor(page).inputValue());
  await sees(page, "Saved triangle.pz without its set-up: there is no cell at (3, 0)");
});
