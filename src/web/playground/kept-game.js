// The game that a draft keeps, and how much of it still stands after the rules are edited.

import { areSame } from "./draft.js";
import { ask } from "./engine.js";
import { save, saved } from "./storage.js";

/** @import { Source } from "./engine.js" */

/**
 * @param {Source} source
 * @param {number[]} played
 */
export function keepGame(source, played) {
  saved.draft.game = { source, played };
  save();
}

/**
 * The kept moves that can be made in `source`. The rest stay kept until the next move,
 * since the rules may be halfway through an edit.
 * @param {Source} source
 * @param {AbortSignal} signal
 * @returns {Promise<{played: number[], isCut: boolean}>}
 */
export async function keptGame(source, signal) {
  const { game } = saved.draft;
  if (!game || !areSame(game.source.setup, source.setup)) return { played: [], isCut: false };
  /** @type {number[]} */
  const played =
    game.source.text === source.text ? game.played : await ask("carry", { game, source }, signal);
  return { played, isCut: played.length < game.played.length };
}
