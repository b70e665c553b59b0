// The bundled puzzles, and the files edited in this browser, as cards to choose from.

import { byId, fill, html } from "../draw/dom.js";
import { Look } from "../draw/look.js";
import { drawState } from "../draw/picture.js";
import { ask, onRefusal } from "./server.js";
import { saved } from "./storage.js";

/** @import { Scene } from "../draw/types.js" */

/** @typedef {{name: string, text: string, scene?: Scene}} Exhibit */

const STARTER = `// Say what the board looks like, and how it may change.
puzzle "My puzzle"

start A B _ C
goal  C _ B A

rule slide (any): ?p _ -> _ ?p
rule jump (any):  ?p ?q _ -> _ ?q ?p
`;

/** @type {Exhibit[]} */
let bundled = [];

/**
 * @param {Exhibit} exhibit
 * @param {() => void} onclick
 */
function card({ name, text, scene }, onclick) {
  const edited = name in saved.files && saved.files[name].text !== text;
  const picture = scene ? drawState(new Look(scene), scene.start) : html("b", {}, edited ? "✎" : "+");
  return html(
    "button",
    { class: "exhibit", onclick },
    html("span", { class: "centred", "aria-hidden": "true" }, picture),
    html(
      "strong",
      {},
      scene?.title ?? (edited ? name : "New puzzle"),
      edited && html("i", { class: "tag" }, "edited"),
    ),
    html("small", {}, /^\/\/(.*)/.exec(text)?.[1]),
  );
}

/** @param {(name: string, text: string) => void} choose */
export async function showGallery(choose) {
  const dialog = /** @type {HTMLDialogElement} */ (byId("gallery"));
  dialog.showModal();
  const refused = onRefusal(({ message }) => fill(byId("cards"), html("p", {}, message)));
  if (bundled.length === 0) bundled = (await ask("gallery", {}).catch(refused)) ?? [];
  if (bundled.length === 0) return;

  const offered = [{ name: "new.pz", text: STARTER }, ...bundled];
  const own = Object.entries(saved.files)
    .filter(
      ([name, { original, text }]) => text !== original && !offered.some((other) => other.name === name),
    )
    .map(([name, { original }]) => ({ name, text: original }));
  const cards = [...own, ...offered].map((exhibit) =>
    card(exhibit, () => {
      dialog.close();
      choose(exhibit.name, exhibit.text);
    }),
  );
  fill(byId("cards"), ...cards);
}
