import assert from "node:assert/strict";
import test from "node:test";
import { play, sees } from "./browser.js";

const GAME = `title <b>Lamp</b>
OBJECTS
Background .
#102030

Player P
#ff0000 #0f0
00000
.....
..1..
.....
.....

Lamp L
#0000ff

COLLISIONLAYERS
Background
Player, Lamp
RULES
[ action Player | Lamp ] -> [ Player | ]
WINCONDITIONS
no Lamp
LEVELS
P.L
`;

test("a PuzzleScript game is drawn with its sprites, and played by the arrow keys and X", async (t) => {
  const page = await play(t, GAME);
  const painted = (colour) => page.locator(`.picture[role="group"] .sprites path[fill="${colour}"]`);
  assert.equal(await painted("#ff0000").getAttribute("d"), "M0 0h5v1h-5z");
  assert.equal(await painted("#00ff00").getAttribute("d"), "M2 2h1v1h-1z");
  await page.keyboard.press("ArrowRight");
  await painted("#00ff00").and(page.locator('[d="M7 2h1v1h-1z"]')).waitFor();
  await page.getByRole("button", { name: "X", exact: true }).first().waitFor();
  assert.equal(await painted("#0000ff").count(), 1);
  await page.keyboard.press("x");
  await sees(page, "Solved in 2 moves.");
  await painted("#0000ff").waitFor({ state: "detached" });
  assert.equal(await page.locator("b", { hasText: "Lamp" }).count(), 0);
});
