// Keeps a draft's drawn boards when the board under them changes.
//
// A drawing belongs to a level, and to the size that the rules and params gave that level. When either changes,
// the drawing is set aside in the draft. It comes back as soon as that level has that size again.
// An edit to the rules may renumber the levels, so a drawing also remembers its level's title and picture.

import { areSame, asWritten } from "./draft.js";

/** @import { LevelIdentity, Levels, Scene } from "../draw/types.js" */
/** @import { Draft } from "./draft.js" */

/**
 * @typedef {object} Drawing
 * @property {number} [level] It is `MISSING` while the rules do not have the level.
 * @property {LevelIdentity} [identity] The level as it last compiled.
 * @property {string} [size] It is left out if the level was left before it had compiled. Any size will then do.
 * @property {string | null} start
 * @property {string | null} goal
 */

/** No level has this number. */
const MISSING = 0;

/** @param {Scene} scene */
export const sizeOf = ({ shape, width, height, points }) => `${shape} ${width}x${height} ${points.length}`;

/** @param {Pick<Drawing, "start" | "goal">} setup */
export const hasBoards = ({ start, goal }) => start !== null || goal !== null;

/**
 * Takes the drawn boards out of the set-up, and keeps them.
 * @param {Draft} draft
 */
function setAside(draft) {
  if (!hasBoards(draft.setup)) return;
  const { level, start, goal } = draft.setup;
  const { size, identity } = draft;
  const others = draft.aside.filter((other) => other.level !== level || other.size !== size);
  draft.aside = [...others, { level, size, start, goal, identity }];
  draft.setup = { ...draft.setup, start: null, goal: null };
}

/**
 * Drawn boards stay with the level that they were drawn on.
 * @param {Draft} draft
 * @param {number | undefined} level
 */
export function turnToLevel(draft, level) {
  setAside(draft);
  draft.size = draft.identity = undefined;
  draft.setup = { ...asWritten({ level, pack: draft.setup.pack }), params: draft.setup.params };
}

/**
 * The number of the first level that an edit has added, if it has left the others as they were.
 * @param {Levels} before
 * @param {Levels} after
 */
export function addedLevel({ identities: old }, { identities, count }) {
  const added = identities.length - old.length;
  const first = identities.findIndex((identity, index) => !areSame(identity, old[index]));
  if (added <= 0 || !areSame(identities.slice(first + added), old.slice(first))) return undefined;
  return count - identities.length + first + 1;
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

/**
 * The index of the level that has this title, or else this picture. Of several, it is the nearest to the old index.
 * @param {LevelIdentity[]} levels
 * @param {LevelIdentity} identity
 * @param {number} oldIndex
 */
function findLevel(levels, { title, picture }, oldIndex) {
  /** @type {((level: LevelIdentity) => boolean)[]} */
  const tests = [
    (level) => level.title === title && level.picture === picture,
    (level) => level.title === title && title !== null,
    (level) => level.picture === picture,
  ];
  for (const matches of tests) {
    const indices = levels.flatMap((level, index) => (matches(level) ? index : []));
    if (indices.length > 0) return indices.sort((a, b) => Math.abs(a - oldIndex) - Math.abs(b - oldIndex))[0];
  }
}

/**
 * Renumbers the drawings, after an edit that may have added, moved or removed levels. If the chosen level is drawn
 * on, the choice follows it.
 * @param {Draft} draft
 * @param {Levels} levels
 * @param {number} oldCount How many levels there were before the edit.
 * @returns {boolean} Whether a drawing had to be set aside, because its level has gone.
 */
export function followLevels(draft, { identities, has_start, count }, oldCount) {
  if (draft.setup.pack) return false;
  /** @type {(level: number | undefined, identity: LevelIdentity) => Pick<Drawing, "level" | "identity">} */
  const follow = (level, identity) => {
    const oldIndex = (level ?? 1) - 1;
    // If no level came or went, one that is not recognised was edited where it stands.
    const isInPlace = count === oldCount && oldIndex in identities;
    const index = findLevel(identities, identity, oldIndex) ?? (isInPlace ? oldIndex : undefined);
    if (index === undefined) return { level: MISSING, identity };
    return { level: index === 0 && !has_start ? undefined : index + 1, identity: identities[index] };
  };

  draft.aside = draft.aside.map((it) => (it.identity ? { ...it, ...follow(it.level, it.identity) } : it));
  let isGone = false;
  if (draft.identity && hasBoards(draft.setup)) {
    const { start, goal } = draft.setup;
    const { level, identity } = follow(draft.setup.level, draft.identity);
    isGone = level === MISSING;
    if (isGone) draft.aside = [...draft.aside, { level, size: draft.size, start, goal, identity }];
    draft.setup = isGone ? { ...draft.setup, start: null, goal: null } : { ...draft.setup, level };
  }
  const { level } = draft.setup;
  draft.identity = level === undefined && has_start ? undefined : identities[(level ?? 1) - 1];
  return isGone;
}
