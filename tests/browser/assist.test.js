import assert from "node:assert/strict";
import test from "node:test";
import { PHONE, editor, holdBack, onServer, playground, resize, retype } from "./browser.js";

const RULES = `// 🙂
param toll = 1 // <img src=x>
start o_/__
goal __/_o
rule roll (right down): o_ -> _o cost toll
`;

const options = (page) => page.getByRole("listbox", { name: "Completions" }).getByRole("option");

async function isOffered(page, words) {
  await options(page).first().waitFor();
  assert.deepEqual(await options(page).locator("code").allTextContents(), words);
}

/** Rests the pointer on a word of the coloured text, and gives what the page says of it. */
async function pointAt(page, word) {
  await page.mouse.move(0, 0);
  await page.getByRole("tooltip").waitFor({ state: "hidden" });
  const { x, y, height } = await page.locator("#colours span", { hasText: word }).last().boundingBox();
  await page.mouse.move(x + 12, y + height / 2);
  return page.getByRole("tooltip").textContent();
}

test("typing offers completions, which keys or a click take, and Enter still ends a line", async (t) => {
  const page = await playground(t, "pegline");
  const added = async () => (await editor(page).inputValue()).slice(RULES.length);
  await retype(page, RULES);
  await page.keyboard.type("ru");
  await isOffered(page, ["rule"]);
  await page.locator("#assist").getByText("A way to move").waitFor();
  await page.keyboard.press("Tab");
  await page.keyboard.type(" back (le");
  await isOffered(page, ["left"]);
  await options(page).click();
  await page.keyboard.type("): o_ -> _o cost ab");
  await isOffered(page, ["abs"]);
  await page.keyboard.press("Enter");
  assert.equal(await added(), "rule back (left): o_ -> _o cost ab\n");

  await page.keyboard.type("p");
  await page.keyboard.press("Control+Space");
  await isOffered(page, ["puzzle", "param"]);
  for (const key of ["ArrowDown", "ArrowDown", "Enter"]) await page.keyboard.press(key);
  assert.match(await added(), /\nparam$/);
  await page.keyboard.press("Control+z");
  assert.match(await added(), /\np$/);

  await page.keyboard.press("End");
  await page.keyboard.press("Control+Space");
  await options(page).first().waitFor();
  await page.keyboard.press("Escape");
  assert.match(await added(), /\np$/);
  assert.equal(await options(page).count(), 0);
});

test("Tab completes a word even before its list has come, and leaves the picture above alone", async (t) => {
  const page = await playground(t, "pegline");
  const rules = `${RULES}level\n  _o\n  __\n`;
  await retype(page, rules);
  await page.keyboard.type("lev");
  await page.keyboard.press("Tab");
  await page.locator("#colours > :last-child", { hasText: "level" }).waitFor();
  assert.equal(await editor(page).inputValue(), `${rules}level`);
});

test("Tab indents a picture at once, even if its last row looks like the start of a word", async (t) => {
  const page = await playground(t, "pegline");
  await retype(page, `${RULES}level\n_oo\n`);
  await page.keyboard.type("_oo");
  await page.keyboard.press("Tab");
  const indented = `${RULES}level\n  _oo\n  _oo`;
  await page.waitForFunction((text) => document.querySelector("#text").value === text, indented);
});

test("Tab completes words whose lists come only after more has been typed", onServer, async (t) => {
  const page = await playground(t, "pegline");
  await retype(page, RULES);
  const release = await holdBack(page, "complete");
  for (const begun of ["ru", " back (le"]) {
    await page.keyboard.type(begun);
    await page.keyboard.press("Tab");
  }
  await page.keyboard.type("): o_ -> _o cost to");
  release();
  await isOffered(page, ["toll"]);
  await page.keyboard.press("Tab");
  assert.equal(await editor(page).inputValue(), `${RULES}rule back (left): o_ -> _o cost toll`);
});

test("a hover has the manual's line, a declaration as text, or the rule in each direction", async (t) => {
  const page = await playground(t, "pegline");
  await retype(page, RULES);
  assert.match(await pointAt(page, "rule"), /^rule \.\.\.: A way to move$/);
  assert.equal(await pointAt(page, "toll"), "param toll = 1 // <img src=x>");
  assert.match(
    await pointAt(page, "roll"),
    /roll right .* roll down .*\n +o +_ +-> +_ +o +o +-> +_\n +_ +o$/,
  );

  await page.mouse.move(0, 0);
  await resize(page, PHONE);
  await editor(page).evaluate((area) => {
    area.selectionStart = area.selectionEnd = area.value.indexOf("->");
  });
  await page.keyboard.press("F1");
  await page.getByRole("tooltip").getByText("roll right").waitFor();
  const { x, width } = await page.locator("#assist").boundingBox();
  assert.ok(x >= 0 && x + width <= PHONE.width, `${x} + ${width}`);
});
