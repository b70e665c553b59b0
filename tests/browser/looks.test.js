import assert from "node:assert/strict";
import test from "node:test";
import { click, replay, sees } from "./browser.js";

const board = (page, selector) => page.locator(`#view .centred > svg ${selector}`);

const fills = (shapes) => shapes.evaluateAll((all) => all.map((shape) => getComputedStyle(shape).fill));

test("the car that must get out is the only red one, and has an exit in its row", async (t) => {
  const page = await replay(t, ["rushhour", "--max-states", "1"]);
  const isRed = (fill) => {
    const [red, green, blue] = fill.match(/\d+/g).map(Number);
    return red > 180 && green < 90 && blue < 140;
  };
  const cars = board(page, "g:has(> text.on-deep)");
  const letters = await cars.allTextContents();
  const colours = await fills(cars.locator("rect:first-child"));
  assert.deepEqual(
    letters.filter((_, index) => isRed(colours[index])),
    ["A", "A"],
  );
  const [exit, car] = [
    await board(page, ".exit").boundingBox(),
    await cars.getByText("A").last().boundingBox(),
  ];
  assert.ok(
    exit.x > car.x && exit.y < car.y + car.height / 2 && car.y + car.height / 2 < exit.y + exit.height,
  );
  await sees(page, "your car");
});

test("a goal reads in words with its params, and its code is folded away", async (t) => {
  const page = await replay(t, ["jugs", "--set", "want=1"]);
  await sees(page, "have exactly 1 in the big jug");
  assert.doesNotMatch(await page.locator("body").innerText(), /==|fill_small/);
  await page.getByText("As the file has it").click();
  await sees(page, "big == want");
});

test("a sudoku has boxes, and its givens differ from what is written in", async (t) => {
  const page = await replay(t, ["sudoku4"]);
  await click(page, "To the end");
  await board(page, ".written").nth(15).waitFor();
  assert.equal(await board(page, ".boxes").count(), 1);
  assert.deepEqual(await board(page, ".given .written").allTextContents(), ["4", "1", "3", "2", "1"]);
  assert.equal(new Set(await fills(board(page, ".written"))).size, 2);
});

test("a trail is numbered in the order in which it was laid", async (t) => {
  const page = await replay(t, ["-"], "start ___/H__\ngoal when count(_) == 0\nrule go (any): H_ -> tH");
  await click(page, "To the end");
  await board(page, ".trail text").nth(4).waitFor();
  assert.deepEqual(await board(page, ".trail text").allTextContents(), ["1", "2", "3", "4", "5"]);
  await click(page, "To the start");
  await board(page, ".trail text").first().waitFor({ state: "detached" });
});

test("disks differ in width, and walls between rooms are thin", async (t) => {
  const widths = (shapes) => shapes.evaluateAll((all) => all.map((it) => it.getBoundingClientRect().width));
  const [small, middle, large] = await widths(board(await replay(t, ["hanoi_towers"]), ".bar"));
  assert.ok(small < middle && middle < large);
  const maze = await replay(t, ["-"], "start P#_/___/___\ngoal ??P/???/???\nrule go (any): P__ -> __P");
  const [[wall], [peg]] = [await widths(board(maze, "rect[rx='0']")), await widths(board(maze, ".peg"))];
  assert.ok(3 * wall < peg);
});

test("words and labels stay text", async (t) => {
  const words = "<img src=x></script>";
  const rules = `start R_\ngoal "${words}" _R\nrule go "${words}": R_ -> _R\nlook R = "${words}"`;
  const page = await replay(t, ["-"], rules);
  assert.equal(await page.getByText(words).count(), 3);
  assert.equal(await page.locator("img").count(), 0);
});
