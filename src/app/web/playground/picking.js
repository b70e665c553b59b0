// Tells which of the legal moves a click, a key or a swipe means.

import { wholePiece } from "../draw/board.js";
import { CELL } from "../draw/look.js";

/** @import { LegalMove, State } from "../draw/types.js" */
/** @import { Look } from "../draw/look.js" */

/**
 * @typedef {object} Pick What the player has said so far.
 * @property {number[]} cells Those that were clicked, the first one first.
 * @property {LegalMove[]} moves Those that it could mean.
 */

/** How far each direction is turned from the right, in degrees, in the order of their buttons. */
export const TURNS = {
  left: 180,
  upleft: 225,
  up: 270,
  upright: 315,
  downleft: 135,
  down: 90,
  downright: 45,
  right: 0,
};

/** A swipe may miss a move's way by about 40 degrees. */
const LEAST_COSINE = 0.75;

/** @param {number[]} cells */
const keyOf = (cells) => `${[...new Set(cells)].sort((a, b) => a - b)}`;

/**
 * The moves as a player tells them apart: each is held by all of its piece as it is drawn, and those that
 * differ only in their words count once.
 * @param {Look} look
 * @param {State} state
 * @param {LegalMove[]} moves
 */
export function distinctMoves(look, state, moves) {
  /** @type {Map<string, LegalMove>} */
  const distinct = new Map();
  for (const move of moves) {
    const parts = move.carried.flatMap(([from]) => wholePiece(look, state.cells, from));
    const held = asPouring(look, state, move) ?? {
      ...move,
      handles: [...new Set([...move.handles, ...parts])],
    };
    const { handles, direction, changes, marks, counters, cost } = held;
    const key = JSON.stringify([keyOf(handles), direction, changes, marks, counters, cost]);
    if (!distinct.has(key)) distinct.set(key, held);
  }
  return [...distinct.values()];
}

/**
 * A move from one tube to another is held by all of the first, and lands on all of the second.
 * @param {Look} look
 * @param {State} state
 * @param {LegalMove} move
 * @returns {LegalMove | undefined}
 */
function asPouring(look, state, move) {
  const [emptied] = move.changes.find(([, symbol]) => symbol === look.blank) ?? [-1];
  const [filled] = move.changes.find(([cell]) => state.cells[cell] === look.blank) ?? [-1];
  const [handles, targets] = [look.tubeOf(emptied), look.tubeOf(filled)];
  return handles && targets && handles !== targets
    ? { ...move, handles, targets, direction: null }
    : undefined;
}

/**
 * @param {LegalMove[]} moves
 * @returns {number[]} The cells that hold every one of them.
 */
export const sharedHandles = ([first, ...rest]) =>
  first?.handles.filter((cell) => rest.every(({ handles }) => handles.includes(cell))) ?? [];

/**
 * Where a move takes the piece that was picked. When pieces only change places, that depends on which it was.
 * @param {LegalMove} move
 * @param {number} picked
 */
function landings({ carried, handles, targets }, picked) {
  if (targets.some((cell) => !handles.includes(cell))) return targets;
  return carried.flatMap(([from, to]) => (from === picked ? [to] : []));
}

/**
 * The cells where a further click could mean this move: where it lands, or the rest of what it takes hold of.
 * @param {Pick} pick
 * @returns {(move: LegalMove) => number[]}
 */
function nextCellsOf({ cells, moves }) {
  const known = [...cells, ...sharedHandles(moves)];
  return (move) => {
    const ends = move.handles.includes(cells[0]) ? landings(move, cells[0]) : [];
    const others = move.handles.filter((cell) => !known.includes(cell));
    return [...ends.filter((cell) => !cells.includes(cell)), ...others];
  };
}

/** @param {Pick} pick */
export const nextCells = (pick) => pick.moves.flatMap(nextCellsOf(pick));

/**
 * Whether clicks on the board can single out each of a pick's moves.
 * @param {Pick} pick
 */
export function isToldOnBoard(pick) {
  const keys = pick.moves.map(nextCellsOf(pick)).map(keyOf);
  return !keys.includes("") && new Set(keys).size === keys.length;
}

/**
 * A first click is on the piece that is to move, or on the empty cell that it is to reach.
 * @param {Look} look
 * @param {State} state
 * @param {LegalMove[]} moves
 * @param {number} cell
 * @returns {Pick}
 */
