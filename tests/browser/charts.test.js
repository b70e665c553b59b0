// The page that `compare --html` writes.

import assert from "node:assert/strict";
import { test } from "node:test";
import { replay } from "./browser.js";

const HEURISTICS = Array.from({ length: 19 }, (_, n) => `a_rather_long_name_that_differs_at_its_end_${n}`);
const RULES = `level ____R_
level ___R__
level R_____
goal _____R
rule go: R_ -> _R cost 3
${HEURISTICS.map((name) => `heuristic ${name} = 0`).join("\n")}
`;
const TWENTY = ["iddfs", ...HEURISTICS.map((name) => `astar:${name}`)];

/** The limit stops `iddfs` on the last level. */
function compare(t, runs) {
  const flags = ["--level", "all", "--max-states", "10", "--threads", "1"];
  return replay(t, ["compare", "-", ...flags, ...runs.flatMap((run) => ["--run", run])], RULES);
}

/** The words of the charts that are drawn under 12 px, or reach outside their chart. */
function illegible() {
  const words = [...document.querySelectorAll("figure :is(text, dt, dd, li)")];
  const isFaulty = (element) => {
    const size = parseFloat(getComputedStyle(element).fontSize) * (element.getScreenCTM?.().a ?? 1);
    const range = document.createRange();
    range.selectNodeContents(element);
    const [box, chart] = [range, element.closest("figure")].map((part) => part.getBoundingClientRect());
    return size < 12 || box.left < chart.left - 1 || box.right > chart.right + 1;
  };
  return words.filter(isFaulty).map((element) => element.textContent);
}

for (const runs of [["bfs"], TWENTY]) {
  test(`the charts of ${runs.length} fit a projector and a phone, with every name whole`, async (t) => {
    const page = await compare(t, runs);
    for (const width of [1280, 390]) {
      await page.setViewportSize({ width, height: 720 });
      assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), width);
      assert.deepEqual(await page.evaluate(illegible), []);
    }
    assert.deepEqual(await page.locator(".bars").first().locator("dt").allTextContents(), runs);
  });
}

test("no two series of a chart share a shape or a colour", async (t) => {
  const page = await compare(t, TWENTY);
  const section = page.locator("section", { hasText: "astar, by heuristic" });
  const names = [];
  for (const chart of await section.locator("figure", { hasText: "Solution cost" }).all()) {
    const series = await chart.locator(".key li").allTextContents();
    for (const part of ["d", "fill"]) {
      const read = (marks, name) => marks.map((mark) => mark.getAttribute(name));
      assert.equal(new Set(await chart.locator(".key path").evaluateAll(read, part)).size, series.length);
    }
    names.push(...series);
  }
  assert.deepEqual(names, TWENTY.slice(1));
});

test("a mean with a caveat is striped or hollow", async (t) => {
  const page = await compare(t, ["bfs", "iddfs"]);
  const chart = (heading, title) =>
    page.locator("section", { hasText: heading }).locator("figure", { hasText: title });
  const arePatterned = (bars) => bars.map((bar) => getComputedStyle(bar).backgroundImage !== "none");
  const bars = chart("Over all boards", "Solution cost").locator("dd i");
  assert.deepEqual(await bars.evaluateAll(arePatterned), [false, true]);
  const hollow = chart("By strategy", "States visited").locator('.plot svg:has([fill="#fff"])');
  assert.deepEqual(await hollow.allTextContents(), ["iddfs, depth 5: 10+"]);
});
