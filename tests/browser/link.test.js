// Making links, and opening them.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import test from "node:test";
import {
  AWKWARD,
  PHONE,
  append,
  binary,
  cell,
  click,
  editor,
  hasMade,
  home,
  openTab,
  playground,
  repository,
  resize,
  retype,
  sees,
  setParam,
  settles,
  shows,
  visit,
} from "./browser.js";
import { draftTexts } from "./gallery.js";
import { fragmentOf } from "./site.js";

const linkTo = (site, ...flags) =>
  spawnSync(binary, ["link", ...flags, "--site", site], { encoding: "utf8" }).stdout.trim();

async function follow(t, ...flags) {
  const site = await home(t);
  return visit(t, site, undefined, linkTo(site, ...flags));
}

async function shared(page) {
  await page.locator("#copy:enabled").waitFor();
  return page.getByLabel("Link", { exact: true }).inputValue();
}

const strategies = (page) => page.getByLabel("Strategy").evaluateAll((all) => all.map(({ value }) => value));

test("a link to the peg line's answer shows it with no click", async (t) => {
  await sees(await follow(t, "pegline", "--tab", "solve"), "Solved in 12 moves");
});

test("a link of version 1 opens whole, even with the end of its sentence", async (t) => {
  const site = await home(t);
  const fragment = readFileSync(`${repository}/tests/fixtures/links/v1.txt`, "utf8").trim();
  const page = await visit(t, site, undefined, `${site}#${fragment}>).`);
  await sees(page, /Step 0 of [1-9]/);
  assert.equal(await page.locator("h1").textContent(), "Frösche");
  assert.equal(await page.getByLabel("Level", { exact: true }).inputValue(), "2");
  assert.deepEqual(await strategies(page), ["dfs", "astar"]);
  assert.equal(await page.getByLabel("Depth bound").inputValue(), "5");
  assert.equal(await page.getByLabel("Heuristic").inputValue(), "hamming");
  await sees(page, "n = 2");
  await openTab(page, "Solve");
  await sees(page, "Solved in 3 moves");
  assert.deepEqual(await strategies(page), ["iddfs"]);
});

test("Share carries the edits, the set-up, the tab and the strategy to another browser", async (t) => {
  const page = await playground(t, "pegline");
  const text = await append(page, "// mine\n");
  await setParam(page, "holes", 1);
  await openTab(page, "Solve");
  await page.getByLabel("Strategy").selectOption("ucs");
  await click(page, "Share");
  const link = await shared(page);
  const friend = await visit(t, link.split("#")[0], undefined, link);
  await sees(friend, "Solved in 8 moves");
  assert.deepEqual([await editor(friend).inputValue(), await strategies(friend)], [text, ["ucs"]]);
});

test("a link to play shows only the game, which outlasts a reload, and its words stay text", async (t) => {
  const page = await playground(t);
  await retype(page, AWKWARD);
  await click(page, "Share");
  // The remark on a link changes the dialog's height.
  await shared(page);
  await page.getByLabel("Only to play").check();
  const link = await shared(page);
  const friend = await visit(t, link.split("#")[0], undefined, link);
  await resize(friend, PHONE);
  await hasMade(friend, "0 moves");
  await cell(friend, "play", [2, 0]).click();
  await friend.locator(".caption", { hasText: "1 move" }).waitFor();
  await friend.reload();
  await friend.locator(".caption", { hasText: "1 move" }).waitFor();
  assert.equal(await friend.locator("h1").textContent(), "</script><img src=x>");
  assert.deepEqual([await friend.getByRole("tab").count(), await editor(friend).isVisible()], [0, false]);
  await click(friend, "Open in the playground");
  await openTab(friend, "Solve");
  await sees(friend, "Solved in 3 moves");
  await retype(friend, "start a_\ngoal _a\nrule go: a_ -> _a\n");
  await friend.goBack();
  await friend.getByRole("heading", { name: "</script>" }).waitFor();
  await friend.locator(".caption", { hasText: "1 move" }).waitFor();
});

test("a link replaces no draft, and an edit to it outlasts a reload and Back", async (t) => {
  const page = await playground(t, "pegline");
  const mine = await append(page, "// mine\n");
  await page.goto(linkTo(page.url(), "pegline", "--set", "n=1"));
  await shows(page, "R _ _ B");
  const edited = await append(page, "// from the link\n");
  assert.equal(new URL(page.url()).hash, "");
  await page.reload();
  await settles(page);
  assert.equal(await editor(page).inputValue(), edited);
  await page.goBack();
  await page.waitForFunction(() => !document.querySelector("textarea").value.includes("// from the link"));
  await page.goForward();
  await page.waitForFunction(() => document.querySelector("textarea").value.includes("// from the link"));
  assert.deepEqual(await draftTexts(page), { "pegline.pz": mine, "pegline-2.pz": edited });
});

test("a link that cannot be opened says why, and the playground still works", async (t) => {
  const site = await home(t);
  const whole = new URL(linkTo(site, "pegline")).hash.slice(1);
  const swollen = fragmentOf({ name: "a.pz", source: { text: " ".repeat(2 ** 21), setup: { params: {} } } });
  const faults = [
    [whole.slice(0, -20), "damaged"],
    [whole.replace("v1.", "v2."), "later version"],
    [whole.replace(/(?<=.{50})./, (letter) => (letter === "A" ? "B" : "A")), "damaged"],
    [swollen, "too large"],
    [fragmentOf({ name: 7 }), "damaged"],
    [`v1.${"A".repeat(300_000)}`, "too large"],
  ];
  const page = await visit(t, site, undefined, `${site}#${faults[0][0]}`);
  for (const [fragment, why] of faults) {
    await page.goto(`${site}#${fragment}`);
    await page.locator("#note", { hasText: why }).waitFor();
    await click(page, "Dismiss");
  }
  await openTab(page, "Solve");
  await sees(page, "Solved in");
});
