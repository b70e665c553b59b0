// What the picture of a search claims. Romania's figures are those of Russell and Norvig.

import assert from "node:assert/strict";
import test from "node:test";
import { openTab, playground, replay, searchEnds, sees } from "./browser.js";

async function searchAt(t, step, flags, input) {
  const page = await replay(t, flags, input);
  await openTab(page, "Search");
  await searchEnds(page);
  await (step === "end" ? page.keyboard.press("End") : page.getByLabel("Position").fill(`${step}`));
  return page;
}

const texts = (page, selector) => page.locator(selector).allTextContents();

/** Each state of the close-up that is of some kind, with the first line of its caption. */
const drawnAs = (page, kind) =>
  page
    .locator(`.close-up .chip${kind}`)
    .evaluateAll((chips) =>
      chips.map((chip) => `${chip.firstChild.ariaLabel}: ${chip.querySelector("span").textContent}`).sort(),
    );

test("a bidirectional search shows where its halves meet, and the route through there", async (t) => {
  const live = await playground(t, "romania_graph");
  await openTab(live, "Search");
  await live.getByLabel("Strategy").selectOption("bidirectional");
  await searchEnds(live);
  await sees(live, "Step 0 of 9");
  await live.keyboard.press("End");
  const page = await searchAt(t, 5, ["romania_graph", "--strategy", "bidirectional"]);
  await sees(page, "Best meeting so far at Fagaras: 239 + 211 = 450");
  await page.keyboard.press("End");
  for (const shown of [live, page]) {
    await sees(shown, "The halves meet at Pitesti: 317 + 101 = 418");
    assert.deepEqual(await texts(shown, ".graph .cost.path"), ["140", "80", "97", "101"]);
    assert.deepEqual(await texts(shown, ".graph .meeting .name"), ["Pitesti"]);
  }
  await page.getByLabel("As a tree").check();
  assert.deepEqual(await drawnAs(page, ".meeting"), ["Pitesti: ◆ g 101", "Pitesti: ◆ g 317"]);
  const edges = await page.locator(".tree.solved .edges.path").getAttribute("d");
  assert.equal(edges.match(/M/g).length, 4);
});

test("the halves may meet at a goal that was never taken", async (t) => {
  const rules = "graph\n  S -> A 1\n  A -> G 2\nstart S\ngoal G\n";
  const page = await searchAt(t, "end", ["-", "--strategy", "bidirectional"], rules);
  await sees(page, "The halves meet at G: 3 + 0 = 3");
});

test("A* shows the dearer Bucharest as replaced, and says why there may be a cheaper way", async (t) => {
  const page = await searchAt(t, 4, ["romania", "--strategy", "astar", "--heuristic", "straight_line"]);
  assert.ok((await drawnAs(page, ".waiting")).includes("Bucharest: + new, f 450"));
  await page.keyboard.press("End");
  assert.deepEqual(await drawnAs(page, ".gone"), ["Bucharest: f 450 replaced"]);
  const waiting = ["Craiova: f 526", "Oradea: f 671", "Timisoara: f 447", "Zerind: f 449"];
  assert.deepEqual(await drawnAs(page, ".waiting"), waiting);
  await sees(page, "There may be a cheaper way");
  await sees(page, "It is the cheapest if straight_line never overestimates");
});

test("recursive best-first search forgets the branch that it backs out of", async (t) => {
  const page = await searchAt(t, 4, ["romania", "--strategy", "rbfs", "--heuristic", "straight_line"]);
  assert.ok((await drawnAs(page, ".waiting")).includes("Rimnicu: f 417"));
  assert.ok((await drawnAs(page, ".gone")).includes("Pitesti: f 417 forgotten"));
});

test("greedy search goes by h alone", async (t) => {
  const page = await searchAt(t, 2, ["romania", "--strategy", "greedy", "--heuristic", "straight_line"]);
  assert.deepEqual(await texts(page, ".taken-state span:first-child"), ["h 253 (g 140)"]);
  assert.deepEqual(await texts(page, "[aria-label=Frontier] span"), [
    "h 176",
    "h 193",
    "h 329",
    "h 374",
    "h 380",
  ]);
  assert.doesNotMatch(await page.locator(".lane").textContent(), /\bf \d|\+ h/);
});

test("a state that a stack holds twice is closed once it is taken", async (t) => {
  const rules = "graph\n  S -> A\n  S -> B\n  S -> G\n  A -> B\n  B -> C\nstart S\ngoal G\n";
  const page = await searchAt(t, 4, ["-", "--strategy", "dfs"], rules);
  assert.deepEqual(await texts(page, ".graph .closed .name"), ["S", "A", "B"]);
  assert.deepEqual(await texts(page, "[aria-label=Frontier] .picture"), ["G"]);
});

test("a tree search takes the first of two equal nodes first", async (t) => {
  const rules = "graph\n  S -> A 1\n  S -> B 2\n  A -> C 4\n  B -> C 3\n  C -> G 9\nstart S\ngoal G\n";
  const page = await searchAt(t, 4, ["-", "--strategy", "bfs", "--repeats", "tree"], rules);
  assert.deepEqual(await texts(page, ".graph .cost.path"), ["1", "4"]);
  await page.keyboard.press("ArrowRight");
  assert.deepEqual(await texts(page, ".graph .cost.path"), ["2", "3"]);
});

test("a page of auto is headed with the method that it draws, and names the one that answered", async (t) => {
  const page = await searchAt(t, 1, ["triangle", "--set", "n=6", "--threads", "1"]);
  const [heading] = await texts(page, ".lane h2");
  assert.deepEqual(await texts(page, ".lane .legend b"), [heading]);
  await openTab(page, "Answer");
  const answered = (await page.getByRole("heading", { name: / · \d/ }).textContent()).split(" · ")[0];
  assert.notEqual(answered, heading);
  await openTab(page, "Search");
  await sees(page, "Step 1 of");
  await page.keyboard.press("End");
  await sees(page, `The steps are those of ${heading}; then ${answered} took over.`);
});

test("a maze shows the cells that were expanded, and those that wait", async (t) => {
  const rules = "start __@___\ngoal _____@\nrule walk (left right): @_ -> _@\n";
  const page = await searchAt(t, 3, ["-", "--strategy", "bfs"], rules);
  const count = (standing) => page.locator(`.taken-state .footprints .${standing}`).count();
  assert.deepEqual([await count("expanded"), await count("waiting")], [1, 2]);
});
