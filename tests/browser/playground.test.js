import assert from "node:assert/strict";
import test from "node:test";
import {
  AWKWARD,
  SITE,
  cell,
  click,
  editor,
  fixSeeds,
  hasMade,
  openTab,
  playground,
  retype,
  save,
  searchEnds,
  sees,
  shows,
} from "./browser.js";
import { openGallery } from "./gallery.js";

/** A triangle of side 6 as a screen reader gets it: `most` in every cell but the one with this number. */
const triangle = (most, other, at) =>
  Array.from({ length: 21 }, (_, i) => (i === at ? other : most)).join(" ");

test("a triangle of side 6 is set up by clicking, solved and stepped through", async (t) => {
  const page = await playground(t, "pegline");
  await openGallery(page);
  await page.getByRole("button", { name: "Triangular peg solitaire" }).click();
  await sees(page, "count(o) == 1");
  await page.getByLabel("n", { exact: true }).fill("6");
  await page.keyboard.press("Enter");
  await shows(page, triangle("o", "_", 0));

  await cell(page, "start", [0, 1]).click();
  await cell(page, "start", [0, 0]).click();
  await click(page, "Draw a goal instead");
  await cell(page, "goal", [0, 1]).click();
  await page
    .getByText("count(o) == 1", { exact: false })
    .and(page.locator("code"))
    .waitFor({ state: "detached" });
  await click(page, "Solve it →");
  await sees(page, "Solved in 19 moves");
  await shows(page, triangle("o", "_", 1));

  await click(page, "Step");
  await page.keyboard.press("ArrowRight");
  await sees(page, "Move 2 of 19");
  const pegs = (await page.locator("#view .centred > svg").getAttribute("aria-label")).match(/o/g);
  assert.equal(pegs.length, 18);
  await click(page, "Back");
  await sees(page, "Move 1 of 19");
  await page.getByLabel("Speed").selectOption("100");
  await click(page, "Play");
  await shows(page, triangle("_", "o", 1));
});

test("a typo is marked where it stands, until it is mended", async (t) => {
  const page = await playground(t, "pegline");
  const text = await editor(page).inputValue();
  await editor(page).fill(text.replace("Peg line", "Pégs 😀").replace("goal ", "gaol "));
  await page
    .locator("#problems")
    .getByText(/line 7.*goal/s)
    .waitFor();
  assert.equal(await page.locator("#colours span.error:not(.remark)").first().textContent(), "gaol");
  await editor(page).fill(text);
  await page.locator("#problems li").first().waitFor({ state: "detached" });
});

test("a long search shows progress and can be cancelled", async (t) => {
  const page = await playground(t, "english");
  await openTab(page, "Solve");
  await page.getByLabel("Strategy").selectOption("iddfs");
  await sees(page, /Searching for [1-9]/);
  await page
    .locator(".figures dd")
    .first()
    .getByText(/^[1-9]/)
    .waitFor();
  const closed = SITE
    ? Promise.race(page.workers().map((worker) => worker.waitForEvent("close")))
    : page.waitForEvent("requestfailed");
  await click(page, "Cancel");
  await closed;
  await sees(page, "Cancelled. Nothing is proved.");
});

test("A* on Romania takes the textbook's f values, beside another strategy", async (t) => {
  const page = await playground(t, "romania");
  await openTab(page, "Search");
  await page.getByLabel("Side by side").check();
  await page.getByLabel("Heuristic").selectOption("straight_line");
  await searchEnds(page);
  const [blind, informed] = await page.locator(".lane").all();
  for (const f of [366, 393, 413, 415, 417, 418]) {
    await click(page, "Step");
    await informed.getByRole("group", { name: "State taken" }).getByText(`= ${f}`).waitFor();
  }
  await informed.getByText("at a cost of 418").waitFor();
  await click(page, "To the end");
  await blind.getByText("at a cost of 450").waitFor();
});

test("an unsolvable board shows its proof on the board", async (t) => {
  const page = await playground(t, "triangle", "--set", "n=7");
  await openTab(page, "Solve");
  await sees(page, "Proved unsolvable.");
  await page.getByRole("img", { name: "The cells' labels" }).first().waitFor();
});

