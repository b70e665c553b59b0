// A rule file that is being worked on. Drafts are stored, so a change to their fields needs a migration.

/** @import { Setup, Source } from "./engine.js" */

/**
 * @typedef {object} Draft
 * @property {string} id
 * @property {string} name
 * @property {boolean} isNamed Whether the user chose the name.
 * @property {string} text
 * @property {Setup} setup
 * @property {Source} original The text and the setup as they were opened.
 * @property {string} basis The file's own params, start and goal when the setup was made.
 * @property {{source: Source, played: number[]} | null} game The moves made by hand, and what they were made on.
 * @property {number} changed When, in milliseconds since 1970.
 */

/** @returns {Setup} */
export const noSetup = () => ({ params: {}, start: null, goal: null });

/**
 * The same level, as its author wrote it.
 * @param {Pick<Setup, "level" | "pack">} setup
 * @returns {Setup}
 */
export const asWritten = ({ level, pack }) => ({ ...noSetup(), level, pack });

/** @type {(one: unknown, other: unknown) => boolean} */
export const areSame = (one, other) => JSON.stringify(one) === JSON.stringify(other);

/** A name without its extension, or the number that tells it from a namesake. */
export const stemOf = (/** @type {string} */ name) => name.replace(/(-\d+)?\.pz$/, "");

/** A text area holds no carriage returns, and the places of problems must count as it does. */
export const plainText = (/** @type {string} */ text) => text.replace(/^\ufeff/, "").replace(/\r\n?/g, "\n");

export const newId = () => crypto.getRandomValues(new Uint32Array(3)).join("-");

/**
 * @param {string} name
 * @param {string} text
 * @param {Setup} setup
 * @returns {Draft}
 */
export function newDraft(name, text, setup = noSetup()) {
  const original = { text, setup };
  return {
    id: newId(),
    name,
    isNamed: false,
    text,
    setup,
    original,
    basis: "",
    game: null,
    changed: Date.now(),
  };
}

/** @param {Draft} draft */
export function isDrawnOn({ setup, original }) {
  const isDrawn = (/** @type {"start" | "goal"} */ board) =>
    setup[board] !== null && setup[board] !== original.setup[board];
  return isDrawn("start") || isDrawn("goal");
}

/**
 * Whether opening the file again would not bring the draft back: it was typed in, drawn on or named.
 * @param {Draft} draft
 */
export const holdsWork = (draft) => draft.isNamed || draft.text !== draft.original.text || isDrawnOn(draft);

/**
 * The part of a draft that one tab must never replace for another.
 * @param {Draft} draft
 */
export const workOf = ({ name, text, setup }) => JSON.stringify([name, text, setup]);
