// Watching a search: the table beside the drawing, and what must stay in sight on a phone.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import test from "node:test";
import {
  PHONE,
  PROJECTOR,
  binary,
  click,
  openTab,
  passesThrough,
  playground,
  replay,
  resize,
  searchEnds,
  sees,
} from "./browser.js";

async function openSearch(page, viewport) {
  await resize(page, viewport);
  await openTab(page, "Search");
  await searchEnds(page);
}

/** A change of size has the view drawn again, so elements are found and measured in one call. */
const boxesOf = (page, selector) =>
  page.evaluate(
    (selector) => [...document.querySelectorAll(selector)].map((it) => it.getBoundingClientRect().toJSON()),
    selector,
  );

const overlap = (a, b) => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;

const tableOf = (page) =>
  page
    .locator(".step-table tr")
    .evaluateAll((rows) => rows.map((row) => [...row.cells].map((cell) => cell.textContent)));

/** The least height in pixels of the type in these pictures. */
async function smallestType(page, selector) {
  await page.locator(`${selector} text`).first().waitFor();
  return page.evaluate((selector) => {
    const texts = [...document.querySelectorAll(`${selector} text`)];
    const scale = (picture) => {
      const [drawn, own] = [picture.getBoundingClientRect(), picture.viewBox.baseVal];
      return Math.min(drawn.width / own.width, drawn.height / own.height);
    };
    return Math.min(
      ...texts.map((it) => parseFloat(getComputedStyle(it).fontSize) * scale(it.ownerSVGElement)),
    );
  }, selector);
}

test("the table stands beside the drawing, and gains the command's row with each step", async (t) => {
  const flags = ["inconsistent", "--strategy", "astar"];
  const printed = spawnSync(binary, [...flags, "--table"], { encoding: "utf8" }).stdout.split("\n");
  const expected = printed.slice(0, 7).map((line) => line.trim().split(/ {2,}/));
  assert.deepEqual(expected[4], ["4", "A", "1", "4", "5", "C(3), G(6)", "S, B, A"]);
  const live = await playground(t, "inconsistent");
  for (const page of [await replay(t, flags), live]) {
    await openSearch(page, PROJECTOR);
    if (page === live) await page.getByLabel("Strategy").selectOption("astar");
    await searchEnds(page);
    await sees(page, "astar with guess");
    await sees(page, "Step 0 of 6");
    for (const step of [1, 4, 6, 2]) {
      await page.getByLabel("Position").fill(`${step}`);
      assert.deepEqual(await tableOf(page), expected.slice(0, step + 1));
      assert.equal(await page.locator(".step-table [aria-current] td").first().textContent(), `${step}`);
    }
    const [[drawing], [table]] = [await boxesOf(page, ".canvas"), await boxesOf(page, ".step-table")];
    assert.ok(
      table.left >= drawing.right - 1 && table.right <= PROJECTOR.width && table.top < drawing.bottom,
    );
  }
});

test("on a phone, f and the frontier are above the controls, and the table can take the drawing's place", async (t) => {
  const eight = ["eight", "--strategy", "astar", "--heuristic", "distance", "--max-states", "40"];
  const live = await playground(t, "romania_graph");
  // A phone opens without the rules, but this page was opened in a wide window.
  await click(live, "Rules");
  for (const page of [await replay(t, eight), live]) {
    await openSearch(page, PHONE);
    await page.getByLabel("Position").fill("3");
    const [controls] = await boxesOf(page, ".search > .controls");
    const captions = await boxesOf(page, '.chip.taken figcaption, [aria-label="Frontier"] figcaption');
    assert.ok(captions.length > 2 && controls.bottom <= PHONE.height);
    for (const { top, bottom } of captions) assert.ok(top > 0 && bottom <= controls.top, `${bottom}`);
    await page.getByLabel("Table", { exact: true }).check();
    const rows = await boxesOf(page, ".step-table tbody tr");
    assert.ok(rows.length === 3 && rows[2].height > 0 && rows[2].bottom <= controls.top);
  }
});

