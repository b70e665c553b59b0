import assert from "node:assert/strict";
import test from "node:test";
import {
  PHONE,
  cell,
  click,
  fixSeeds,
  playground,
  resize,
  retype,
  sees,
  settles,
  shows,
  stopLongTimers,
} from "./browser.js";

const WALK = `param n = 2
param far = 1
start R _{n} #
goal when count(R at (far, 0)) == 1
rule walk (any): R_ -> _R
`;

const TILES = "start 1 2 3/4 5 _\ngoal sorted\nrule slide (any): _ ?t -> ?t _\n";

const button = (page, name) => page.getByRole("button", { name, exact: true });

async function openRules(t, text) {
  const page = await playground(t, "pegline");
  await retype(page, text);
  return page;
}

test("typing is not disturbed by what it sets off, nor is the click that ends it", async (t) => {
  const page = await openRules(t, WALK);
  await page.getByLabel("n", { exact: true }).fill("4");
  await page.keyboard.press("Tab");
  await shows(page, "R _ _ _ _ #");
  await page.keyboard.type("3");
  assert.equal(await page.getByLabel("far").inputValue(), "3");
  await button(page, "Solve it →").hover();
  await stopLongTimers(page);
  const line = await page.locator("#colours .line").first().elementHandle();
  await page.mouse.down();
  // The rules compile while the button is held, and are then coloured anew.
  await page.waitForFunction((line) => !line.isConnected, line);
  await page.mouse.up();
  await sees(page, "Solved in 3 moves");
});

test("Random board stays where it is, and works straight after typing", async (t) => {
  const page = await openRules(t, WALK);
  await fixSeeds(page);
  const before = await button(page, "Random board").boundingBox();
  await page.getByLabel("n", { exact: true }).fill("9");
  await click(page, "Random board");
  await page.locator('#view .centred > [aria-label^="_"]').waitFor();
  await cell(page, "start", [10, 0]).waitFor();
  assert.deepEqual(await button(page, "Random board").boundingBox(), before);
  await click(page, "Reset");
  await shows(page, "R _ _ #");
});

test("a symbol that is painted over or cleared stays in the palette", async (t) => {
  const page = await openRules(t, TILES);
  const tool = (name) => page.getByRole("radio", { name, exact: true });
  await tool("1").check();
  await cell(page, "start", [1, 0]).click();
  await settles(page);
  assert.ok(await tool("1").isChecked());
  await page.getByRole("region", { name: "Start" }).getByRole("button", { name: "Clear" }).click();
  await settles(page);
  await page.reload();
  await shows(page, "_ _ _ _ _ _");
  await tool("2").check();
  await cell(page, "start", [0, 1]).click();
  await settles(page);
  await shows(page, "_ _ _ 2 _ _");
  assert.equal(await page.locator(".palette .swatch").count(), 5);
});

test("a goal board is shown only while it is the goal, on a phone too", async (t) => {
  const page = await openRules(t, WALK);
  await resize(page, PHONE);
  assert.equal(await cell(page, "goal", [0, 0]).count(), 0);
  await click(page, "Draw a goal instead");
  await shows(page, "_ _ _ #");
  await page.getByRole("radio", { name: "R", exact: true }).check({ force: true });
  await cell(page, "goal", [2, 0]).click();
  await settles(page);
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 390);
  await click(page, "Solve it →");
  await sees(page, "Solved in 2 moves");
  await page.getByRole("tab", { name: "Set up" }).click();
  await click(page, "Use the rules' goal");
  await cell(page, "goal", [0, 0]).waitFor({ state: "detached" });
  await click(page, "Solve it →");
  await sees(page, "Solved in 1 move");
});
