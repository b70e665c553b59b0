// A line of news above the view, which stays until it is dismissed or replaced.

import { byId, fill, html } from "../draw/dom.js";

export const clearNote = () => fill(byId("note"));

/** @param {string} words */
export function showNote(words) {
  if (byId("note").firstChild?.textContent === words) return;
  fill(byId("note"), html("span", {}, words), html("button", { onclick: clearNote }, "Dismiss"));
}
