import assert from "node:assert/strict";
import test from "node:test";
import {
  MARBLE,
  cell,
  click,
  hasMade,
  holdBack,
  onServer,
  openTab,
  passesThrough,
  play,
  playground,
  retype,
  sees,
  shows,
} from "./browser.js";

const padButton = (page, name) => page.locator(".pad").getByRole("button", { name });

test("a tilt is made by key or by button, and shows each round", async (t) => {
  const page = await play(t, MARBLE);
  assert.equal(await padButton(page, "Go left").isDisabled(), true);
  const states = await passesThrough(page, () => page.keyboard.press("ArrowRight"), "_ _ _ o");
  assert.deepEqual(states, ["o _ _ _", "_ o _ _", "_ _ o _"]);
  await click(page, "Undo");
  await shows(page, "o _ _ _");
  await click(page, "Hint");
  await page.locator('.pad [aria-current="true"]').click();
  await sees(page, "Solved in 1 move.");
});

test("keys that are pressed while a move is awaited are all obeyed, in order", onServer, async (t) => {
  const page = await play(t, "start @__/___\ngoal ___/@__\nrule walk (any): @_ -> _@\n");
  const release = await holdBack(page, "position");
  for (const way of ["Right", "Up", "Right", "Down", "Left"]) await page.keyboard.press(`Arrow${way}`);
  release();
  await sees(page, "4 moves");
  await shows(page, "_ _ _ _ @ _");
});

test("a piece that is clicked stays picked while the keys steer it", async (t) => {
  const rules = "rule go (any) for ?r in [R B]: then repeat (ahead): ?r _ -> _ ?r";
  const page = await play(t, `start R__/_B_/___\ngoal ___/_B_/__R\n${rules}\n`);
  await cell(page, "play", [0, 0]).click();
  await page.keyboard.press("ArrowRight");
  await shows(page, "_ _ R _ B _ _ _ _");
  await page.keyboard.press("ArrowDown");
  await sees(page, "Solved in 2 moves.");
});

test("a colour is chosen by its button or by a cell that has it", async (t) => {
  const rules = "rule flood for ?c in [not *]: then repeat (any): * ?c -> * *";
  const page = await play(t, `start *1121\ngoal all *\n${rules}\n`);
  await padButton(page, "flood ?c=1").click();
  await shows(page, "* * * 2 1");
  await cell(page, "play", [3, 0]).click();
  await shows(page, "* * * * 1");
});

test("the full stop waits a turn", async (t) => {
  const rules = "rule walk (any): @_ -> _@\nrule wait: do nothing\nthen: _M -> M_";
  const page = await play(t, `start @__M\ngoal @M__\n${rules}\n`);
  await page.keyboard.press(".");
  await shows(page, "@ _ M _");
});

test("a follow-up that runs long is given up, and the page goes on", onServer, async (t) => {
  const page = await playground(t, "--time-limit", "1");
  await retype(
    page,
    "counter n in 0..1000000000000 = 0\ngoal when n == 1\nrule go: then repeat: do n = n + 1\n",
  );
  await openTab(page, "Play");
  await sees(page, /could not be worked out.*time limit/);
  await retype(page, MARBLE);
  await shows(page, "o _ _ _");
});

test("a click only picks a piece that has one way to go", async (t) => {
  const rules = "rule go (any) for ?r in [R B]: then repeat (ahead): ?r _ -> _ ?r";
  const page = await play(t, `start R__/B__\ngoal __R/B__\n${rules}\n`);
  await cell(page, "play", [0, 0]).click();
  await page.locator(".outline.chosen").waitFor({ state: "attached" });
  await page.keyboard.press("ArrowRight");
  await sees(page, "Solved in 1 move.");
});

test("a pour is finished by any cell of the tube that takes it", async (t) => {
  const page = await playground(t, "watersort");
  await openTab(page, "Play");
  await hasMade(page, "0 moves");
  await cell(page, "play", [3, 0]).click();
  await cell(page, "play", [2, 4]).click();
  await shows(page, [..."ABC_BCABCABC____A___"].join(" "));
});

test("a follow-up that never settles is told with its move and its states", async (t) => {
  const page = await playground(t);
  await retype(page, "start o__\ngoal __o\nrule go: o_ -> _o then repeat (left right): o_ -> _o\n");
  await openTab(page, "Play");
  const words = await page.locator(".verdict.stopped").innerText();
  assert.match(words, /never settles.*\nin the state _ o _\n[^]*\nafter the move go right/);
});
