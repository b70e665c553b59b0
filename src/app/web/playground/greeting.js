// The first words that a visitor reads: what the page is, and what a puzzle is about.

import { byId } from "../draw/dom.js";
import { saved } from "./storage.js";

/** @import { Look } from "../draw/look.js" */

/** The names of the draft before any file is open, and of the puzzle that a first visit opens. */
const FIRST_DRAFTS = ["", "triangle.pz"];

/** A sentence with code in it, or on how levels are written down, is for those who read the rule file. */
const FOR_AUTHORS = /`|\b(levels?|boards?|starts?) (is|are) (drawn|written|typed)\b/i;

/** The page says what it is until the visitor turns to another puzzle or another tab. */
export function showGreeting() {
  const isFirstPuzzle = FIRST_DRAFTS.includes(saved.draft.name) && location.hash === "";
  byId("intro").hidden = !isFirstPuzzle || saved.tab !== "Set up";
}

/**
 * The scene, without the author's remarks on characters that a player never sees, as in "Push every box ($)".
 * @param {Look} look
 */
export function sceneForPlayers({ scene, pieces }) {
  /** @type {(remark: string, character: string) => string} */
  const ifShown = (remark, character) => (pieces.some(({ text }) => text === character) ? remark : "");
  const about = scene.about.map((paragraph) => {
    const sentences = paragraph.replace(/ \((\S)\)/gu, ifShown).split(/(?<=[.?!]) (?=\p{Lu})/u);
    return sentences.filter((sentence) => !FOR_AUTHORS.test(sentence)).join(" ");
  });
  return { ...scene, about: about.filter(Boolean), params: [] };
}
