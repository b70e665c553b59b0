import assert from "node:assert/strict";
import test from "node:test";
import {
  append,
  cell,
  click,
  editor,
  holdBack,
  onServer,
  openTab,
  playground,
  retype,
  searchEnds,
  sees,
  serve,
  settles,
  shows,
  visit,
} from "./browser.js";

/** A peg line on which a red peg and then a blue one have slid. */
async function playTwoMoves(page) {
  await openTab(page, "Play");
  await click(page, "red slides to 2");
  // A move that is chosen while another is awaited takes its place.
  await shows(page, "R _ R _ B B");
  await click(page, "blue slides to 3");
  await shows(page, "R _ R B _ B");
}

test("a game outlasts a comment, a new title, and a rule that renumbers the moves", async (t) => {
  const page = await playground(t, "pegline");
  await playTwoMoves(page);
  await append(page, "/");
  const commented = await append(page, "/ a comment");
  await shows(page, "R _ R B _ B");
  await retype(page, `rule back (left): R_ -> _R\n${commented.replace("Peg line", "Pegs")}`);
  await sees(page, "back left at (2, 0)");
  await shows(page, "R _ R B _ B");
  await click(page, "Undo");
  await shows(page, "R _ R _ B B");
});

test("a game is cut at a move that an edit forbids, and is whole again when the edit is undone", async (t) => {
  const page = await playground(t, "pegline");
  await playTwoMoves(page);
  const text = await editor(page).inputValue();
  await retype(page, text.replace("rule blue_slide", "// rule blue_slide"));
  await shows(page, "R _ R _ B B");
  await sees(page, "The rules now allow only this much of your game.");
  await retype(page, text.replace("n = 2", "n = 1"));
  await shows(page, "R _ _ B");
  await retype(page, text);
  await shows(page, "R _ R B _ B");
});

test("a move that the server never answered is not made, and the board still plays", onServer, async (t) => {
  const server = await serve(t, ["pegline"]);
  const page = await visit(t, server.address);
  await settles(page);
  await playTwoMoves(page);
  await server.stop();
  await cell(page, "play", [0, 0]).click();
  await page.getByRole("button", { name: "Try again" }).waitFor();
  await serve(t, ["pegline"], server.port);
  await cell(page, "play", [5, 0]).click();
  await shows(page, "R _ R B B _");
  assert.equal(await page.locator(".caption").textContent(), "3 moves");
});

test("a move that is still awaited is not stored, and does not lock the board", onServer, async (t) => {
  const page = await playground(t, "pegline");
  await playTwoMoves(page);
  const leaveUnanswered = async (point) => {
    let reached;
    const isReached = new Promise((resolve) => (reached = resolve));
    await page.route("**/api/position", reached, { times: 1 });
    await cell(page, "play", point).click();
    await isReached;
  };
  await leaveUnanswered([0, 0]);
  await page.reload();
  await shows(page, "R _ R B _ B");
  await sees(page, "2 moves");
  await leaveUnanswered([0, 0]);
  await cell(page, "play", [5, 0]).click();
  await shows(page, "_ R R B B _");
});

test(
  "a hint that is asked for while a move is awaited is not given for the next position",
  onServer,
  async (t) => {
    const page = await playground(t, "pegline");
    await page.route("**/api/advice", () => {});
    await playTwoMoves(page);
    const release = await holdBack(page, "position");
    await cell(page, "play", [0, 0]).click();
    const isHint = (request) => request.postDataJSON()?.patient;
    await Promise.all([page.waitForEvent("request", isHint), click(page, "Hint")]);
    await Promise.all([page.waitForEvent("requestfailed", isHint), release()]);
    await shows(page, "_ R R B _ B");
  },
);

test("a cost above 2^53 keeps every digit", async (t) => {
  const page = await playground(t);
  await retype(page, "start R__\ngoal __R\nrule go: R_ -> _R cost 9007199254740993\n");
  await openTab(page, "Solve");
  await sees(page, "+9,007,199,254,740,993");
  await openTab(page, "Play");
  await page.getByRole("button", { name: "+9,007,199,254,740,993" }).click();
  await sees(page, "1 move, cost 9,007,199,254,740,993");
  await openTab(page, "Search");
  await searchEnds(page);
  await click(page, "Step");
  await sees(page, "g 9007199254740993");
});

test("a game that an edit cut is still there when the edit is undone, after other moves were made", async (t) => {
  const page = await playground(t, "pegline");
  const text = await append(page, "// a draft\n");
  await playTwoMoves(page);
  await retype(page, text.replace("red_slide", "red_glide"));
  await sees(page, "The rules now allow only this much of your game.");
  await click(page, "red slides to 2");
  await shows(page, "R _ R _ B B");
  await retype(page, text);
  await shows(page, "R _ R B _ B");
});

test("a game goes on when a drawing ends up as the start that it was played from", async (t) => {
  const page = await playground(t, "pegline");
  await playTwoMoves(page);
  await openTab(page, "Set up");
  for (const [tool, x] of [
    ["B", 0],
    ["R", 0],
  ]) {
    await page.getByRole("radio", { name: tool, exact: true }).check();
    await cell(page, "start", [x, 0]).click();
    await settles(page);
  }
  await openTab(page, "Play");
  await shows(page, "R _ R B _ B");
});

test("Undo takes back a restart", async (t) => {
  const page = await playground(t, "pegline");
  await playTwoMoves(page);
  await click(page, "Restart");
  await shows(page, "R R _ _ B B");
  await click(page, "Undo");
  await shows(page, "R _ R B _ B");
});
