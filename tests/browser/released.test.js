// What the released playground stored, and links that it made, open whole.
//
// In drafts.json a tab drew both boards of the peg line with three holes, named it and made a move. It then named
// another file, set its toll to 2, moved the target of level 2 to the far end, made two moves, and chose strategies.
// In linked-game.json a player followed v1-play-only.txt to level 3, went to level 2, and made two moves.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import test from "node:test";
import { blankOnce, click, hasMade, home, openTab, repository, sees, shows, visit } from "./browser.js";
import { choose, draftNames } from "./gallery.js";

const fixture = (name) => readFileSync(`${repository}/tests/fixtures/${name}`, "utf8").trim();

const values = (page, label) =>
  page.getByLabel(label, { exact: true }).evaluateAll((all) => all.map(({ value }) => value));

/** A tab as the release left it, reloaded at the address that it had then, which holds no secret. */
async function reloaded(t, name, stores = ["localStorage", "sessionStorage"]) {
  const [address] = (await home(t)).split("?");
  const page = await visit(t, address, (profile) => blankOnce(profile, address));
  await page.evaluate(
    ([stored, stores]) => {
      for (const store of stores) Object.assign(window[store], stored[store]);
      history.replaceState(stored.state, "", location.pathname + stored.hash);
    },
    [JSON.parse(fixture(`playground/${name}.json`)), stores],
  );
  await page.reload();
  return { address, page };
}

for (const stores of [["localStorage", "sessionStorage"], ["localStorage"]])
  test(`drafts and settings open whole from ${stores.join(" and ")}`, async (t) => {
    const { page } = await reloaded(t, "drafts", stores);
    await sees(page, /Step 0 of [1-9]/);
    const settings = ["Strategy", "Depth bound", "Heuristic", "Level"].map((label) => values(page, label));
    assert.deepEqual(await Promise.all(settings), [["dfs", "astar"], ["7"], ["hamming"], ["2"]]);
    await openTab(page, "Solve");
    // One step, and three pushes at a toll of 2.
    await sees(page, /Solved in 4 moves.*7/);
    assert.deepEqual(await values(page, "Strategy"), ["ucs"]);
    await openTab(page, "Play");
    await shows(page, "_ _ @ $ _ _");
    await sees(page, "2 moves, cost 3");
    assert.deepEqual(await draftNames(page), ["frogs.pz", "my corridors.pz"]);
    await choose(page, "frogs.pz");
    await shows(page, "_ R _ _ _ B B");
    await shows(page, "B B _ _ _ R _");
    assert.deepEqual(await values(page, "holes"), ["3"]);
    await openTab(page, "Play");
    await shows(page, "_ _ R _ _ B B");
  });

test("a linked game goes on, and then outlasts another link", async (t) => {
  const { address, page } = await reloaded(t, "linked-game");
  await shows(page, "_ _ @ $ _ _");
  assert.equal(await page.getByRole("tab").count(), 0);
  await page.goto(`${address}#${fixture("links/v1-boards.txt")}`);
  await shows(page, "R _ B");
  await page.goto(`${address}#${fixture("links/v1-play-only.txt")}`);
  await shows(page, "_ _ @ $ _ _");
});

test("links with a level, params, boards or only a game open whole", async (t) => {
  const [address] = (await home(t)).split("?");
  const link = (name) => `${address}#${fixture(`links/v1-${name}.txt`)}`;
  const page = await visit(t, address, undefined, link("level"));
  // One step, and two pushes at a toll of 3.
  await sees(page, /Solved in 3 moves.*7/);
  assert.deepEqual(await values(page, "Level"), ["2"]);
  await page.goto(link("params"));
  await sees(page, "Solved in 15 moves");
  assert.deepEqual(await values(page, "Strategy"), ["bfs"]);
  await page.goto(link("boards"));
  await shows(page, "R _ B");
  await hasMade(page, "0 moves");
  await click(page, "Hint");
  await sees(page, "takes 3 moves");
  await page.goto(link("play-only"));
  await shows(page, "@ _ $ _ _");
  assert.deepEqual([await values(page, "Level"), await page.getByRole("tab").count()], [["3"], 0]);
});