test("the table draws a board row under row, and fits a phone", async (t) => {
  const page = await replay(t, ["sokoban", "--strategy", "bfs", "--max-states", "20"]);
  await openSearch(page, PHONE);
  await page.getByLabel("Position").fill("2");
  await page.getByLabel("Table", { exact: true }).check();
  const rows = (await page.locator(".step-table .taken").first().innerText()).split("\n");
  assert.ok(rows.length > 3 && rows.every((row) => row.length === rows[0].length), `${rows}`);
  const [[table], [frame]] = [await boxesOf(page, ".step-table table"), await boxesOf(page, ".step-table")];
  assert.ok(table.right <= frame.right, `${table.right}`);
});

test("on a phone, a cube's letters and the chart of states can be read", async (t) => {
  for (const [puzzle, tab, pictures] of [
    ["cube3_net", "Play", ".table:has(.pad button) > .centred"],
    ["pegline", "States", ".layers"],
  ]) {
    const page = await playground(t, puzzle);
    await resize(page, PHONE);
    await openTab(page, tab);
    const size = await smallestType(page, pictures);
    assert.ok(size >= 12, `${puzzle}: ${size} px`);
  }
});

test("no tag hides an arrowhead", async (t) => {
  const hub = `graph\n${[..."ABCD"].map((it) => `  S -> ${it} 1\n  ${it} -> G 2\n`).join("")}start S\ngoal G\n`;
  for (const [puzzle, input] of [["inconsistent"], ["-", hub]]) {
    const page = await replay(t, [puzzle, "--strategy", "ucs"], input);
    for (const viewport of [PHONE, PROJECTOR]) {
      await openTab(page, "Answer");
      await openSearch(page, viewport);
      await page.locator(".map-view .role").first().waitFor();
      const [tags, heads] = [
        await boxesOf(page, ".map-view .role rect"),
        await boxesOf(page, ".map-view .head"),
      ];
      assert.ok(tags.length === 2 && heads.length >= 5);
      // A browser may count a stroke's margin into a head's box, so only its middle is taken.
      const middles = heads.map(({ x, y, width, height }) => {
        const [left, top] = [x + width / 2 - 3, y + height / 2 - 3];
        return { left, top, right: left + 6, bottom: top + 6 };
      });
      assert.deepEqual(
        middles.filter((head) => tags.some((tag) => overlap(head, tag))),
        [],
        puzzle,
      );
    }
  }
});

test("depths past 999 keep all their digits", async (t) => {
  const rules = "counter n in 0..1200 = 0\ngoal when n == 1200\nrule up: do n = n + 1\n";
  const page = await replay(t, ["-", "--strategy", "dfs"], rules);
  await openSearch(page, PROJECTOR);
  await page.getByLabel("Position").fill("1150");
  await page
    .locator(".depths .level", { hasText: /^1\d\d\d$/ })
    .first()
    .waitFor();
  const [chart] = await boxesOf(page, ".tree");
  for (const label of await boxesOf(page, ".depths .level")) assert.ok(label.left >= chart.left);
  assert.equal(await page.locator(".step-table tbody tr").count(), 1150);
});

test("discs slide together, and one that follows another drops just after it", async (t) => {
  const rules = `start
  GG__O
  B___#
goal when count(G) == 0
rule tilt (right): then repeat (ahead) for ?d in [G B]: ?d _ -> _ ?d
  else (ahead): GO -> _O
look O = hole
`;
  const page = await replay(t, ["-"], rules);
  // Firefox cannot be told to allow motion again, so the page is told that no media query holds.
  await page.evaluate(() => (window.matchMedia = () => ({ matches: false })));
  assert.deepEqual(await passesThrough(page, () => click(page, "Step"), "_ _ _ _ O _ _ _ B #"), [
    "G G _ _ O B _ _ _ #",
    "_ G G _ O _ B _ _ #",
    "_ _ G G O _ _ B _ #",
    "_ _ _ G O _ _ _ B #",
  ]);
});
