// The games that are kept, one for each set-up, and how much of one still stands after the rules are edited.

import { holdsWork, setupKey } from "./draft.js";
import { ask } from "./engine.js";
import { progressOn, recordGame } from "./progress.js";
import { save, saved } from "./storage.js";

/** @import { Source } from "./engine.js" */

/**
 * @param {Source} source
 * @param {number[]} played
 */
export function keepGame(source, played) {
  const { draft } = saved;
  const key = setupKey(source.setup);
  for (const { moves } of draft.games) delete moves[key];
  const sameRules = draft.games.find(({ text }) => text === source.text);
  if (sameRules) sameRules.moves[key] = played;
  else draft.games.push({ text: source.text, moves: { [key]: played } });
  draft.games = draft.games.filter(({ moves }) => Object.keys(moves).length > 0);
  // Such a draft is dropped when another puzzle is opened.
  if (!holdsWork(draft)) recordGame(source, played);
  save();
}

/**
 * The game that was last played on a set-up, and the rules that it was played by.
 * @param {Source} source
 */
function gameOn({ setup }) {
  const { draft } = saved;
  const own = draft.games;
  const ofOriginal = { text: draft.original.text, moves: progressOn(draft.original.text).games };
  for (const { text, moves } of holdsWork(draft) ? [...own, ofOriginal] : [ofOriginal, ...own]) {
    const played = moves[setupKey(setup)];
    if (played) return { source: { text, setup }, played };
  }
}

/**
 * The kept moves that can be made in `source`. The rest stay kept until the next move,
 * since the rules may be halfway through an edit.
 * @param {Source} source
 * @param {AbortSignal} signal
 * @returns {Promise<{played: number[], isCut: boolean}>}
 */
export async function keptGame(source, signal) {
  const game = gameOn(source);
  if (!game) return { played: [], isCut: false };
  /** @type {number[]} */
  const played =
    game.source.text === source.text ? game.played : await ask("carry", { game, source }, signal);
  return { played, isCut: played.length < game.played.length };
}
