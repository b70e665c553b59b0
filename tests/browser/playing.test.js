// Playing a pack: going from level to level, keeping score, sharing it, and pressing buttons quickly.

import assert from "node:assert/strict";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import test from "node:test";
import {
  PHONE,
  append,
  click,
  hasMade,
  holdBack,
  onServer,
  openTab,
  play,
  playground,
  resize,
  retype,
  sees,
  serve,
  settles,
  shows,
  stopLongTimers,
  visit,
} from "./browser.js";

/** The first level takes one push, and the second a step and two pushes. */
const CORRIDORS = `// Push the box ($) home. Levels are drawn in the usual XSB characters.
alias . = _ on target
rule walk "walk {direction}" (any): @_ -> _@
rule push "push {direction}" (any): @$_ -> _@$
goal all ? except $ at target
level "Short" _@$.
level "Long" @_$_.
`;

const levelNames = (page) => page.getByLabel("Level", { exact: true }).locator("option").allTextContents();
const lists = (page, name) =>
  page.locator("#levels option", { hasText: name }).waitFor({ state: "attached" });

async function steer(page, ...keys) {
  for (const key of keys) await page.keyboard.press(`Arrow${key}`);
}

/** Presses in one place, as fast as a double click. */
async function pressQuickly(page, button, clickCount) {
  const { x, y, width, height } = await button.boundingBox();
  await page.mouse.click(x + width / 2, y + height / 2, { clickCount, delay: 30 });
}

test("a win offers the next level, and the picker keeps the best score through reloads and edits", async (t) => {
  const page = await play(t, CORRIDORS);
  await steer(page, "Left", "Right", "Right");
  await sees(page, "Solved in 3 moves");
  await lists(page, "✓ Level 1: Short (best 3, shortest 1)");
  await click(page, "Restart");
  await hasMade(page, "0 moves");
  await steer(page, "Right");
  await lists(page, "best 1, shortest 1");
  await click(page, "Restart");
  await hasMade(page, "0 moves");
  await steer(page, "Left", "Right", "Right");
  await click(page, "Next level →");
  await shows(page, "@ _ $ _ _");

  await page.reload();
  await hasMade(page, "0 moves");
  assert.deepEqual(await levelNames(page), ["✓ Level 1: Short (best 1, shortest 1)", "Level 2: Long"]);
  await steer(page, "Right", "Right", "Right");
  await sees(page, "2 of 2 levels done.");
  assert.equal(await page.getByRole("button", { name: "Next level →" }).count(), 0);
  await retype(page, CORRIDORS.replace('level "Short"', 'level "New" @$._\nlevel "Short"'));
  await lists(page, "✓ Level 2: Short (best 1, shortest 1)");
  await append(page, "rule leap: @__ -> __@\n");
  await openTab(page, "Set up");
  assert.deepEqual(await levelNames(page), ["Level 1: New", "Level 2: Short", "Level 3: Long"]);
});

test("the scores on a served pack do not pass to another of the same name", onServer, async (t) => {
  const folder = mkdtempSync(join(tmpdir(), "rulesolve-"));
  t.after(() => rmSync(folder, { recursive: true }));
  const servePack = (row, port) => {
    writeFileSync(join(folder, "own.xsb"), `######\n${row}\n######\n\n#####\n#@$.#\n#####\n`);
    return serve(t, ["sokoban", "--levels", join(folder, "own.xsb")], port);
  };
  const first = await servePack("#@$. #");
  const page = await visit(t, first.address);
  await openTab(page, "Play");
  await hasMade(page, "0 moves");
  await steer(page, "Right");
  await lists(page, "best 1, shortest 1");
  await first.stop();
  await page.goto((await servePack("#@$ .#", first.port)).address);
  await lists(page, "Level 2");
  assert.deepEqual(await levelNames(page), ["Level 1", "Level 2"]);
});

test("a play-only link starts at the first level unless the sender chooses, and has no remarks on characters", async (t) => {
  const page = await play(t, CORRIDORS);
  await click(page, "Next level");
  await click(page, "Share");
  const isMade = () => page.locator("#copy:enabled").waitFor();
  // The remark on a link changes the dialog's height.
  await isMade();
  const linkWith = async (choice) => {
    await page.getByLabel(choice).check();
    await isMade();
    return page.getByLabel("Link", { exact: true }).inputValue();
  };
  const links = [await linkWith("Only to play"), await linkWith("Start at level 2")];
  const player = await page.context().newPage();
  await player.goto(links[0]);
  await shows(player, "_ @ $ _");
  assert.equal(await player.locator("#about").textContent(), "Push the box home.");
  await player.goto(links[1]);
  await shows(player, "@ _ $ _ _");
});

test("quick presses of one button are all moves, on a slow connection too", onServer, async (t) => {
  const page = await play(
    t,
    'start a_\ncounter n in 0..30 = 0\ngoal when n == 30\nrule add "add one": do n = n + 1\nrule go (any): a_ -> _a\n',
  );
  await stopLongTimers(page);
  const adders = page.getByRole("button", { name: "add one" });
  await pressQuickly(page, adders.first(), 3);
  await hasMade(page, "3 moves");
  const pressUnanswered = async (button) => {
    const release = await holdBack(page, "position");
    await pressQuickly(page, button, 3);
    release();
  };
  await pressUnanswered(adders.first());
  await hasMade(page, "6 moves");
  await pressUnanswered(adders.last());
  await hasMade(page, "9 moves");
  await pressUnanswered(page.getByRole("button", { name: "Undo" }));
  await shows(page, "a _ n=6");
});

test("on a phone, the list of moves stays under the finger until the presses stop", async (t) => {
  const page = await play(t, CORRIDORS.replace("_@$.", "@____$."));
  await click(page, "Rules");
  await resize(page, PHONE);
  await stopLongTimers(page);
  await steer(page, "Right");
  await hasMade(page, "1 move");
  const move = page.getByRole("list", { name: "Legal moves" }).getByRole("button", { name: "walk right" });
  await move.scrollIntoViewIfNeeded();
  await pressQuickly(page, move, 2);
  await hasMade(page, "3 moves");
});

test("moves with the same words share a line, and a long list says what it leaves out", async (t) => {
  const page = await playground(t, "pentominoes");
  await openTab(page, "Play");
  const list = page.getByRole("list", { name: "Legal moves" });
  // The F fits a box of 3 by 3 in 8 ways, and that box has 8 times 4 places.
  const heading = list.getByRole("button", { name: /^lay F\s*256 ways$/ });
  await heading.waitFor();
  assert.equal(await list.getByRole("listitem").count(), 12);
  await heading.click();
  await list.getByRole("button", { name: "Show more (56 not listed)" }).click();
  const places = await list.getByRole("img").evaluateAll((plans) => plans.map((plan) => plan.ariaLabel));
  assert.equal(new Set(places).size, 256);
  await list.getByRole("img").last().click();
  await hasMade(page, "1 move");
});

test("a double click on Cancel does not start the search again", async (t) => {
  const page = await playground(t, "cube3");
  await settles(page);
  await openTab(page, "States");
  const cancel = page.getByRole("button", { name: "Cancel" });
  await page.locator(".pending .figures").waitFor();
  await pressQuickly(page, cancel, 2);
  await sees(page, "Cancelled. Nothing is proved.");
  assert.equal(await cancel.count(), 0);
});
