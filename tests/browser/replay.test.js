import assert from "node:assert/strict";
import test from "node:test";
import { AWKWARD, MARBLE, click, openTab, passesThrough, replay, sees, shows } from "./browser.js";

test("the page replays the solution and the search from a file", async (t) => {
  const page = await replay(t, ["pegline", "--set", "holes=1", "--strategy", "backtrack"]);
  for (const board of ["R_RBB", "RBR_B", "RBRB_", "RB_BR", "_BRBR", "B_RBR", "BBR_R", "BB_RR"]) {
    await click(page, "Step");
    await shows(page, [...board].join(" "));
  }
  await openTab(page, "Search");
  await sees(page, /Step 0 of [1-9]/);
  await click(page, "To the end");
  await page.locator('.close-up.solved .goal [aria-label="B B _ R R"]').waitFor();
});

test("a proof comes with no search, and the page says so", async (t) => {
  const page = await replay(t, ["sliding", "--start", "2 1/3 0"]);
  await sees(page, "Proved unsolvable.");
  await openTab(page, "Search");
  await sees(page, "no search to watch");
});

test("an author's words stay text", async (t) => {
  const page = await replay(t, ["-"], AWKWARD);
  await shows(page, '" </script> =1+1 _');
  assert.equal(await page.title(), "</script><img src=x>");
  assert.equal(await page.locator("img").count(), 0);
});

test("the page names the level, draws its marks and plays each round of a follow-up", async (t) => {
  const page = await replay(t, ["-"], MARBLE);
  assert.match(await page.title(), /Level 1: <\/script>$/);
  assert.equal(await page.locator(".centred .mark").count(), 1);
  const states = await passesThrough(page, () => click(page, "Step"), "_ _ _ o");
  assert.deepEqual(states, ["o _ _ _", "_ o _ _", "_ _ o _"]);
});