test("a game is played by pointer and keyboard, with a hint and word of a lost position", async (t) => {
  const page = await playground(t, "pegline", "--set", "holes=1");
  await openTab(page, "Play");
  await hasMade(page, "0 moves");
  await click(page, "Hint");
  await sees(page, "The best way takes 8 moves.");
  await cell(page, "play", [1, 0]).click();
  await shows(page, "R _ R B B");
  await cell(page, "play", [1, 0]).focus();
  await page.keyboard.press("ArrowLeft");
  await page.keyboard.press("Enter");
  await shows(page, "_ R R B B");
  await sees(page, "can no longer be won");
  await click(page, "Undo");
  await shows(page, "R _ R B B");
});

test("a peg with two jumps waits for its hole to be clicked", async (t) => {
  const page = await playground(t, "triangle", "--start", "_/oo/oo_", "--set", "n=3");
  await openTab(page, "Play");
  await hasMade(page, "0 moves");
  await cell(page, "play", [0, 2]).click();
  await page.locator(".outline.target").nth(1).waitFor({ state: "attached" });
  await cell(page, "play", [2, 2]).click();
  await shows(page, "_ o o _ _ o");
});

test("a random board differs from the start, and is solvable", async (t) => {
  const page = await playground(t, "flip");
  await fixSeeds(page);
  await click(page, "Random board");
  await page.getByRole("region", { name: "Start" }).getByLabel(/: 0$/).first().waitFor();
  await openTab(page, "Solve");
  await sees(page, "Solved in");
});

test("the states are charted by depth", async (t) => {
  const page = await playground(t, "triangle");
  await openTab(page, "States");
  await sees(page, "3,016 states");
  await page.locator(".layers").waitFor();
  assert.equal(await page.locator(".layers rect").count(), 14);
});

test("a reload keeps the text, the params and the game", async (t) => {
  const page = await playground(t, "jugs");
  await editor(page).fill((await editor(page).inputValue()).replace("Water jugs", "Milk jugs"));
  await page.getByRole("heading", { name: "Milk jugs" }).waitFor();
  await page.getByLabel("b", { exact: true }).fill("7");
  await page.keyboard.press("Enter");
  await page.getByRole("button", { name: "Reset", disabled: false }).waitFor();
  await openTab(page, "Play");
  await click(page, "fill the big jug");
  await shows(page, "small=0 big=7");
  await page.reload();
  await shows(page, "small=0 big=7");
  assert.match(await editor(page).inputValue(), /Milk jugs/);
});

test("a file is opened and saved, and its words stay text", async (t) => {
  const page = await playground(t);
  const buffer = Buffer.from(`\ufeff${AWKWARD.replaceAll("\n", "\r\n")}`);
  await page.locator("#file").setInputFiles({ name: "odd.pz", mimeType: "text/plain", buffer });
  await page.getByRole("heading", { name: "</script><img src=x>" }).waitFor();
  await openTab(page, "Solve");
  await shows(page, '" </script> =1+1 _');
  assert.equal(await page.locator("img").count(), 0);

  assert.deepEqual(await save(page), { name: "odd.pz", text: AWKWARD });
});

test("words that are not reserved are coloured only where they mean something", async (t) => {
  const page = await playground(t);
  const lines = [
    "let near = [a b]",
    "alias . = _ on target",
    "rule go (any): do slide a",
    "  then repeat (ahead): a_ -> _a",
    "  else (back): do nothing",
    "level a_.",
    "expect moves 1 in level 1",
    "counter on in 0..1 = 0",
    "rule free: if (back) > 0 do slide = level, nothing = ahead",
  ];
  await retype(page, lines.join("\n"));
  const coloured = await page.locator("#colours .line").evaluateAll((all) =>
    all.map((line) => {
      const words = line.querySelectorAll(".statement, .keyword, .joiner, .action, .heading");
      return [...words].map((word) => word.textContent).join(" ");
    }),
  );
  assert.deepEqual(coloured, [
    "let",
    "alias on",
    "rule do slide",
    "then repeat ahead ->",
    "else back do nothing",
    "level",
    "expect in level",
    "counter in",
    "rule if do",
  ]);
});
