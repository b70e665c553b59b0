// Which move a click or a swipe makes.

import assert from "node:assert/strict";
import test from "node:test";
import { cell, click, openTab, play, playground, sees, shows } from "./browser.js";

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
