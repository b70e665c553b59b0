// Which move a click or a swipe makes.

import assert from "node:assert/strict";
import test from "node:test";
import { cell, click, hasMade, openTab, play, playground, sees, shows } from "./browser.js";

const CAR = "start _AA_\ngoal __AA\nrule drive (left right): AA_ -> _AA\n";
const PEGS = "start ooo_\ngoal o___\nrule jump (left right): oo_ -> __o\n";
const WALKER = "start @__/___\ngoal ___/__@\nrule walk (any): @_ -> _@\n";

async function swipe(page, from, [right, down]) {
  const { x, y, width, height } = await from.boundingBox();
  await page.mouse.move(x + width / 2, y + height / 2);
  await page.mouse.down();
  await page.mouse.move(x + width * (0.5 + right), y + height * (0.5 + down), { steps: 3 });
  await page.mouse.up();
}

test("a piece with two ways asks which", async (t) => {
  const page = await play(t, CAR);
  await cell(page, "play", [1, 0]).click();
  await sees(page, "Which way?");
  await shows(page, "_ A A _");
  await click(page, "Go left");
  await shows(page, "A A _ _");
});

test("a blocked peg makes no other jump", async (t) => {
  const page = await play(t, PEGS);
  await cell(page, "play", [0, 0]).click();
  await sees(page, "That cannot move.");
  await cell(page, "play", [1, 0]).click();
  await shows(page, "o _ _ o");
});

test("a double click plays one move", async (t) => {
  const page = await play(t, "start 000\ngoal 111\nrule on: 0 -> 1\nrule off: 1 -> 0\n");
  await cell(page, "play", [0, 0]).dblclick({ delay: 150 });
  await cell(page, "play", [2, 0]).click();
  await shows(page, "1 0 1");
  await sees(page, "2 moves");
});

test("a swipe steers a walker from anywhere, and drags a piece", async (t) => {
  const page = await play(t, WALKER);
  await swipe(page, cell(page, "play", [2, 0]), [0, 1]);
  await shows(page, "_ _ _ @ _ _");
  const garage = await play(t, CAR);
  await swipe(garage, cell(garage, "play", [1, 0]), [1, 0]);
  await sees(garage, "Solved in 1 move.");
});

test("after a step back, the gauge that stands out is the one that the move on show changed", async (t) => {
  const page = await playground(t, "jugs");
  await openTab(page, "Solve");
  await sees(page, "Solved in 6 moves");
  const changed = () => page.locator("#view .centred .gauge.changed").allTextContents();
  await page.keyboard.press("ArrowRight");
  const afterFirst = await changed();
  assert.match(`${afterFirst}`, /^[^,]*big[^,]*$/);
  await page.keyboard.press("ArrowRight");
  await page.keyboard.press("ArrowLeft");
  assert.deepEqual(await changed(), afterFirst);
});

async function playBundled(t, name) {
  const page = await playground(t, name);
  await openTab(page, "Play");
  await hasMade(page, "0 moves");
  return page;
}

async function drag(page, from, to) {
  const [start, end] = [
    await cell(page, "play", from).boundingBox(),
    await cell(page, "play", to).boundingBox(),
  ];
  await swipe(page, cell(page, "play", from), [
    (end.x - start.x) / start.width,
    (end.y - start.y) / start.height,
  ]);
}

const spaced = (rows) => [...rows.replaceAll("/", "")].join(" ");

test("a passenger that is dragged takes the boat along, and the rower goes alone", async (t) => {
  const page = await playBundled(t, "wolf_river");
  await page.keyboard.press("ArrowRight");
  await shows(page, spaced("_≈≈F/W≈≈_/_≈≈G/C≈≈_"));
  await drag(page, [3, 2], [0, 2]);
  await shows(page, spaced("F≈≈_/W≈≈_/G≈≈_/C≈≈_"));
  await cell(page, "play", [0, 2]).click();
  await sees(page, "3 moves");
  await cell(page, "play", [3, 0]).click();
  await cell(page, "play", [0, 0]).click();
  await shows(page, spaced("F≈≈_/W≈≈_/_≈≈G/C≈≈_"));
});

test("a ring follows the finger, whichever bead it holds", async (t) => {
  const page = await playBundled(t, "topspin");
  await drag(page, [4, 0], [5, 0]);
  await shows(page, "8 2 1 3 4 5 6 7");
  await drag(page, [7, 0], [0, 0]);
  await shows(page, "7 8 2 1 3 4 5 6");
});

test("a disk goes to a post that is clicked anywhere", async (t) => {
  const page = await playBundled(t, "hanoi_towers");
  await cell(page, "play", [0, 1]).click();
  await cell(page, "play", [2, 1]).click();
  await shows(page, spaced("___/___/2__/3_1/ABC"));
});

test("two moves that go one way are told apart by their words", async (t) => {
  const rules = 'rule walk "walk" (any): @_ -> _@\nrule build "build" (any): @_ -> @e';
  const page = await play(t, `start @__\ngoal e@?\n${rules}\n`);
  const choose = (name) => page.locator(".pad").getByRole("button", { name }).click();
  await page.keyboard.press("ArrowRight");
  await choose("walk");
  await shows(page, "_ @ _");
  await cell(page, "play", [0, 0]).click();
  await choose("build");
  await shows(page, "e @ _");
});
