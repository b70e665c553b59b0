// The games that are kept, one for each set-up, and how much of one still stands after the rules are edited.

import { holdsWork, setupKey } from "./draft.js";
import { ask } from "./engine.js";
import { progressOn, recordGame } from "./progress.js";
import { save, saved } from "./storage.js";

/** @import { Setup, Source } from "../draw/types.js" */

/**
 * What a game goes on from.
 * @typedef {object} KeptGame
 * @property {number[]} played
 * @property {boolean} isCut Whether the rules now forbid its later moves.
 * @property {string} [carriedFrom] The other version of the rules that it was played by, if all its moves still stand.
 */

/**
 * A game by another version of the rules is replaced only if this one took over all its moves.
 * @param {Source} source
 * @param {number[]} played
 * @param {string} [carriedFrom]
 */
export function keepGame(source, played, carriedFrom) {
  const { draft } = saved;
  const key = setupKey(source.setup);
  delete draft.games.find(({ text }) => text === carriedFrom)?.moves[key];
  const sameRules = draft.games.find(({ text }) => text === source.text) ?? { text: source.text, moves: {} };
  sameRules.moves[key] = played;
  const others = draft.games.filter((games) => games !== sameRules && Object.keys(games.moves).length > 0);
  draft.games = [sameRules, ...others];
  // Such a draft is dropped when another puzzle is opened.
  if (!holdsWork(draft)) recordGame(source, played);
  save();
}

/**
 * The games on a set-up, each with the rules that it was played by. The latest comes first.
 * @param {Setup} setup
 */
function gamesOn(setup) {
  const { draft } = saved;
  const ofOriginal = { text: draft.original.text, moves: progressOn(draft.original.text).games };
  const versions = holdsWork(draft) ? [...draft.games, ofOriginal] : [ofOriginal, ...draft.games];
  return versions.flatMap(({ text, moves }) => {
    const played = moves[setupKey(setup)];
    return played ? [{ source: { text, setup }, played }] : [];
  });
}

/**
 * The kept moves that can be made in `source`. The rest stay kept, since the rules may be halfway through an edit.
 * @param {Source} source
 * @param {AbortSignal} signal
 * @returns {Promise<KeptGame>}
 */
export async function keptGame(source, signal) {
  const games = gamesOn(source.setup);
  if (games.length === 0) {
    // A drawing may have ended up as the rules' own start. The engine carries a game only between equal starts.
    const [game] = gamesOn({ ...source.setup, start: null });
    return { played: game ? await ask("carry", { game, source }, signal) : [], isCut: false };
  }
  const [game] = games;
  if (game.source.text === source.text) return { played: game.played, isCut: false };
  /** @type {number[]} */
  const played = await ask("carry", { game, source }, signal);
  if (played.length === game.played.length) return { played, isCut: false, carriedFrom: game.source.text };
  const bySameRules = games.find((other) => other.source.text === source.text);
  return bySameRules ? { played: bySameRules.played, isCut: false } : { played, isCut: true };
}
