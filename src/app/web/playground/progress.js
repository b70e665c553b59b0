// A player's progress on rules that are no draft, such as a link's: a game for each set-up, and the level that
// each link was left on. It is stored under a hash of the rules, so it is found however they are opened again.

import { setupKey } from "./draft.js";
import { read, write } from "./stores.js";

/** @import { Setup, Source } from "../draw/types.js" */

/**
 * @typedef {object} Progress
 * @property {Record<string, number[] | undefined>} games The moves, by the `setupKey` of their set-up.
 * @property {Record<string, {level?: number} | undefined>} places By the `setupKey` of the link's set-up.
 */

/**
 * Two 32-bit multiplicative hashes. The browser's own digests are missing from a site that came by plain http.
 * @param {string} text
 */
export function hashOf(text) {
  let [one, other] = [0x811c9dc5, text.length];
  for (let index = 0; index < text.length; index++) {
    one = Math.imul(one ^ text.charCodeAt(index), 0x01000193);
    other = Math.imul(other ^ (other >>> 15) ^ text.charCodeAt(index), 0x5bd1e995);
  }
  return `${one >>> 0}-${other >>> 0}`;
}

/** @param {string} text */
const keyOf = (text) => `rulesolve.progress.${hashOf(text)}`;

/** @type {(text: string) => Progress} */
export const progressOn = (text) => ({ games: {}, places: {}, ...read("localStorage", keyOf(text)) });

/**
 * It is read afresh each time, since another tab may be playing another level.
 * @param {string} text
 * @param {(progress: Progress) => void} change
 */
function update(text, change) {
  const progress = progressOn(text);
  change(progress);
  write("localStorage", keyOf(text), progress);
}

/** @type {(source: Source, played: number[]) => void} */
export const recordGame = ({ text, setup }, played) =>
  update(text, ({ games }) => (games[setupKey(setup)] = played));

/** @type {(link: Source, place: Pick<Setup, "level">) => void} */
export const recordPlace = ({ text, setup }, { level }) =>
  update(text, ({ places }) => (places[setupKey(setup)] = { level }));
