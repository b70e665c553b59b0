// Marks that change, hexagons and tubes.

import assert from "node:assert/strict";
import test from "node:test";
import {
  cell,
  click,
  hasMade,
  openTab,
  play,
  playground,
  replay,
  retype,
  save,
  sees,
  settles,
  shows,
} from "./browser.js";

const CRUMBLE = `start @__
rule walk (any): @ (_ off hole) -> (_ on hole) @
goal ??@
`;

const HEXAGON = `board hex
start o o/o _ _/_ _
rule jump (any): oo_ -> __o
rule step (any): o_ -> _o
goal when count(o) == 1
`;

const board = (page, selector) => page.locator(`#view .centred > svg ${selector}`);

async function paint(page, tool, which, point) {
  await page.getByRole("radio", { name: tool, exact: true }).check();
  await cell(page, which, point).click();
  await settles(page);
}

test("a mark that a move lays is drawn, in a game and in a replay", async (t) => {
  const page = await play(t, CRUMBLE);
  await page.keyboard.press("ArrowRight");
  await shows(page, "(_ on hole) @ _");
  assert.equal(await board(page, ".mark").count(), 1);
  await click(page, "Undo");
  await shows(page, "@ _ _");
  assert.equal(await board(page, ".mark").count(), 0);
  const replayed = await replay(t, ["-"], CRUMBLE);
  await click(replayed, "To the end");
  await shows(replayed, "(_ on hole) (_ on hole) @");
  await click(replayed, "To the start");
  await shows(replayed, "@ _ _");
});

test("moves that differ only in the marks that they lay are told apart", async (t) => {
  const rules = "rule paint: (_ off red) -> (_ on red)\nrule wet: (_ off blue) -> (_ on blue)";
  const page = await play(t, `start __\n${rules}\ngoal (_ on blue red) ?\n`);
  await cell(page, "play", [0, 0]).click();
  await page.locator(".pad").getByRole("button", { name: /^wet/ }).click();
  await shows(page, "(_ on blue) _");
  await cell(page, "play", [0, 0]).click();
  await sees(page, "Solved in 2 moves.");
});

test("a changing mark is painted on the start and the goal, kept, saved and lifted", async (t) => {
  const page = await playground(t);
  await retype(page, CRUMBLE);
  await paint(page, "Mark: hole", "start", [1, 0]);
  await paint(page, "Mark: hole", "goal", [0, 0]);
  await paint(page, "Mark: hole", "goal", [2, 0]);
  await paint(page, "Mark: hole", "goal", [2, 0]);
  await page.reload();
  await shows(page, "@ (_ on hole) _");
  const { text } = await save(page);
  assert.match(text, /^start @ \(_ on hole\) _$/m);
  assert.match(text, /^goal \(\? on hole\) \? \(@ off hole\)$/m);
  await paint(page, "Mark: hole", "start", [1, 0]);
  await openTab(page, "Solve");
  await sees(page, "Solved in 2 moves");
});

test("a hexagon's cells are hexagons round its middle, and can be painted", async (t) => {
  const page = await playground(t);
  await retype(page, HEXAGON);
  const boxes = [];
  for (const point of ["1,1", "0,0", "1,0", "0,1", "2,1", "1,2", "2,2"])
    boxes.push(await cell(page, "start", point).boundingBox());
  const [middle, ...ring] = boxes;
  const distances = ring.map(({ x, y }) => Math.hypot(x - middle.x, y - middle.y));
  assert.ok(Math.max(...distances) - Math.min(...distances) < 1);
  assert.ok(Math.abs(middle.height / middle.width - 2 / Math.sqrt(3)) < 0.01);
  await paint(page, "o", "start", [2, 2]);
  assert.match((await save(page)).text, /^start\n {2}o o\n {2}o _ _\n {2}_ o$/m);
});

test("tubes stand upright, and a click on one and then another pours", async (t) => {
  const page = await playground(t, "watersort");
  await openTab(page, "Play");
  await hasMade(page, "0 moves");
  assert.equal(await board(page, ".tube").count(), 5);
  const [bottom, top] = [
    await cell(page, "play", [0, 0]).boundingBox(),
    await cell(page, "play", [3, 0]).boundingBox(),
  ];
  assert.ok(top.y < bottom.y && top.x === bottom.x);
  await cell(page, "play", [0, 0]).click();
  await sees(page, "Choose an outlined tube.");
  await cell(page, "play", [2, 4]).click();
  await shows(page, [..."ABC_BCABCABC____A___"].join(" "));
  assert.equal(await board(page, ".liquid").count(), 12);
});
