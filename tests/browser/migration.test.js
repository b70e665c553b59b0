// The fixture is what version 0.1.0 left in a browser. One tab edited new.pz and jugs.pz, set b to 7 and
// filled the big jug. A second tab then edited pegline.pz and drew its start, and wrote over the first.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import test from "node:test";
import { blankOnce, editor, serve, settles, shows, visit } from "./browser.js";
import { anotherTab, draftNames, draftTexts } from "./gallery.js";

const stored = JSON.parse(
  readFileSync(new URL("../fixtures/playground/stored-by-v1.json", import.meta.url), "utf8"),
);

const textOf = (store, name) => JSON.parse(stored[store].rulesolve).files[name].text;

/** A tab that opens the playground with these of the fixture's stores filled. */
async function upgraded(t, stores, before = () => {}) {
  const { address } = await serve(t, []);
  // The stores can be filled only from a page of the same origin.
  const page = await visit(t, address, (profile) => blankOnce(profile, address));
  for (const store of stores)
    await page.evaluate(
      ([store, items]) => Object.assign(window[store], items).length,
      [store, stored[store]],
    );
  await page.evaluate(before);
  await page.reload();
  await settles(page);
  return page;
}

test("a tab of the release goes on with its text, params and game, and gets every tab's drafts once", async (t) => {
  const page = await upgraded(t, ["sessionStorage", "localStorage"]);
  await shows(page, "small=0 big=7");
  assert.equal(await editor(page).inputValue(), textOf("sessionStorage", "jugs.pz"));
  await page.reload();
  await shows(page, "small=0 big=7");
  assert.deepEqual(await draftTexts(await anotherTab(page)), {
    "new.pz": textOf("sessionStorage", "new.pz"),
    "jugs.pz": textOf("sessionStorage", "jugs.pz"),
    "pegline.pz": textOf("localStorage", "pegline.pz"),
  });
});

test("a new tab opens what the release showed last, with its drawn board", async (t) => {
  const page = await upgraded(t, ["localStorage"]);
  await shows(page, "R _ R _ B B");
  assert.equal(await editor(page).inputValue(), textOf("localStorage", "pegline.pz"));
  assert.deepEqual(await draftNames(page), ["new.pz", "pegline.pz"]);
});

test("a drawn board is kept though this release describes the file's own differently", async (t) => {
  const page = await upgraded(t, ["localStorage"], () => {
    localStorage.rulesolve = JSON.stringify({ ...JSON.parse(localStorage.rulesolve), basis: "[]" });
  });
  await shows(page, "R _ R _ B B");
  assert.deepEqual(await draftNames(page), ["new.pz", "pegline.pz"]);
});

test("with no room for the new drafts, the release's stay stored and still open", async (t) => {
  const page = await upgraded(t, ["localStorage"], () => {
    localStorage.setItem("filler", "x".repeat(5 * 2 ** 20 - localStorage.rulesolve.length - 50));
  });
  assert.equal((await draftTexts(page))["new.pz"], textOf("localStorage", "new.pz"));
  assert.equal(await page.evaluate(() => localStorage.rulesolve), stored.localStorage.rulesolve);
});
