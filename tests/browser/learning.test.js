// Learning on the site: the greeting, Help and its examples, and the check of a heuristic.

import assert from "node:assert/strict";
import test from "node:test";
import {
  PHONE,
  click,
  editor,
  openTab,
  playground,
  replay,
  resize,
  retype,
  searchEnds,
  sees,
  shows,
} from "./browser.js";

const help = (page) => page.getByRole("dialog", { name: "Help" });

/** Search gives its verdict at its last step. */
async function seesAtEnd(page, words) {
  await searchEnds(page);
  await page.keyboard.press("End");
  await page.locator("#view").getByText(words).first().waitFor();
}

async function tryExample(page, helpPage, name) {
  await click(page, "Help");
  await click(page, helpPage);
  await help(page).getByRole("button", { name, exact: true }).first().click();
}

test("a first visit says what the page is, and offers a new puzzle, on a phone too", async (t) => {
  const page = await playground(t);
  await sees(page, "lets you play it and finds its shortest solution");
  assert.ok(await page.getByRole("button", { name: "New puzzle" }).isVisible());
  await resize(page, PHONE);
  await click(page, "Read the tutorial");
  await help(page).getByRole("heading", { name: "Writing a puzzle" }).waitFor();
  assert.ok(await page.locator("#help-pages").evaluate((pages) => pages.scrollWidth <= pages.clientWidth));
  await click(page, "Close");
  await click(page, "New puzzle");
  await shows(page, "A B _ C");
  assert.match(await editor(page).inputValue(), /puzzle "My puzzle"/);
});

test("the examples of Help open in the editor and in the tabs, and Help keeps its place", async (t) => {
  const page = await playground(t);
  await tryExample(page, "Tutorial", "Open in the editor");
  await shows(page, "R _ _");
  assert.equal(await editor(page).inputValue(), "start R__\ngoal  __R\n\nrule slide: R_ -> _R\n");
  await tryExample(page, "Tutorial", "Solve leap.pz (n=5)");
  await page.locator("#view").getByText("Solved in 24 moves").waitFor();
  await click(page, "Help");
  assert.ok(await page.locator("#help-pages").evaluate((pages) => pages.scrollTop > 500));
  await help(page).getByRole("link", { name: "list", exact: true }).click();
  await help(page).getByRole("heading", { name: "Lists" }).waitFor();
  assert.equal(new URL(page.url()).hash, "");
  await click(page, "Close");
  await tryExample(page, "Course", "Watch the search of romania_graph (bfs)");
  await seesAtEnd(page, "Solved in 3 moves at a cost of 450");
});

test("Help has no dead link, and sends nobody to a command line", async (t) => {
  const page = await playground(t);
  await click(page, "Help");
  await help(page).getByRole("heading", { name: "Writing a puzzle" }).waitFor();
  const { dead, text } = await page.locator("#help-pages").evaluate((pages) => {
    const dead = [...pages.querySelectorAll("a")].filter(({ hash }) => !document.querySelector(hash));
    return { dead: dead.map(({ hash }) => hash), text: pages.textContent };
  });
  assert.deepEqual(dead, []);
  const errands =
    /--[a-z].*|rulesolve (?:play|explore|new|check|test).*|Save this as|\b(?:flags?|terminal|Python)\b.*/g;
  assert.equal(text.match(errands), null);
  // These pages of the manual are not in Help.
  assert.equal(
    text.match(/(?:Levels and packs|Limits|Editors) says|Methods has|grammar\/|board file/g),
    null,
  );
});

test("A* says that its answer is the cheapest only once the page has checked the heuristic", async (t) => {
  const page = await playground(t, "romania_graph");
  await openTab(page, "Solve");
  await page.getByLabel("Strategy").selectOption("astar");
  await sees(page, "is admissible and consistent");
  await sees(page, "Solved in 4 moves at a cost of 418, which is the cheapest.");
  await openTab(page, "Search");
  await page.getByLabel("Strategy").selectOption("astar");
  await seesAtEnd(page, "Solved in 4 moves at a cost of 418, which is the cheapest.");
  await openTab(page, "Solve");

  // The way through A costs 2, but its estimate of 9 hides it.
  await retype(
    page,
    "graph\n  S -> A 1\n  A -> G 1\n  S -> G 5\nstart S\ngoal G\nheuristic guess\n  S 0\n  A 9\n  G 0\n",
  );
  await sees(page, "guess is not admissible: at A it says 9, but the true cost is 1.");
  await sees(page, "at a cost of 5. There may be a cheaper way.");
});

test("the code in an answer's notes is set as code", async (t) => {
  const page = await replay(t, ["romania_graph", "--strategy", "astar"]);
  await page.locator("p.quiet code", { hasText: /^straight_line$/ }).waitFor();
});
