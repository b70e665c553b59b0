// A rule file that is being worked on. Drafts are stored, so a change to their fields needs a migration.

/** @import { LevelIdentity, Setup, Source } from "../draw/types.js" */
/** @import { Snapshot } from "./setup-history.js" */
/** @import { Drawing } from "./drawings.js" */

/**
 * @typedef {object} Draft
 * @property {string} id
 * @property {string} name
 * @property {boolean} isNamed Whether the user chose the name.
 * @property {string} text
 * @property {Setup} setup
 * @property {Source} original The text and the setup as they were opened.
 * @property {Drawing[]} aside Drawn boards that belong to another level, or to another size of this one.
 * @property {string} [size] That of the chosen level under the setup's params, once it has compiled.
 * @property {LevelIdentity} [identity] That of the chosen level, once it has compiled. A pack's level has none.
 * @property {Snapshot} [dropped] The set-up as it was before a drawing was last dropped, for Undo to bring back.
 * @property {Record<string, string>} [defaults] The values that the rules gave their params when they last compiled.
 * @property {Games[]} games The moves made by hand.
 * @property {Setup} [link] The setup of the link to a game that it was opened by.
 * @property {number} changed When, in milliseconds since 1970.
 */

/**
 * The games that were played by one version of the rules.
 * @typedef {object} Games
 * @property {string} text
 * @property {Record<string, number[] | undefined>} moves By the `setupKey` of their setup.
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

/**
 * The same for equal setups, in whatever order their parts were set. It is stored.
 * @param {Setup} setup
 */
export const setupKey = ({ params, start, goal, level, pack }) =>
  JSON.stringify([Object.entries(params).sort(), start, goal, level, pack]);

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
    aside: [],
    games: [],
    changed: Date.now(),
  };
}

/**
 * An earlier release stored one game, and in `basis` a description of the rules that nothing needs.
 * @param {Draft & {game?: {source: Source, played: number[]} | null, basis?: string}} stored
 * @returns {Draft}
 */
export function upgraded({ game, ...draft }) {
  delete draft.basis;
  const games = game
    ? [{ text: game.source.text, moves: { [setupKey(game.source.setup)]: game.played } }]
    : [];
  return { ...draft, aside: draft.aside ?? [], games: game ? games : (draft.games ?? []) };
}

/**
 * How many starts and goals the user has drawn.
 * @param {Snapshot} snapshot
 * @param {Source} original
 */
export function drawnBoards({ setup, aside }, original) {
  /** @type {(board: "start" | "goal") => number} */
  const count = (board) =>
    [setup, ...aside].filter((it) => ![null, original.setup[board]].includes(it[board])).length;
  return count("start") + count("goal");
}

/**
 * Whether opening the file again would not bring the draft back: it was typed in, drawn on or named.
 * @param {Draft} draft
 */
export const holdsWork = (draft) =>
  draft.isNamed ||
  draft.text !== draft.original.text ||
  drawnBoards(draft, draft.original) > 0 ||
  draft.dropped !== undefined;

/**
 * The part of a draft that one tab must never replace for another.
 * @param {Draft} draft
 */
export const workOf = ({ name, text, setup, aside }) => JSON.stringify([name, text, setup, ...aside]);
