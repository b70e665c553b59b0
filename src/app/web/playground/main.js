// Puts the playground together.

import { showAbout } from "../draw/about.js";
import { byId, fill, html, withCode } from "../draw/dom.js";
import { Tabs } from "../draw/tabs.js";
import { Assist } from "./assist.js";
import { Editor } from "./editor.js";
import { ask } from "./engine.js";
import { connectFileBar } from "./file-bar.js";
import { openNewPuzzle, showGallery } from "./gallery.js";
import { sceneForPlayers, showGreeting } from "./greeting.js";
import { connectHelp } from "./help.js";
import { connectLevelPicker } from "./level-picker.js";
import { connectLinks, isPlayOnly, openLink } from "./link.js";
import { showNotice } from "./notice.js";
import { openFirst } from "./opening.js";
import { Game } from "./play.js";
import { afterClick } from "./pressing.js";
import { ReviewTab } from "./review.js";
import { onRefusal } from "./refusal.js";
import { levelRecord } from "./scores.js";
import { Session } from "./session.js";
import { SetupTab } from "./setup.js";
import { connectSharing } from "./share.js";
import { whatIsMissing } from "./sketch.js";
import { solveView, watchView } from "./solve.js";
import { statesView } from "./states.js";
import { save, saved } from "./storage.js";

/** @import { Opening, Place } from "../draw/types.js" */
/** @import { Look } from "../draw/look.js" */
/** @import { View } from "../draw/tabs.js" */

/** @typedef {(look: Look, signal: AbortSignal) => HTMLElement} PuzzleView */

const session = new Session();
const editor = new Editor(session);
new Assist(session, editor);
connectFileBar(session);
connectHelp(session);
connectLevelPicker(session);
connectLinks(session);
connectSharing(session);

/** Whether the view is a stand-in, which anything newer may replace. */
let isStandIn = true;
/** What the view was drawn from. @type {Look | undefined} */
let drawnLook;
/** @type {SetupTab | undefined} */
let setupTab;

/**
 * A view of the puzzle that last compiled.
 * @param {PuzzleView} draw
 * @returns {View}
 */
const ofPuzzle = (draw) => (signal) => {
  saved.tab = tabs.current;
  showRules(saved.rulesShown);
  showGreeting();
  isStandIn = !session.look;
  drawnLook = session.look;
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
    const missing =
      session.isHalfDrawn && session.setupRefusal && whatIsMissing(session.setupRefusal, saved.draft.text);
    const words = missing
      ? html(
          "p",
          { class: "verdict" },
          html("span", {}, ...withCode(`The drawing is not finished yet: ${missing}`)),
        )
      : html("p", { class: "verdict stopped" }, "There is no puzzle until the set-up is mended.");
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
  "Set up": ofPuzzle((look, signal) => {
    if (look.scene.sprites)
      return html("p", { class: "quiet" }, "The levels of a game are drawn in its LEVELS section.");
    /** @param {string} text */
    const append = (text) => {
      editor.append(text);
      session.compile();
    };
    setupTab = new SetupTab(session, look, { solve: () => tabs.open("Solve"), append }, signal);
    return setupTab.element;
  }),
  Solve: ofSetup((look, signal) => solveView(session, look, redraw, signal)),
  Play: ofSetup(
    (look, signal) =>
      new Game(session.source, look, signal, { record: levelRecord(session, signal) }).element,
  ),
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

/** @param {Place} place */
function goTo(place) {
  showRules(true);
  editor.goTo(place);
}

function toggleRules() {
  showRules(!saved.rulesShown);
  // On a narrow screen they are below the view.
  if (saved.rulesShown) byId("rules").scrollIntoView({ block: "nearest" });
}

function describePuzzle() {
  const { look } = session;
  showAbout(byId("about"), look && isPlayOnly() ? sceneForPlayers(look) : look?.scene);
}

async function showCompiled() {
  await afterClick();
  const { look, outage, isBehind } = session;
  if (isBehind && !outage) return;
  const isBroken = session.errors.length > 0;
  byId("title").textContent = look?.scene.title || saved.draft.name;
  document.title = `${byId("title").textContent} · rulesolve`;
  describePuzzle();
  byId("view").classList.toggle("stale", isBroken || outage !== undefined);
  byId("view").ariaBusy = "false";
  showNotice(session, goTo);
  if (isBroken) showRules(true);

  if (isStandIn) tabs.open(saved.tab);
  else if (isBroken || outage) return;
  else if (look && setupTab?.element.isConnected) setupTab.refresh(look);
  else if (look !== drawnLook || session.setupRefusal) tabs.open(saved.tab);
}

session.addEventListener("changed", () => (byId("view").ariaBusy = "true"));
// The view of another draft must not act on this one.
session.addEventListener("replaced", () => session.look || tabs.open(saved.tab));
session.addEventListener("compiled", showCompiled);
session.addEventListener("faulted", () => showNotice(session, goTo));
byId("show-gallery").addEventListener("click", () => showGallery(session));
byId("leave-game").addEventListener("click", describePuzzle);
for (const button of document.querySelectorAll(".new-puzzle"))
  button.addEventListener("click", () => openNewPuzzle(session));
showGreeting();
byId("show-rules").addEventListener("click", toggleRules);

/** @param {Opening} opening */
async function begin(opening) {
  session.strategies = opening.strategies;
  await openLink(session, () => openFirst(session, opening));
  saved.served = opening.run;
  save();
}

/** @param {Error} outage */
function offerReload({ message }) {
  const again = html("button", { onclick: () => location.reload() }, "Try again");
  fill(byId("view"), html("div", { class: "card pending" }, html("p", { role: "alert" }, message), again));
}

/** Of all that the page needs, `AbortSignal.any` came to browsers last. */
function refuseOldBrowser() {
  const words =
    "This browser is too old for the playground, which needs Chrome 116, Firefox 124, Safari 17.4 or later.";
  fill(document.body, html("div", { class: "card pending" }, html("p", { role: "alert" }, words)));
}

if (typeof AbortSignal.any === "function") await ask("opening", {}).then(begin, onRefusal(offerReload));
else refuseOldBrowser();
