// Every bundled puzzle, on a small screen.

import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import test from "node:test";
import { PHONE, click, hasMade, playground, repository, settles, visit, writeReplay } from "./browser.js";

const BUNDLED = readdirSync(`${repository}/rules`).flatMap((file) => file.match(/^(.*)\.pz$/)?.[1] ?? []);

const CODE = /\?\w+=|==|count\(/;

/** What is wrong with how the page lies on the screen. */
const misfits = (page) =>
  page.evaluate(() => {
    const board = document.querySelector("#view .centred > svg").getBoundingClientRect();
    const title = document.querySelector("h1");
    const slider = document.querySelector("[aria-label=Position]")?.getBoundingClientRect();
    const faults = {
      "the board is out of view": board.top < -1 || board.bottom > innerHeight + 1,
      "the page scrolls sideways": document.documentElement.scrollWidth > innerWidth,
      "the title is cut": title.scrollWidth > title.clientWidth,
      "the slider is too short": slider?.width < 120,
    };
    return Object.keys(faults).filter((fault) => faults[fault]);
  });

test("each bundled solution is stepped through with its board in view, and shows no code", async (t) => {
  const page = await visit(t, "file://", undefined, "about:blank");
  await page.setViewportSize(PHONE);
  for (const name of BUNDLED) {
    await page.goto(writeReplay(t, [name, "--any", "--threads", "1"]));
    assert.doesNotMatch(await page.locator("body").innerText(), CODE, name);
    for (const key of ["Space", "Space", "End", "Home"]) {
      await page.keyboard.press(key);
      assert.deepEqual(await misfits(page), [], `${name}, after ${key}`);
    }
  }
});

/** Whether a search finds a hint in time depends on the machine, so the first legal move stands in for one. */
async function hintFirstMove(route) {
  if (!route.request().postDataJSON().patient) return;
  const response = await route.fetch({ url: route.request().url().replace("advice", "position") });
  const [{ id }] = JSON.parse((await response.text()).trim().split("\n").at(-1)).reply.moves;
  const reply = { outlook: "winnable", plan: [id], optimal: false, forced: null };
  await route.fulfill({ body: `${JSON.stringify({ event: "done", reply })}\n` });
}

/** A pencil puzzle lists no moves, so the hinted one is made. */
async function makeMove(page) {
  if ((await page.locator(".pencil").count()) === 0) {
    const folded = page.locator(".moves li:first-child [aria-expanded]");
    if (await folded.isVisible()) await folded.click();
    return page.locator(".moves button:not([aria-expanded])").first().click();
  }
  await click(page, "Hint");
  await page.locator(".outline.hinted").waitFor();
  await page.keyboard.press("Enter");
  for (const button of await page.getByRole("button", { name: /^Write/ }).all()) {
    await button.click();
    if (!(await page.getByText("The rules do not allow").isVisible())) return;
  }
}

test("each bundled puzzle is played with its board in view", async (t) => {
  const page = await playground(t);
  await page.setViewportSize(PHONE);
  await click(page, "Rules");
  await page.clock.install();
  await page.route("**/api/advice", hintFirstMove);
  for (const [index] of BUNDLED.entries()) {
    // A search by role would go through every card of the gallery.
    await page.locator("#show-gallery").click();
    await page
      .locator("#cards .exhibit")
      .nth(index + 1)
      .click();
    await settles(page);
    await page.locator("#tabs").getByText("Play").click();
    await hasMade(page, "0 moves");
    const title = await page.title();
    assert.doesNotMatch(await page.locator("main").innerText(), CODE, title);
    await makeMove(page);
    await page.locator(".caption", { hasText: /^1 move/ }).waitFor();
    // The page scrolls back to the board only once no second press can follow.
    await page.clock.fastForward(500);
    assert.deepEqual(await misfits(page), [], title);
  }
});
