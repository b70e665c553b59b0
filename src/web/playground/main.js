// Puts the playground together.

import { showAbout } from "../draw/about.js";
import { byId, fill, html, withCode } from "../draw/dom.js";
import { Tabs } from "../draw/tabs.js";
import { Editor } from "./editor.js";
import { connectFileBar } from "./file-bar.js";
import { showGallery } from "./gallery.js";
import { connectLevelPicker } from "./level-picker.js";
import { Game } from "./play.js";
import { ReviewTab } from "./review.js";
import { ask } from "./server.js";
import { Session } from "./session.js";
import { setupView } from "./setup.js";
import { solveView, watchView } from "./solve.js";
import { statesView } from "./states.js";
import { save, saved } from "./storage.js";

/** @import { Look } from "../draw/look.js" */
/** @import { View } from "../draw/tabs.js" */

/** @typedef {(look: Look, signal: AbortSignal) => HTMLElement} PuzzleView */

const session = new Session();
const editor = new Editor(session);
connectFileBar(session);
connectLevelPicker(session);

/** Whether the view is a stand-in, which anything newer may replace. */
let isStandIn = true;

/**
 * A view of the puzzle that last compiled.
 * @param {PuzzleView} draw
 * @returns {View}
 */
const ofPuzzle = (draw) => (signal) => {
  saved.tab = tabs.current;
  showRules(saved.rulesShown);
  isStandIn = !session.look;
  return session.look ? draw(session.look, signal) : html("div");
};

/**
 * A view that answers for the puzzle as it is set up, and so is withheld while `look` is of another one.
 * @param {PuzzleView} draw
 */
const ofSetup = (draw) =>
  ofPuzzle((look, signal) => {
    isStandIn = session.isBehind || session.setupRefusal !== undefined;
    if (!isStandIn) return draw(look, signal);
    if (session.isBehind) return html("div");
    const words = html("p", { class: "verdict stopped" }, "There is no puzzle until the set-up is mended.");
    const mend = html("button", { onclick: () => tabs.open("Set up") }, "Go to Set up");
    return html("div", { class: "card pending" }, words, mend);
  });

const redraw = () => tabs.open();

const review = new ReviewTab(session, (text) => {
  showRules(true);
  editor.append(text);
});

/** @type {Tabs} */
const tabs = new Tabs(byId("tabs"), byId("view"), {
  "Set up": ofPuzzle((look, signal) => setupView(session, look, () => tabs.open("Solve"), signal)),
  Solve: ofSetup((look, signal) => solveView(session, look, redraw, signal)),
  Play: ofSetup((look, signal) => new Game(session.source, look, signal).element),
  Search: ofSetup((look, signal) => watchView(session, look, redraw, signal)),
  States: ofSetup((look, signal) => statesView(session.source, look, signal)),
  Review: ofSetup((look, signal) => review.view(look, signal)),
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
  byId("title").textContent = look?.scene.title || saved.draft.name;
  document.title = `${byId("title").textContent} · rulesolve`;
  showAbout(byId("about"), look?.scene);
  byId("view").classList.toggle("stale", isBroken);
  byId("view").ariaBusy = "false";

  const reset = session.canReset && html("button", { onclick: () => session.reset() }, "Reset");
  if (isBroken)
    fill(
      byId("notice"),
      look ? "The rules have an error. This is the last puzzle that compiled." : "The rules have an error.",
    );
  else if (setupRefusal)
    fill(
      byId("notice"),
      html("span", {}, "This setup cannot be used: ", ...withCode(setupRefusal.message)),
      reset,
    );
  else fill(byId("notice"));

  if (isBroken) showRules(true);
  // A board that is being edited may pass through a state that the rules forbid, and must stay as it is.
  const isBeingSetUp = setupRefusal && saved.tab === "Set up";
  if (isStandIn || !(isBroken || isBeingSetUp)) tabs.open(saved.tab);
}

session.addEventListener("changed", () => (byId("view").ariaBusy = "true"));
// The view of another draft must not act on this one.
session.addEventListener("replaced", () => session.look || tabs.open(saved.tab));
session.addEventListener("compiled", showCompiled);
byId("show-gallery").addEventListener("click", () => showGallery(session));
byId("show-rules").addEventListener("click", () => showRules(!saved.rulesShown));

const { strategies, puzzle, asked } = await ask("opening", {});
session.strategies = strategies;
// The puzzle named on the command line is opened once, so that a reload keeps whatever came after it.
const isNews = asked && saved.served !== JSON.stringify(puzzle);
saved.served = JSON.stringify(puzzle);
if (isNews || saved.draft.name === "") session.open(puzzle.name, puzzle.text, puzzle.setup);
else session.compile();
