// A lecturer's keys and clicker, and what the page remembers between tabs and puzzles.

import assert from "node:assert/strict";
import test from "node:test";
import { click, editor, openTab, playground, replay, searchEnds, sees } from "./browser.js";
import { choose } from "./gallery.js";

const count = (page) => page.locator(".transport .count");

const position = async (page) => Number((await count(page).textContent()).split(" ")[1]);

const hasRun = async (page) => {
  await sees(page, /(Step|Move) \d+ of [1-9]/);
  if (await page.locator(".search").count()) await searchEnds(page);
};

const choices = (page) =>
  page.locator("select, [type=checkbox]").evaluateAll((all) => all.map((it) => it.checked ?? it.value));

/** Each key must go one step, and change nothing else. */
async function pressesEveryKey(page, after) {
  await hasRun(page);
  const [from, chosen] = [await position(page), await choices(page)];
  const seen = [];
  for (const key of ["ArrowRight", "PageDown", "Space", "ArrowLeft", "PageUp", "Shift+Space"]) {
    await page.keyboard.press(key);
    seen.push((await position(page)) - from);
  }
  assert.deepEqual(seen, [1, 2, 3, 2, 1, 0], `after ${after}`);
  assert.deepEqual(await choices(page), chosen, `after ${after}`);
}

async function pick(page, label, value) {
  await page.getByLabel(label).first().focus();
  await page.getByLabel(label).first().selectOption(value);
}

const transportControls = (page) => ({
  "the speed": () => pick(page, "Speed", "5"),
  "the slider": () => page.getByLabel("Position").click({ position: { x: 8, y: 15 } }),
  Step: () => click(page, "Step"),
  Back: () => click(page, "Back"),
  "To the start": () => click(page, "To the start"),
  "Play, focused": () => page.locator(".transport .primary").focus(),
});

async function touchesEach(page, controls) {
  for (const [name, touch] of Object.entries(controls)) {
    await touch();
    await pressesEveryKey(page, name);
  }
}

test("the keys step a search in the playground after each control", async (t) => {
  const page = await playground(t, "romania_graph");
  await touchesEach(page, {
    "the tab": () => openTab(page, "Search"),
    ...transportControls(page),
    "the strategy": () => pick(page, "Strategy", "astar"),
    "the heuristic": () => pick(page, "Heuristic", "zero"),
    "As a tree": () => page.getByLabel("As a tree").check(),
    "the frontier": () => page.getByRole("group", { name: "Frontier" }).click(),
    Rules: () => click(page, "Rules"),
    "the depth bound": async () => {
      await pick(page, "Strategy", "dfs");
      await page.getByLabel("Depth bound").fill("7");
      await page.keyboard.press("Enter");
    },
    "Side by side": () => page.getByLabel("Side by side").press("Enter"),
  });
  assert.equal(await page.locator(".lane").count(), 2);
  assert.match(
    await page.getByRole("note", { name: "Keys" }).innerText(),
    /→.*Page Down.*Space.*←.*Page Up/s,
  );
});

test("the keys step a solution, but not from the editor, and never change the strategy", async (t) => {
  const page = await playground(t, "pegline");
  await touchesEach(page, {
    "the tab": () => openTab(page, "Solve"),
    "the strategy": () => pick(page, "Strategy", "bfs"),
    "a move": () => page.locator(".moves button").first().click(),
  });
  await editor(page).press("ArrowRight");
  await editor(page).press("PageDown");
  assert.equal(await position(page), 1);

  await pick(page, "Strategy", "bidirectional");
  await pick(page, "Strategy", "linear");
  await sees(page, "does not apply");
  for (const key of ["ArrowRight", "PageUp"]) await page.keyboard.press(key);
  assert.equal(await page.getByLabel("Strategy").inputValue(), "linear");
});

test("the keys step a replay page, whose tabs keep their step and the speed", async (t) => {
  const page = await replay(t, ["pegline", "--strategy", "bfs"]);
  await touchesEach(page, transportControls(page));
  await page.keyboard.press("p");
  await sees(page, "Move 12 of 12");
  await page.keyboard.press("PageUp");
  await touchesEach(page, { "the tab": () => openTab(page, "Search"), ...transportControls(page) });
  await page.getByLabel("Position").fill("7");
  await openTab(page, "Answer");
  await sees(page, "Move 11 of 12");
  await openTab(page, "Search");
  await sees(page, "Step 7 of");
  assert.equal(await page.getByLabel("Speed").inputValue(), "5");
});

test("the playground's tabs keep their step, and another puzzle keeps only a strategy that suits it", async (t) => {
  const page = await playground(t, "flip");
  const strategy = page.getByLabel("Strategy");
  await openTab(page, "Solve");
  await strategy.selectOption("linear");
  await hasRun(page);
  await page.getByLabel("Position").fill("2");
  await page.getByLabel("Speed").selectOption("20");
  await openTab(page, "Play");
  await openTab(page, "Solve");
  await sees(page, "Move 2 of");
  assert.equal(await page.getByLabel("Speed").inputValue(), "20");

  await choose(page, "Water jugs");
  await openTab(page, "Solve");
  await sees(page, "Move 0 of");
  assert.equal(await strategy.inputValue(), "auto");
  await openTab(page, "Search");
  await strategy.selectOption("dfs");
  await hasRun(page);
  await page.getByLabel("Position").fill("4");
  await openTab(page, "Set up");
  await openTab(page, "Search");
  await sees(page, "Step 4 of");

  await page.getByLabel("Side by side").check();
  await strategy.last().selectOption("chase");
  await choose(page, "Peg line");
  await openTab(page, "Search");
  await sees(page, /Step 0 of [1-9]/);
  assert.deepEqual(await strategy.evaluateAll((all) => all.map(({ value }) => value)), ["dfs", "astar"]);
});
