// The Search view on a projector and on a phone.
//
// A step may change the view's size, and it is then drawn again. So elements are found and measured in one call.

import assert from "node:assert/strict";
import test from "node:test";
import { PHONE, PROJECTOR, click, openTab, playground, replay, resize, searchEnds } from "./browser.js";

/** The least height in pixels of the type that a selector finds. It is Infinity if there is none. */
const smallestType = (page, selector) =>
  page.evaluate((selector) => {
    const size = (text) => parseFloat(getComputedStyle(text).fontSize) * (text.getScreenCTM?.().a ?? 1);
    return Math.min(...[...document.querySelectorAll(selector)].map(size));
  }, selector);

async function isLegible(page, what) {
  const size = await smallestType(page, ".stage :is(text, figcaption)");
  assert.ok(size >= 12 && size < Infinity, `${what}: ${size} px`);
}

/** Whether there are such elements, and each lies within its nearest `frame`. */
const liesWithin = (page, selector, frame) =>
  page.evaluate(
    ([selector, frame]) => {
      const all = [...document.querySelectorAll(selector)];
      const isInside = (element) => {
        const [inner, outer] = [element, element.closest(frame)].map((it) => it.getBoundingClientRect());
        const margins = [inner.top - outer.top, inner.left - outer.left];
        return Math.min(...margins, outer.bottom - inner.bottom, outer.right - inner.right) > -1;
      };
      return all.length > 0 && all.every(isInside);
    },
    [selector, frame],
  );

async function openSearch(page, viewport) {
  await resize(page, viewport);
  await openTab(page, "Search");
  await searchEnds(page);
}

const EIGHT = ["eight", "--strategy", "astar", "--heuristic", "distance"];

test("the 8-puzzle's digits can be read at every depth, and the tree follows the state taken", async (t) => {
  const page = await replay(t, EIGHT);
  await openSearch(page, PROJECTOR);
  for (const step of [0, 1, 6, 7, 40, 700, 1481]) {
    await page.getByLabel("Position").fill(`${step}`);
    await isLegible(page, `step ${step}`);
    assert.ok((await smallestType(page, ".taken-state text")) >= 20);
    if (step === 0) continue;
    const [large, inTree] = [".taken-state", ".close-up .current"].map((it) =>
      page.locator(`${it} .picture`),
    );
    assert.equal(await inTree.getAttribute("aria-label"), await large.getAttribute("aria-label"));
    assert.ok(await liesWithin(page, ".close-up :is(.current, .successor)", ".canvas"), `step ${step}`);
  }
  assert.equal(await page.locator(".current.goal .picture").getAttribute("aria-label"), "_ 1 2 3 4 5 6 7 8");
});

test("boards that are large, wide or made of counters can be read too", async (t) => {
  const sudoku = ["sudoku", "--strategy", "dfs", "--max-states", "5"];
  const pegs = ["pegline", "--set", "n=6", "--strategy", "bfs", "--max-states", "30"];
  for (const flags of [sudoku, pegs, ["jugs", "--strategy", "bfs"]]) {
    const page = await replay(t, flags);
    await openSearch(page, PROJECTOR);
    await page.getByLabel("Position").fill("3");
    await isLegible(page, flags[0]);
    assert.ok(await liesWithin(page, ".taken-state .chip", ".lane"), flags[0]);
  }
});

test("beside the rules or another search, boards and graphs can be read and counters clear the menus", async (t) => {
  for (const puzzle of [["sliding", "--start", "1 2 3/5 _ 6/4 7 8"], ["romania_graph"]]) {
    const page = await playground(t, ...puzzle);
    await openSearch(page, PROJECTOR);
    const changes = [
      () => page.getByLabel("Strategy").selectOption("astar"),
      () => page.getByLabel("Side by side").check(),
      () => click(page, "Rules"),
    ];
    for (const change of changes) {
      await change();
      await searchEnds(page);
      await page.getByLabel("Position").fill("3");
      await isLegible(page, `${puzzle[0]} after ${change}`);
      const overlaps = await page.locator(".lane > header").evaluateAll((headers) =>
        headers.flatMap((header) => {
          const boxes = [...header.querySelectorAll("select, .figures > div")].map((it) =>
            it.getBoundingClientRect(),
          );
          const meet = (a, b) => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
          return boxes.filter((box, index) => boxes.slice(0, index).some((other) => meet(box, other)));
        }),
      );
      assert.deepEqual(overlaps, []);
    }
  }
});

test("on a phone the search fits, the slider can be used, and stepping never scrolls", async (t) => {
  const pages = [
    () => replay(t, ["sliding", "--start", "1 2 3/5 _ 6/4 7 8", "--strategy", "bfs"]),
    () => playground(t, "romania_graph"),
  ];
  for (const open of pages) {
    const page = await open();
    await openSearch(page, PHONE);
    await page.locator(".search").evaluate((view) => view.scrollIntoView({ block: "end" }));
    const place = () => page.evaluate(() => [scrollX, scrollY, document.documentElement.scrollWidth]);
    const [, top] = await place();
    for (const key of ["Space", "PageDown", "ArrowRight", "End", "PageUp", "Home", "Space"]) {
      await page.keyboard.press(key);
      assert.deepEqual(await place(), [0, top, PHONE.width], key);
      await isLegible(page, key);
    }
    await click(page, "Step");
    assert.deepEqual(await place(), [0, top, PHONE.width]);
    const slider = await page.getByLabel("Position").boundingBox();
    assert.ok(slider.width >= 150 && slider.height >= 24 && slider.y + slider.height <= PHONE.height);
    assert.ok(await liesWithin(page, ".close-up .current, .graph .taken", ".canvas"));
  }
});
