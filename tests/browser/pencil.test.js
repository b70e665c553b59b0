// Pencil puzzles: how their clues are drawn, and how a player writes in them.

import assert from "node:assert/strict";
import test from "node:test";
import { cell, click, play, playground, replay, retype, sees, shows, stopLongTimers } from "./browser.js";

const LATIN = `start 1__/___/___
rule put for ?d in [1..3]: _ -> ?d
never for ?d in [1..3]: ?d if count(?d at row column) > 0
goal when count(_) == 0
`;

const PICTURE = `start ___/___
list rows 1 1, 2
list columns 2, 1, 1
rule shade: _ -> #
goal when every(for k in 0..1: runs(# at (0..2, k)) == rows(k))
  and every(for k in 0..2: runs(# at (k, 0..1)) == columns(k))
`;

const SUMS = `start ###/#__/#__
map across
  0 0 0
  4 0 0
  11 0 0
map below
  0 3 12
  0 0 0
  0 0 0
rule put for ?d in [1..9]: _ -> ?d
goal when count(_) == 0
  and every(# if across(x, y) > 0: sum(?d at right* until #: ?d) == across(x, y))
  and every(# if below(x, y) > 0: sum(?d at down* until #: ?d) == below(x, y))
`;

const board = (page, selector) => page.locator(`#view .centred > svg ${selector}`);

async function middleOf(element) {
  const { x, y, width, height } = await element.boundingBox();
  return [x + width / 2, y + height / 2];
}

test("a click never gives a cell's one candidate away, and a digit is typed", async (t) => {
  const page = await play(t, LATIN);
  await cell(page, "play", [1, 0]).click();
  await page.keyboard.press("2");
  await shows(page, "1 2 _ _ _ _ _ _ _");
  // Only a 3 can go here.
  await cell(page, "play", [2, 0]).click();
  assert.equal(await page.getByRole("button", { name: /^Write/ }).count(), 3);
  assert.equal(await page.getByLabel("Legal moves").count(), 0);
  await page.keyboard.press("1");
  await sees(page, "The rules do not allow 1 there.");
  await shows(page, "1 2 _ _ _ _ _ _ _");
  await click(page, "Write 3");
  await shows(page, "1 2 3 _ _ _ _ _ _");
  await cell(page, "play", [0, 0]).click();
  await page.keyboard.press("Delete");
  await sees(page, "That cell is given.");
});

test("typing runs ahead of the engine, and a digit is replaced, rubbed out and brought back", async (t) => {
  const page = await play(t, LATIN);
  await cell(page, "play", [1, 0]).click();
  for (const key of ["2", "ArrowDown", "3", "ArrowLeft", "2"]) await page.keyboard.press(key);
  await shows(page, "1 2 _ 2 3 _ _ _ _");
  await cell(page, "play", [1, 1]).click();
  await page.keyboard.press("1");
  await shows(page, "1 2 _ 2 1 _ _ _ _");
  await page.keyboard.press("ArrowUp");
  await page.keyboard.press("Backspace");
  await shows(page, "1 _ _ 2 1 _ _ _ _");
  await click(page, "Undo");
  await shows(page, "1 2 _ 2 1 _ _ _ _");
});

test("a number of two digits is typed, and a lone 1 is written on moving on", async (t) => {
  const page = await play(t, "start _ _/_ _\nrule put for ?d in [1..16]: _ -> ?d\ngoal when count(_) == 0\n");
  await stopLongTimers(page);
  await cell(page, "play", [0, 0]).click();
  for (const key of ["1", "6", "ArrowRight", "1", "ArrowDown", "7"]) await page.keyboard.press(key);
  await shows(page, "16 1 _ 7");
});

test("a move that a later one needs is not rubbed out", async (t) => {
  const page = await play(t, "start ___\nrule put: _ -> o if count(o) == x\ngoal ooo\n");
  for (const x of [0, 1, 0]) await cell(page, "play", [x, 0]).click();
  await sees(page, "Later moves need that one.");
  await shows(page, "o o _");
});

test("lists stand at the ends of their lines, and a click shades a cell or clears it", async (t) => {
  const page = await play(t, PICTURE);
  assert.deepEqual(await board(page, ".edge.left text").allTextContents(), ["1", "1", "2"]);
  assert.deepEqual(await board(page, ".edge.up text").allTextContents(), ["2", "1", "1"]);
  const [x, y] = await middleOf(cell(page, "play", [0, 1]));
  const [left, top] = [
    await middleOf(board(page, ".edge.left").last()),
    await middleOf(board(page, ".edge.up").first()),
  ];
  assert.ok(left[0] < x && Math.abs(left[1] - y) < 4 && top[1] < y && Math.abs(top[0] - x) < 4);
  const frame = await board(page, "").boundingBox();
  assert.ok(frame.x < left[0] && frame.y < top[1]);
  for (const point of ["1,0", "0,0", "1,0", "2,0", "0,1", "1,1"]) await cell(page, "play", point).click();
  await sees(page, "Solved in 4 moves.");
});

test("a sum stands in the half of its wall that faces its run", async (t) => {
  const page = await play(t, SUMS);
  const offset = async (sum, point) => {
    const clue = await middleOf(board(page, ".clue").getByText(sum, { exact: true }));
    return (await middleOf(cell(page, "play", point))).map((at, axis) => Math.sign(clue[axis] - at));
  };
  assert.deepEqual(await offset("11", [0, 2]), [1, -1]);
  assert.deepEqual(await offset("12", [2, 0]), [-1, 1]);
  assert.equal(await board(page, ".clue").count(), 4);
});

test("a replay draws regions as borders, and not as their letters", async (t) => {
  const rules =
    "start __/__\nmap area aa/ab\nrule put: _ -> *\ngoal when every(?: count(* at region(area)) == 1)";
  const page = await replay(t, ["-"], rules);
  // Region `a` has eight sides of cells, and `b` has four.
  assert.equal((await board(page, ".boxes").getAttribute("d")).match(/M/g).length, 12);
  assert.equal(await board(page, "text").count(), 0);
});

test("the editor colours the new words only where they are the language's", async (t) => {
  const page = await playground(t);
  await retype(page, `${SUMS}param on = 1\nrule lay: (_ off snow) -> (_ on snow) if on == 1\n`);
  const words = (kind) => page.locator(`#colours .${kind}`).allTextContents();
  assert.deepEqual(await words("joiner"), ["until", "until", "off", "on"]);
  assert.ok((await words("known")).includes("every"));
});

test("a drag fills part of a line or clears it, and a large board zooms and spells out its lists", async (t) => {
  const rules = "start _{9}/_{9}\nlist rows 3 1, 2\nrule shade: _ -> #\n";
  const page = await play(t, `${rules}goal when every(for k in 0..1: runs(# at (0..8, k)) == rows(k))\n`);
  const drag = (from, to) => cell(page, "play", [from, 0]).dragTo(cell(page, "play", [to, 0]));
  const blanks = " _".repeat(13);
  await drag(4, 1);
  await shows(page, `_ # # # #${blanks}`);
  await sees(page, "Row: 3 1");
  await drag(1, 2);
  await shows(page, `_ _ _ # #${blanks}`);
  const width = async () => (await cell(page, "play", [0, 0]).boundingBox()).width;
  const before = await width();
  await click(page, "Zoom");
  assert.ok((await width()) > before);
});
