// The levels that a search for harder ones offers, as small boards.

import { html, levelName } from "../draw/dom.js";
import { Look } from "../draw/look.js";
import { drawState } from "../draw/picture.js";
import { saved } from "./storage.js";

/** @import { Scene } from "../draw/types.js" */
/** @import { HarderSearch, Harvest, Offer } from "./harder.js" */

/** @typedef {(offer: Offer) => HTMLElement[]} Actions */

/** Whether the rules hold the offer now. An addition may have been undone. */
export const isAdded = (/** @type {Offer} */ { added }) =>
  added !== undefined && saved.draft.text.includes(added);

/**
 * @param {Scene} scene Of the level that the offer was made from.
 * @param {Offer} offer
 * @param {Actions} actions
 */
function offerCard(scene, offer, actions) {
  const marks = scene.marks && { ...scene.marks, under: offer.marks };
  const look = new Look({ ...scene, start: offer.state, marks });
  return html(
    "li",
    { class: "offer" },
    html("div", { class: "centred" }, drawState(look, offer.state)),
    html("h2", {}, offer.distance, offer.is_no_harder && html("b", { class: "tag" }, "no harder")),
    html("div", { class: "actions" }, ...actions(offer)),
  );
}

/**
 * @param {HarderSearch} search
 * @param {Harvest} harvest
 * @param {Actions} actions
 */
export function offersView({ scene, source }, { offers, notes }, actions) {
  const unadded = offers.reduce((text, { added }) => text.replace(added ?? "", ""), saved.draft.text);
  const remarks = [
    scene.level && `Made from ${levelName(scene.level)}.`,
    ...notes,
    offers.every(({ is_no_harder }) => is_no_harder) && "No harder level was found.",
  ];
  const outdated = "The rules were edited after this search. These levels are shown with the earlier rules.";
  return html(
    "div",
    { class: "card harvest" },
    html("p", { role: "status" }, remarks.filter(Boolean).join(" ")),
    unadded !== source.text && html("p", { class: "verdict stopped" }, outdated),
    html("ol", { "aria-label": "Levels found" }, ...offers.map((offer) => offerCard(scene, offer, actions))),
  );
}