export function firstPick(look, state, moves, cell) {
  const tube = look.tubeOf(cell);
  if (tube)
    return { cells: tube, moves: moves.filter(({ handles }) => handles.some((held) => tube.includes(held))) };
  const isHeld = moves.some(({ handles }) => handles.includes(cell));
  // A click on a piece must not move another, unless only one ever moves.
  const isOpen = state.cells[cell] === look.blank || (look.scene.steering.length > 0 && !isHeld);
  return {
    cells: [...new Set([cell, ...(isHeld ? wholePiece(look, state.cells, cell) : [])])],
    moves: moves.filter(
      ({ handles, targets }) => handles.includes(cell) || (isOpen && targets.includes(cell)),
    ),
  };
}

/**
 * Whoever says where the picked pieces are to land has picked all that are to go.
 * @param {LegalMove[]} moves
 */
function withFewestPieces(moves) {
  const shared = sharedHandles(moves);
  const fewest = moves.filter(({ handles }) => handles.length === shared.length);
  return fewest.length > 0 ? fewest : moves;
}

/**
 * What a further click leaves of a pick. It has no moves if the click has nothing to do with it.
 * @param {Look} look
 * @param {Pick} pick
 * @param {number} cell
 * @returns {Pick}
 */
export function furtherPick({ surface, scene }, { cells, moves }, cell) {
  // Anywhere on a post will do.
  const isThere = (/** @type {number} */ end) =>
    surface === "posts" ? scene.points[end][0] === scene.points[cell][0] : end === cell;
  const landing = withFewestPieces(moves.filter((move) => landings(move, cells[0]).some(isThere)));
  const held = moves.filter(({ handles }) => handles.includes(cell));
  // Any cell of a tube will do for pouring into it.
  const reaching = moves.filter((move) => !move.direction && move.matched.includes(cell));
  const telling = [landing, held, reaching.length < moves.length ? reaching : []];
  return { cells: [...cells, cell], moves: telling.find((some) => some.length > 0) ?? [] };
}

/** @param {string} direction */
function unitVector(direction) {
  const angle = (TURNS[/** @type {keyof typeof TURNS} */ (direction)] * Math.PI) / 180;
  return [Math.cos(angle), Math.sin(angle)];
}

/**
 * @param {number[]} one
 * @param {number[]} other
 */
const cosine = ([x, y], [u, v]) => (x * u + y * v) / (Math.hypot(x, y) * Math.hypot(u, v));

/**
 * How far a move takes its piece across the picture. Round a ring, each part goes another way.
 * @param {Look} look
 * @param {LegalMove} move
 * @param {number} [touched]
 */
function travelOf({ centres, scene, isRound }, { carried, direction }, touched) {
  // On a torus, a piece that goes right may turn up on the left.
  if (carried.length === 0 || scene.shape === "torus")
    return unitVector(direction ?? "right").map((part) => part * CELL);
  const [from, to] = (isRound && carried.find(([cell]) => cell === touched)) || carried[0];
  return centres[to].map((part, axis) => part - centres[from][axis]);
}

/**
 * The moves whose travel comes nearest to a vector.
 * @param {Look} look
 * @param {LegalMove[]} moves
 * @param {number[]} vector
 * @param {number} [touched]
 */
function nearestTo(look, moves, [x, y], touched) {
  const misses = moves.map((move) => travelOf(look, move, touched)).map(([u, v]) => Math.hypot(u - x, v - y));
  const least = Math.min(...misses);
  return moves.filter((_, index) => misses[index] < least + 1);
}

/**
 * The moves that an arrow means. It takes a piece as short a way as it can go.
 * @param {Look} look
 * @param {LegalMove[]} moves
 * @param {string} direction
 */
export function steeredMoves(look, moves, direction) {
  const exact = moves.filter((move) => move.direction === direction);
  // A triangle or a hexagon has no straight up or down.
  const isSlanted = look.isStaggered && exact.length === 0;
  const meant = isSlanted ? moves.filter((move) => move.direction?.startsWith(direction)) : exact;
  return sharedHandles(meant).length > 0 ? nearestTo(look, meant, [0, 0]) : meant;
}

/**
 * Of a picked piece's moves, those that a swipe means.
 * @param {Look} look
 * @param {Pick} pick
 * @param {number[]} vector
 */
export function swipedMoves(look, { cells: [touched], moves }, vector) {
  const isAlong = (/** @type {LegalMove} */ move) =>
    cosine(travelOf(look, move, touched), vector) > LEAST_COSINE;
  const along = moves.filter((move) => move.direction && isAlong(move));
  return withFewestPieces(nearestTo(look, along, vector, touched));
}

/**
 * The direction that a swipe means in a game that is steered, if it is near enough to one.
 * @param {Look} look
 * @param {number[]} vector
 */
export function swipedDirection({ scene }, vector) {
  const fit = (/** @type {string} */ direction) => cosine(unitVector(direction), vector);
  return scene.steering
    .filter((direction) => fit(direction) > Math.SQRT1_2)
    .sort((a, b) => fit(b) - fit(a))[0];
}
