// Tells which of the legal moves a click on a cell means.

/** @import { Move } from "../draw/types.js" */

/** @param {Move} move */
export const touchedBy = (move) => [...move.matched, ...move.changes.map(([cell]) => cell)];

/**
 * The moves that a click could mean, by the most telling test that any passes.
 * @param {Move[]} moves
 * @param {((move: Move) => boolean)[]} tests
 */
export function narrow(moves, ...tests) {
  return tests.map((test) => moves.filter(test)).find((some) => some.length > 0) ?? [];
}

/**
 * Whether these moves are all those of one piece.
 * @param {Move[]} moves
 */
export const shareHandle = (moves) => new Set(moves.map(({ handles }) => handles[0])).size === 1;
