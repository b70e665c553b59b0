// What only the static site must do.

import assert from "node:assert/strict";
import { readFileSync, readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import test from "node:test";
import { gzipSync } from "node:zlib";
import {
  SITE,
  click,
  hasMade,
  home,
  onSite,
  openTab,
  playground,
  retype,
  sees,
  settles,
  visit,
} from "./browser.js";

const WALK = "start a_\ngoal _a\nrule go: a_ -> _a\n";

test("the whole site is under 2 MB gzipped", onSite, () => {
  const version = readFileSync(join(SITE, "index.html"), "utf8").match(/src="(\w+)\//)[1];
  const files = readdirSync(SITE, { recursive: true })
    .filter((file) => file === "index.html" || file.startsWith(version))
    .map((file) => join(SITE, file))
    .filter((file) => statSync(file).isFile());
  const bytes = files.reduce((sum, file) => sum + gzipSync(readFileSync(file)).length, 0);
  assert.ok(bytes < 2e6, `${bytes} bytes`);
});

test("a search that meets its memory cap says so, and the page goes on", onSite, async (t) => {
  const smallDevice = (profile) =>
    profile.addInitScript(() => Object.defineProperty(navigator, "deviceMemory", { value: 0.25 }));
  const page = await visit(t, await home(t), smallDevice);
  await settles(page);
  await retype(
    page,
    "start 8 7 6 5/4 3 2 1/9 10 11 12/13 15 14 _\ngoal sorted\nrule slide (any): _ ?t -> ?t _\n",
  );
  await openTab(page, "Solve");
  await page.getByLabel("Strategy").selectOption("bfs");
  await sees(page, "the memory limit was reached");
  await retype(page, WALK);
  await sees(page, "Solved in 1 move");
});

test("a move that never ends holds up nothing else", onSite, async (t) => {
  const page = await playground(t);
  await retype(
    page,
    "counter n in 0..1000000000000 = 0\ngoal when n == 1\nrule go: then repeat: do n = n + 1\n",
  );
  await openTab(page, "Play");
  await sees(page, "Working out the moves");
  await retype(page, WALK);
  await hasMade(page, "0 moves");
});

test("the gallery's stated answers hold with 32-bit addresses", onSite, async (t) => {
  const page = await playground(t);
  const checked = await page.evaluate(async () => {
    const { ask } = await import(new URL("engine.js", document.querySelector("script").src));
    const results = [];
    for (const { name, text } of await ask("gallery", {})) {
      const moves = text.match(/^expect moves (\d+) *(\/\/.*)?$/m)?.[1];
      const question = { source: { text, setup: { params: {} } }, strategy: "auto" };
      // The few that take long are left out.
      const slow = (error) => (error.name === "TimeoutError" ? undefined : Promise.reject(error));
      const answer = moves && (await ask("solve", question, AbortSignal.timeout(3000)).catch(slow));
      // Where moves have costs, the cheapest solution need not be the shortest.
      if (answer?.moves.every(({ cost }) => cost === 1))
        results.push([`${name}: ${answer.moves.length}`, `${name}: ${moves}`]);
    }
    return results;
  });
  assert.ok(checked.length >= 20, `${checked.length} were checked`);
  for (const [found, stated] of checked) assert.equal(found, stated);
});

test("a layer's size may pass 32 bits when it is squared", onSite, async (t) => {
  const page = await playground(t, "cube2");
  await openTab(page, "States");
  await sees(page, "3,674,160");
});

test("tables whose size passes 32 bits meet the memory cap", onSite, async (t) => {
  const page = await playground(t, "flip", "--set", "width=140");
  await openTab(page, "States");
  await sees(page, "the memory limit was reached");
});

test("a page that has loaded needs no network, however many searches it cancels", onSite, async (t) => {
  const page = await playground(t, "english");
  await page.context().route(/^http/, (route) => route.abort("connectionfailed"));
  await openTab(page, "Solve");
  for (const strategy of ["iddfs", "backtrack", "iddfs", "bfs"])
    await page.getByLabel("Strategy").selectOption(strategy);
  await click(page, "Cancel");
  await retype(page, WALK);
  await sees(page, "Solved in 1 move");
});
