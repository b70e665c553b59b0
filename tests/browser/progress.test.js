// A player's games and place outlast other levels, other links and other tabs.

import assert from "node:assert/strict";
import test from "node:test";
import { append, click, home, openTab, playground, retype, settles, shows, visit } from "./browser.js";
import { fragmentOf } from "./site.js";

const CORRIDORS = `goal when count(@ at (3, 0)) == 1
rule walk (any): @_ -> _@
level @___
level @____
`;

const linkTo = (site, text, setup) =>
  `${site}#${fragmentOf({ name: "walk.pz", source: { text, setup: { params: {}, ...setup } }, view: { play_only: true } })}`;

/** Waits for the game to show one board, and then moves on to another. */
async function move(page, from, to) {
  await shows(page, from);
  await page.locator(".caption", { hasText: "move" }).waitFor();
  await page.keyboard.press("ArrowRight");
  await shows(page, to);
}

async function follow(t, setup) {
  const site = await home(t);
  const link = linkTo(site, CORRIDORS, setup);
  return { site, link, page: await visit(t, site, undefined, link) };
}

test("each level of a link keeps its game, and the link opens again where it was left", async (t) => {
  const { site, link, page } = await follow(t);
  await move(page, "@ _ _ _", "_ @ _ _");
  await click(page, "Next level");
  await move(page, "@ _ _ _ _", "_ @ _ _ _");
  await page.goto(linkTo(site, CORRIDORS.replace("@___\n", "@___#\n")));
  await move(page, "@ _ _ _ #", "_ @ _ _ #");
  await page.goto(link);
  await shows(page, "_ @ _ _ _");

  const other = await page.context().newPage();
  await other.goto(link);
  await move(other, "_ @ _ _ _", "_ _ @ _ _");
  await click(page, "Previous level");
  await move(page, "_ @ _ _", "_ _ @ _");
  await click(page, "Next level");
  await shows(page, "_ _ @ _ _");
});

test("a shared board, and its game, are there after a visit to another level", async (t) => {
  const { link, page } = await follow(t, { start: "_ @ _ _ _ _" });
  await move(page, "_ @ _ _ _ _", "_ _ @ _ _ _");
  await click(page, "Next level");
  await shows(page, "@ _ _ _ _");
  await settles(page);
  await page.reload();
  await shows(page, "@ _ _ _ _");
  const other = await page.context().newPage();
  await other.goto(link);
  await shows(other, "@ _ _ _ _");
  for (const tab of [page, other]) {
    await click(tab, "Previous level");
    await shows(tab, "_ _ @ _ _ _");
  }
});

test("each level of a draft keeps its game through an edit", async (t) => {
  const page = await playground(t);
  await retype(page, CORRIDORS);
  await openTab(page, "Play");
  await move(page, "@ _ _ _", "_ @ _ _");
  await click(page, "Next level");
  await move(page, "@ _ _ _ _", "_ @ _ _ _");
  await append(page, "// a comment\n");
  await page.reload();
  await move(page, "_ @ _ _ _", "_ _ @ _ _");
  await click(page, "Previous level");
  await shows(page, "_ @ _ _");
  assert.equal(await page.locator(".caption").textContent(), "1 move");
});
