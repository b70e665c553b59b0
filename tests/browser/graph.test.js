import assert from "node:assert/strict";
import test from "node:test";
import {
  click,
  hasMade,
  openTab,
  playground,
  replay,
  retype,
  save,
  searchEnds,
  sees,
  settles,
  shows,
} from "./browser.js";

const names = (page, kind) => page.locator(`#view .graph .node.${kind} .name`).allTextContents();

async function searchToStep(page, step) {
  await openTab(page, "Search");
  await searchEnds(page);
  for (let taken = 0; taken < step; taken++) await click(page, "Step");
  await sees(page, `Step ${step} of`);
}

test("the frontier and the closed set are coloured, and only a closed node is reopened", async (t) => {
  const page = await replay(t, ["inconsistent", "--strategy", "astar"]);
  await searchToStep(page, 3);
  assert.deepEqual(await names(page, "taken"), ["C"]);
  assert.deepEqual(await names(page, "closed"), ["S", "B"]);
  assert.deepEqual(await names(page, "frontier"), ["A", "G"]);
  await click(page, "Step");
  await sees(page, "reopened");
  assert.deepEqual(await names(page, "frontier"), ["C", "G"]);
  await click(page, "Step");
  await sees(page, "improved");
  assert.equal(await page.getByText("reopened").count(), 0);
});

test("a goal that is found on generation ends the way, and leaves the frontier", async (t) => {
  const page = await replay(t, ["romania_graph", "--strategy", "bfs", "--goal-test", "generate"]);
  await searchToStep(page, 6);
  assert.deepEqual(await names(page, "taken"), ["Bucharest"]);
  assert.deepEqual(await names(page, "frontier"), ["Lugoj", "Rimnicu"]);
  await page.getByLabel("As a tree").check();
  await page.locator(".tree.solved").waitFor();
});

test("each newer strategy can be watched, and a backed-up f is shown", async (t) => {
  const page = await playground(t, "romania_graph");
  await openTab(page, "Search");
  for (const label of ["Hill climbing", "Simulated annealing", "Recursive best-first"]) {
    await page.getByLabel("Strategy").selectOption({ label });
    await searchEnds(page);
    await click(page, "To the end");
    await page.locator(".graph.solved").waitFor();
  }
  await click(page, "To the start");
  await searchToStep(page, 3);
  await page.getByRole("group", { name: "Frontier" }).getByText("f 417").waitFor();
});

test("a click on a neighbour moves there, and on another node does not", async (t) => {
  const page = await playground(t, "inconsistent");
  const node = (name) => page.locator(".graph").getByRole("button", { name, exact: true });
  await openTab(page, "Play");
  await sees(page, "Click a neighbour");
  await node("G").click({ force: true });
  for (const name of ["A", "C", "G"]) {
    await node(name).click();
    await shows(page, name);
  }
  assert.equal(await page.locator(".graph .link.path").count(), 3);
});

test("awkward names stay text, through Set up and Save", async (t) => {
  const nodes = ["'</script><img src=x>'", "'New York'", "'a/b'", "'?'", "_", "7", "when"];
  const arrows = `graph\n${nodes.map((node) => `  S <-> ${node} 2\n`).join("")}`;
  const page = await playground(t, "inconsistent");
  await retype(page, `${arrows}start S\ngoal S\n`);
  for (const node of nodes) {
    const label = node.replaceAll("'", "");
    for (const end of ["Start node", "Goal node"]) {
      await page.getByLabel(end).selectOption({ label });
      await settles(page);
    }
    const { text } = await save(page);
    assert.ok(text.startsWith(arrows), text);
    assert.deepEqual(text.replaceAll("'", "").match(/^(start|goal) .*/gm), [
      `start ${label}`,
      `goal ${label}`,
    ]);
  }
  assert.equal(await page.locator("#view img").count(), 0);
});

test("a graph that is too large to draw says so, and can still be set up and solved", async (t) => {
  const arrows = Array.from({ length: 100 }, (_, node) => `  n${node} -> n${node + 1}\n`).join("");
  const page = await playground(t, "inconsistent");
  await retype(page, `graph\n${arrows}start n0\ngoal n100\n`);
  await sees(page, "This graph has 101 nodes and 100 links.");
  await page.getByLabel("Start node").fill("n97");
  await page.keyboard.press("Enter");
  await settles(page);
  await openTab(page, "Solve");
  await sees(page, "n97 to n98");
  await sees(page, "Move 0 of 3");
});

test("decimals are drawn, added and split exactly", async (t) => {
  const page = await playground(t, "inconsistent");
  await retype(
    page,
    "graph\n  S -> A 0.1\n  S -> B 2\n  A -> G 1000.2\nstart S\ngoal G\nheuristic h\n  A 0.25\n",
  );
  await openTab(page, "Play");
  await hasMade(page, "0 moves");
  await sees(page, "h 0.25");
  assert.deepEqual(await page.locator("#view .graph .cost").allTextContents(), ["0.1", "2", "1000.2"]);
  for (const name of ["A", "G"]) {
    await page.locator(".graph").getByRole("button", { name, exact: true }).click();
    await shows(page, name);
  }
  await sees(page, "cost 1,000.3");
  await openTab(page, "Search");
  await page.getByLabel("Strategy").selectOption("bidirectional");
  await searchEnds(page);
  await click(page, "To the end");
  await sees(page, "1,000.2 + 0.1 = 1,000.3");
});
