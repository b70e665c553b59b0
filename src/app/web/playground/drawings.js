// Keeps a draft's drawn boards when the board under them changes.
//
// A drawing belongs to a level, and to the size that the rules and params gave that level. When either changes,
// the drawing is set aside in the draft. It comes back as soon as that level has that size again.

/** @import { Scene } from "../draw/types.js" */
/** @import { Draft } from "./draft.js" */

/**
 * @typedef {object} Drawing
 * @property {number} [level]
 * @property {string} [size] It is left out if the level was left before it had compiled. Any size will then do.
 * @property {string | null} start
 * @property {string | null} goal
 */

/** @param {Scene} scene */
export const sizeOf = ({ shape, width, height, points }) => `${shape} ${width}x${height} ${points.length}`;

/** @param {Pick<Drawing, "start" | "goal">} setup */
export const hasBoards = ({ start, goal }) => start !== null || goal !== null;

/**
 * Takes the drawn boards out of the set-up, and keeps them.
 * @param {Draft} draft
 */
export function setAside(draft) {
  if (!hasBoards(draft.setup)) return;
  const { level, start, goal } = draft.setup;
  const { size } = draft;
  const others = draft.aside.filter((other) => other.level !== level || other.size !== size);
  draft.aside = [...others, { level, size, start, goal }];
  draft.setup = { ...draft.setup, start: null, goal: null };
}

/**
 * Gives the set-up the drawing that belongs to its level at this size, if there is one.
 * @param {Draft} draft
 * @param {string} size
 * @returns {boolean} Whether a drawing had to be set aside.
 */
export function fitDrawings(draft, size) {
  const isMisfit = hasBoards(draft.setup) && draft.size !== undefined && draft.size !== size;
  if (isMisfit) setAside(draft);
  draft.size = size;
  const own = draft.aside.findLast((it) => it.level === draft.setup.level && (it.size ?? size) === size);
  if (own && !hasBoards(draft.setup)) {
    draft.aside = draft.aside.filter((other) => other !== own);
    draft.setup = { ...draft.setup, start: own.start, goal: own.goal };
  }
  return isMisfit;
}
