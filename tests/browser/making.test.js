// Making a level: drawing one, pasting one, and opening a pack.

import assert from "node:assert/strict";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import test from "node:test";
import {
  PHONE,
  PROJECTOR,
  append,
  cell,
  chooseFile,
  click,
  editor,
  onServer,
  openTab,
  playground,
  resize,
  retype,
  sees,
  settles,
  shows,
} from "./browser.js";

/** Two steps right and a push up. With its first two rows shifted, the target is walled off. */
const RAGGED = "  ###\n  #.#\n###$#\n#@  #\n#####\n";
const INDENTED = "    ###\n    #.#\n  ###$#\n  #@  #\n  #####\n";

const picker = (page) => page.getByLabel("Level", { exact: true });
const levelNames = (page) => picker(page).locator("option").allTextContents();
const isOnLevel = (page, name) =>
  page.locator("#levels option:checked", { hasText: name }).waitFor({ state: "attached" });
const choose = (page, tool) => page.getByRole("radio", { name: tool, exact: true }).check();
const start = (page) => page.getByRole("region", { name: "Start" });

const targets = (page) =>
  start(page)
    .getByLabel(/on target$/)
    .evaluateAll((cells) => cells.map((cell) => cell.dataset.key));

/** One movement of the mouse, however many cells it crosses. */
async function drag(page, tool, from, to) {
  await choose(page, tool);
  await cell(page, "start", from).hover();
  await page.mouse.down();
  const { x, y, width, height } = await cell(page, "start", to).boundingBox();
  await page.mouse.move(x + width / 2, y + height / 2);
  await page.mouse.up();
  await settles(page);
}

async function paint(page, tool, point) {
  await choose(page, tool);
  await cell(page, "start", point).click();
  await settles(page);
}

/** Types at the end of the rules, and then pastes through the real clipboard. */
async function typeAndPaste(page, typed, pasted) {
  await page.evaluate((value) => {
    const source = Object.assign(document.createElement("textarea"), { value, id: "elsewhere" });
    document.body.append(source);
    source.focus();
    source.select();
  }, pasted);
  await page.keyboard.press("Control+c");
  await page.locator("#elsewhere").evaluate((source) => source.remove());
  await editor(page).focus();
  await page.keyboard.press("Control+End");
  await page.keyboard.type(typed);
  await page.keyboard.press("Control+v");
  await settles(page);
}

test("a level is drawn from nothing, resized, kept, and solved", async (t) => {
  const page = await playground(t, "sokoban");
  await resize(page, PROJECTOR);
  await click(page, "New level");
  await sees(page, "Not finished yet");
  assert.deepEqual(await targets(page), []);
  for (const change of ["Remove a row", "Remove a row", "Remove a row", "Add a row", "Add a column"])
    await click(page, change);
  await shows(page, "# # # # # # # # # _ _ _ _ _ _ # # _ _ _ _ _ _ # # # # # # # # #");
  await settles(page);

  await drag(page, "#", [1, 2], [6, 2]);
  await drag(page, "Mark: target", [3, 1], [6, 1]);
  await drag(page, "Erase marks", [3, 1], [5, 1]);
  assert.deepEqual(await targets(page), ["start 6,1"]);
  await paint(page, "$", [2, 1]);
  await sees(page, "Not finished yet: There must be one porter.");
  await page.reload();
  await settles(page);
  assert.equal(await page.locator("#notice").textContent(), "");
  assert.ok(await page.getByRole("button", { name: "Keep as level" }).isDisabled());

  await paint(page, "@", [1, 1]);
  await click(page, "Keep as level");
  await isOnLevel(page, "Level 6: Design 1");
  assert.ok(
    (await editor(page).inputValue()).endsWith(
      '"Design 1"\n  ########\n  #@$   .#\n  ########\n  ########\n',
    ),
  );
  await editor(page).press("Control+z");
  await isOnLevel(page, "Level 1");
  await shows(page, "# # # # # # # # # @ $ _ _ _ _ # # # # # # # # # # # # # # # # #");
  await click(page, "Keep as level");
  await isOnLevel(page, "Level 6: Design 1");
  await click(page, "Solve it →");
  await sees(page, "Solved in 4 moves");
  await picker(page).selectOption("1");
  await sees(page, "Solved in 16 moves");
});

