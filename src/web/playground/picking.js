// Tells which of the legal moves a click on a cell means.

/** @import { Look } from "../draw/look.js" */
/** @import { Move, State } from "../draw/types.js" */

/** @param {Move} move */
export const touchedBy = (move) => [...move.matched, ...move.changes.map(([cell]) => cell)];

/**
 * The cell that a player would take hold of: the pattern's first piece.
 * @param {Look} look
 * @param {State} state
 * @param {Move} move
 * @returns {number | undefined}
 */
export function handleOf(look, state, move) {
  return move.matched.find((cell) => state.cells[cell] !== look.blank) ?? move.matched[0];
}

/**
 * The cell where the move lands: the last of its pattern that changes.
 * @param {Move} move
 */
export function targetOf(move) {
  return move.matched.findLast((cell) => move.changes.some(([changed]) => changed === cell));
}

/**
 * The moves that a click could mean, by the most telling test that any passes.
 * @param {Move[]} moves
 * @param {((move: Move) => boolean)[]} tests
 */
export function narrow(moves, ...tests) {
  return tests.map((test) => moves.filter(test)).find((some) => some.length > 0) ?? [];
}
