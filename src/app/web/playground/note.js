// A line of news above the view, which stays until it is dismissed or replaced.

import { byId, fill, html, withCode } from "../draw/dom.js";

/** @param {string} words */
const isShown = (words) => byId("note").firstChild?.textContent === words;

/** @param {string} [words] If they are given, any other note stays. */
export function clearNote(words) {
  if (words === undefined || isShown(words)) fill(byId("note"));
}

/** @param {string} words */
export function showNote(words) {
  if (isShown(words)) return;
  fill(
    byId("note"),
    html("span", {}, ...withCode(words)),
    html("button", { onclick: () => clearNote() }, "Dismiss"),
  );
}