test("Clear keeps the walls and is no error, and erased targets stay erased", async (t) => {
  const page = await playground(t, "sokoban");
  await start(page).getByRole("button", { name: "Clear" }).click();
  await sees(page, "Not finished yet: There must be one porter.");
  assert.equal(await page.locator("#notice").textContent(), "");
  assert.equal(await start(page).getByLabel(/: #$/).count(), 24);
  await drag(page, "Erase marks", [1, 4], [5, 4]);
  for (const [tool, x] of [
    ["@", 1],
    ["$", 2],
    ["$", 4],
  ])
    await paint(page, tool, [x, 2]);
  // With the level's own two targets back, this would be a puzzle.
  assert.deepEqual(await targets(page), []);
  await openTab(page, "Solve");
  await sees(page, "The drawing is not finished yet");
  assert.doesNotMatch(await page.locator("main").innerText(), /--/);
});

test("a goal that the rules draw grows with the start", async (t) => {
  const page = await playground(t);
  await click(page, "New puzzle");
  await shows(page, "A B _ C");
  await page.getByLabel("Where the size changes").selectOption("at the left");
  await click(page, "Add a column");
  await shows(page, "_ A B _ C");
  await shows(page, "_ C _ B A");
  await sees(page, "Ready to play");
});

test("a goal that is a pattern follows the marks of a resized board", async (t) => {
  const page = await playground(t, "maze");
  await click(page, "Add a column");
  await settles(page);
  await paint(page, "Next symbol", [7, 4]);
  // Either half of a dot brings the other.
  await paint(page, "Mark: food", [3, 1]);
  await paint(page, "*", [1, 2]);
  await click(page, "Solve it →");
  await sees(page, "Solved in 4 moves");
});

test("a dot that loses its mark is taken off whole", async (t) => {
  const page = await playground(t, "maze");
  for (const x of [3, 5]) await paint(page, "*", [x, 1]);
  await paint(page, "Erase marks", [3, 1]);
  await paint(page, "Mark: food", [5, 1]);
  await paint(page, "*", [7, 1]);
  await click(page, "Keep as level");
  await sees(page, "Kept as a level");
  const rows = (await editor(page).inputValue()).trimEnd().split("\n");
  assert.match(rows.at(-5), /^ +[#%]P[ _]{5}\.[#%]$/);
});

test("on a phone, the tools leave the board free while the rules are shown", async (t) => {
  const page = await playground(t, "sokoban");
  await resize(page, PHONE);
  await page.locator("#rules").waitFor();
  const [board, tools] = await Promise.all(
    [start(page), page.locator(".tools")].map((it) => it.boundingBox()),
  );
  assert.ok(tools.y >= board.y + board.height);
});

test("a pasted level is indented whole, by the paste or by Tab, and is then chosen", async (t) => {
  const page = await playground(t, "sokoban");
  const rules = await editor(page).inputValue();
  for (const [typed, pasted, wanted] of [
    ["level\n", RAGGED, `level\n${INDENTED}`],
    ["level\n  ", `; Ragged\r\n${RAGGED.replaceAll("\n", "\r\n")}`, `level\n// Ragged\n${INDENTED}`],
    ['level "Mine"', RAGGED, `level "Mine"\n${INDENTED}`],
    ["level\n", `My first\n${RAGGED}by me\n`, `level\n// My first\n${INDENTED}// by me\n`],
    ["level\n", `1\n\n${RAGGED}\n2\n${RAGGED}`, `level\n// 1\n\n${INDENTED}\n// 2\nlevel\n${INDENTED}`],
    ["level\n  ", "######\n #@$.#\n #####", "level\n  ######\n   #@$.#\n   #####"],
    ["level\n", "#####\n  #@$.#\n  #####", "level\n  #####\n  #@$.#\n  #####"],
    ["level\n", "@$.ab\n#####\n#####", "level\n  @$.ab\n  #####\n  #####"],
  ]) {
    await typeAndPaste(page, typed, pasted);
    assert.equal(await editor(page).inputValue(), rules + wanted);
    await isOnLevel(page, "Level 6");
    await editor(page).fill(rules);
    await isOnLevel(page, "Level 1");
  }
  await append(page, `level\n${RAGGED}`);
  await sees(page, "indent all the rows");
  await page.locator("#notice").getByRole("button").click();
  await page.keyboard.press("Tab");
  assert.equal(await editor(page).inputValue(), `${rules}level\n${INDENTED}`);
  await isOnLevel(page, "Level 6");
  await openTab(page, "Solve");
  await sees(page, "Solved in 3 moves");
});

test("a level that was copied from its first wall is not taken in silence", async (t) => {
  const page = await playground(t, "sokoban");
  const rules = await editor(page).inputValue();
  const copied = "####\n###  #\n#@$ .#\n######\n";
  await typeAndPaste(page, "level\n", copied);
  await isOnLevel(page, "Level 6");
  const warning = /first row, on line \d+, seems to be out of line/;
  await page.locator("#problems").getByText(warning).waitFor();
  await openTab(page, "Solve");
  await page.locator("#view").getByText(warning).waitFor();
  // Only rules whose own levels are all walled in refuse a gap in a pack's.
  for (const [text, words] of [
    [await editor(page).inputValue(), warning],
    [rules, /level 2 is left out.*first row is out of line/],
  ]) {
    await retype(page, text);
    await chooseFile(page, "mine.xsb", `${RAGGED}\n${copied}`);
    await page.locator("#note", { hasText: words }).waitFor();
  }
});

test("Open takes a pack as levels, whichever puzzle is open, and names a faulty one", async (t) => {
  const page = await playground(t);
  const pack = `; Café "one"\n${RAGGED}\n; No target\n#####\n#@$$#\n#.###\n###\n\n; Last\n######\n#@$ .#\n######\n`;
  await chooseFile(page, "mine.xsb", Buffer.from(pack.replaceAll("\n", "\r\n"), "latin1"));
  await sees(page, "Opened 2 levels, with the rules of Sokoban. Its level 2 is left out");
  await isOnLevel(page, "Level 1");
  assert.deepEqual(await levelNames(page), ["Level 1: Café 'one'", "Level 2: Last"]);
  await openTab(page, "Solve");
  await sees(page, "Solved in 3 moves");
  await chooseFile(page, "letter.txt", "Dear reader,\nthis is no puzzle.\n");
  await sees(page, "letter.txt was not opened");
  await chooseFile(page, "rules.txt", "start a_\ngoal _a\nrule go: a_ -> _a\n");
  await sees(page, "Solved in 1 move");
});

test("Open says why a pack's levels cannot join the rules", async (t) => {
  const page = await playground(t);
  const rules = "goal when count(_) == 0\nrule go (right): ?c_ -> ?c?c\nlevel\n  A_\n  B_\n";
  await chooseFile(page, "fill.pz", rules);
  await shows(page, "A _ B _");
  await chooseFile(page, "clash.txt", "; One\na_\nc_\n");
  await sees(page, "?c can be read two ways, since c is also a symbol");
});

test(
  "a level that is added while a pack is served follows the pack's, and is chosen",
  onServer,
  async (t) => {
    const folder = mkdtempSync(join(tmpdir(), "rulesolve-"));
    t.after(() => rmSync(folder, { recursive: true }));
    writeFileSync(join(folder, "own.xsb"), "; One\n#####\n#@$.#\n#####\n\n; Two\n######\n#@$ .#\n######\n");
    const page = await playground(t, "sokoban", "--levels", join(folder, "own.xsb"));
    await append(page, `level "Mine"\n${INDENTED}`);
    await isOnLevel(page, "Level 3: Mine");
    assert.deepEqual(await levelNames(page), ["Level 1: One", "Level 2: Two", "Level 3: Mine"]);
    await openTab(page, "Solve");
    await sees(page, "Solved in 3 moves");
  },
);
