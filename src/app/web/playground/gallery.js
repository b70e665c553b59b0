// The drafts and the bundled puzzles, as cards to choose from.

import { byId, fill, html, withCode } from "../draw/dom.js";
import { GraphPicture } from "../draw/graph.js";
import { Look } from "../draw/look.js";
import { drawState } from "../draw/picture.js";
import { showDraftCards } from "./draft-cards.js";
import { ask } from "./engine.js";
import { onRefusal } from "./refusal.js";
import { saved } from "./storage.js";

/** @import { BundledPuzzle, Scene } from "../draw/types.js" */
/** @import { Session } from "./session.js" */

/** @typedef {Pick<BundledPuzzle, "name" | "text"> & {scene?: Scene}} Exhibit */

const STARTER = `// Say what the board looks like, and how it may change.
puzzle "My puzzle"

start A B _ C
goal  C _ B A

rule slide (any): ?p _ -> _ ?p
rule jump (any):  ?p ?q _ -> _ ?q ?p
`;

/** The cards of the bundled puzzles never change, so they are drawn once. */
let hasCards = false;

/** @param {Scene} scene */
function thumbnail(scene) {
  const { graph, start } = scene;
  return graph
    ? new GraphPicture(scene, graph, undefined, graph.wide).element
    : drawState(new Look(scene), start);
}

/**
 * @param {Exhibit} exhibit
 * @param {() => void} onclick
 */
function card({ scene }, onclick) {
  const picture = scene ? thumbnail(scene) : html("b", {}, "+");
  return html(
    "button",
    { class: "exhibit", onclick },
    html("span", { class: "centred", "aria-hidden": "true" }, picture),
    html("strong", {}, scene?.title ?? "New puzzle"),
    html("small", {}, ...withCode(scene?.about[0] ?? "Start from a few lines, and make them your own.")),
  );
}

/** @param {Session} session */
export function openNewPuzzle(session) {
  Object.assign(saved, { tab: "Set up", rulesShown: true });
  session.open("new.pz", STARTER);
}

/** @param {Session} session */
export async function showGallery(session) {
  const dialog = /** @type {HTMLDialogElement} */ (byId("gallery"));
  const leave = () => {
    dialog.close();
    saved.tab = "Set up";
  };
  showDraftCards(session, leave);
  dialog.showModal();
  const refused = onRefusal(({ message }) => fill(byId("cards"), html("p", {}, message)));
  /** @type {BundledPuzzle[] | false | undefined} */
  const bundled = !hasCards && (await ask("gallery", {}).catch(refused));
  if (!bundled || hasCards) return;
  hasCards = true;

  /** @param {Exhibit} exhibit */
  const opener = (exhibit) =>
    card(exhibit, () => {
      leave();
      session.open(exhibit.name, exhibit.text);
    });
  const cards = bundled.flatMap((puzzle, index) => [
    ...(puzzle.group === bundled[index - 1]?.group ? [] : [html("h3", {}, puzzle.group)]),
    opener(puzzle),
  ]);
  fill(byId("cards"), opener({ name: "new.pz", text: STARTER }), ...cards);
}
