// Puts the playground together.

import { byId, fill, html } from "../draw/dom.js";
import { Tabs } from "../draw/tabs.js";
import { Editor } from "./editor.js";
import { showGallery } from "./gallery.js";
import { Game } from "./play.js";
import { ask } from "./server.js";
import { Session } from "./session.js";
import { setupView } from "./setup.js";
import { solveView, watchView } from "./solve.js";
import { statesView } from "./states.js";
import { noSetup, save, saved } from "./storage.js";

/** @import { Look } from "../draw/look.js" */
/** @import { View } from "../draw/tabs.js" */

const session = new Session(showCompiled);
const editor = new Editor(session);

/**
 * A view of the puzzle that last compiled.
 * @param {(look: Look, signal: AbortSignal) => HTMLElement} draw
 * @returns {View}
 */
const ofPuzzle = (draw) => (signal) => {
  saved.tab = tabs.current;
  showRules(saved.rulesShown);
  return session.look ? draw(session.look, signal) : html("div");
};

const redraw = () => tabs.open();

/** @type {Tabs} */
const tabs = new Tabs(byId("tabs"), byId("view"), {
  "Set up": ofPuzzle((look, signal) => setupView(session, look, () => tabs.open("Solve"), signal)),
  Solve: ofPuzzle((look, signal) => solveView(session, look, redraw, signal)),
  Play: ofPuzzle((look, signal) => new Game(session.source, look, signal).element),
  Search: ofPuzzle((look, signal) => watchView(session, look, redraw, signal)),
  States: ofPuzzle((look, signal) => statesView(session.source, look, signal)),
});

/** @param {boolean} shown */
function showRules(shown) {
  saved.rulesShown = shown;
  save();
  byId("rules").hidden = !shown;
  byId("show-rules").ariaExpanded = `${shown}`;
}

function showCompiled() {
  const { look, problems, setupRefusal } = session;
  const isBroken = problems.some(({ warning }) => !warning);
  editor.refresh();
  byId("title").textContent = look?.scene.title || saved.name;
  document.title = `${byId("title").textContent} · rulesolve`;
  byId("view").classList.toggle("stale", isBroken);

  const reset = html("button", { onclick: () => session.setUp(noSetup()) }, "Reset");
  if (isBroken)
    fill(
      byId("notice"),
      look ? "The rules have an error. This is the last puzzle that compiled." : "The rules have an error.",
    );
  else if (setupRefusal)
    fill(byId("notice"), html("span", {}, `This setup cannot be used: ${setupRefusal.message}`), reset);
  else fill(byId("notice"));

  if (isBroken) showRules(true);
  // A board that is being edited may pass through a state that the rules forbid, and must stay as it is.
  const keepsView = look && byId("view").hasChildNodes() && (isBroken || setupRefusal);
  if (!keepsView) tabs.open(saved.tab);
}

/**
 * @param {string} name
 * @param {string} text
 */
function choose(name, text) {
  saved.tab = "Set up";
  session.open(name, text);
}

byId("show-gallery").addEventListener("click", () => showGallery(choose));
byId("show-rules").addEventListener("click", () => showRules(!saved.rulesShown));

const { strategies, puzzle, asked } = await ask("opening", {});
session.strategies = strategies;
// The puzzle named on the command line is opened once, so that a reload keeps whatever came after it.
const isNews = asked && saved.served !== JSON.stringify(puzzle);
saved.served = JSON.stringify(puzzle);
if (isNews || !session.file) session.open(puzzle.name, puzzle.text, puzzle.setup);
else session.compile();
