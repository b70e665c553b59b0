// What a puzzle looks like: its surface, its pieces, and where its cells lie.

import { lengthOf } from "./dom.js";
import { piecesOf, surfaceOf } from "./forms.js";

/** @import { Scene, State } from "./types.js" */

/** The side of a cell, in drawing units. */
export const CELL = 40;

/** The share of a cell's side that is left to a row or a column of walls. */
const THIN = 0.2;

/** A line of more cells than this is broken into rows, or none of it could be read. */
const LONGEST_LINE = 30;

/** More tubes than this stand on several shelves. */
const TUBES_ON_A_SHELF = 7;

/**
 * How far a row's or a column's middle is from the edge, and its size, in cells.
 * @param {number} position
 * @param {number} [rooms] The parity of those that are not thin.
 */
function trackAt(position, rooms) {
  if (rooms === undefined) return { middle: position + 0.5, size: 1 };
  const size = position % 2 === rooms ? 1 : THIN;
  const roomsBefore = Math.floor((position + 1 - rooms) / 2);
  return { middle: roomsBefore + (position - roomsBefore) * THIN + size / 2, size };
}

/**
 * Tubes stand upright, whether the file writes them as rows or as columns.
 * @param {number[][]} tubes
 */
function tubeCentres(tubes) {
  const across = Math.ceil(tubes.length / Math.ceil(tubes.length / TUBES_ON_A_SHELF));
  /** @type {[number, number][]} */
  const centres = [];
  tubes.forEach((tube, index) => {
    const [x, top] = [1.5 * (index % across) + 0.5, Math.floor(index / across) * (tube.length + 1.25)];
    tube.forEach((cell, level) => (centres[cell] = [x * CELL, (top + tube.length - level - 0.5) * CELL]));
  });
  return centres;
}

/**
 * Each cell's centre, for a board whose corner is at the origin.
 * @param {Look} look
 * @returns {[number, number][]}
 */
function centresOf({ scene: { shape, width, points, scenery }, cellWidth, isRound, isStaggered, tubes }) {
  if (tubes.length > 0) return tubeCentres(tubes);
  if (isStaggered) {
    const longestRow = shape === "hex" ? (width - 1) / 2 : width - 1;
    return points.map(([x, y]) => [(x + (longestRow - y + 1) / 2) * cellWidth, CELL * (0.5 + y * 0.866)]);
  }
  if (isRound) {
    const radius = (cellWidth * 0.53) / Math.sin(Math.PI / width);
    return points.map(([x]) => {
      const angle = (2 * Math.PI * x) / width;
      return [cellWidth / 2 + radius * (1 + Math.sin(angle)), CELL / 2 + radius * (1 - Math.cos(angle))];
    });
  }
  if (shape === "line" && width > LONGEST_LINE) {
    const even = Math.ceil(Math.sqrt(width));
    const across = [0, 1, 2, 3, 4].map((more) => even + more).find((side) => width % side === 0) ?? even;
    return points.map(([x]) => [
      ((x % across) + 0.5) * cellWidth,
      (1.5 * Math.floor(x / across) + 0.5) * CELL,
    ]);
  }
  const [columns, rows] = scenery.rooms ?? [];
  return points.map(([x, y]) => [trackAt(x, columns).middle * cellWidth, trackAt(y, rows).middle * CELL]);
}

export class Look {
  #open;

  /** @param {Scene} scene */
  constructor(scene) {
    const names = scene.symbols.map(({ name }) => name).filter((name) => name !== "_");
    names.sort(new Intl.Collator("en", { numeric: true }).compare);
    this.scene = scene;
    this.surface = surfaceOf(scene, names);
    const blank = scene.symbols.findIndex(({ name }) => name === "_");
    /** The blank's symbol, if the puzzle has one. */
    this.blank = blank < 0 ? null : blank;
    const symbolsByName = new Map(scene.symbols.map(({ name }, symbol) => [name, symbol]));
    /** The symbols in an order that does not depend on where the start has them. */
    this.order = ["_", ...names].flatMap((name) => symbolsByName.get(name) ?? []);
    this.pieces = piecesOf(scene, names, this.surface);
    /** Each cell's fixed marks. */
    this.fixedMarks = scene.marks?.under ?? scene.points.map(() => []);
    /** The cells of each tube, from the bottom up. */
    this.tubes = (this.surface === "tubes" && scene.scenery.tubes?.cells) || [];
    /** Whether each row lies half a cell to the side of the row above. */
    this.isStaggered = scene.shape === "triangle" || scene.shape === "hex";
    this.hasHexagons = scene.shape === "hex" && this.surface !== "plain";
    this.#open = new Set(scene.pencil?.cells);
    const longest = names.reduce((most, name) => Math.max(most, lengthOf(name)), 0);
    const widths = { plain: 22 + 10.5 * Math.min(longest, 24), posts: 3 * CELL };
    this.cellWidth = this.surface === "plain" || this.surface === "posts" ? widths[this.surface] : CELL;
    this.isRound = (scene.shape === "ring" || scene.scenery.circles) && scene.width > 2;
    this.centres = centresOf(this);
    this.cellsByPoint = new Map(scene.points.map((point, cell) => [`${point}`, cell]));
  }

  /**
   * A cell's width and height, as shares of a whole one's.
   * @param {number} cell
   */
  scaleOf(cell) {
    const rooms = this.tubes.length > 0 ? null : this.scene.scenery.rooms;
    return this.scene.points[cell].map((at, axis) => trackAt(at, rooms?.[axis]).size);
  }

  /**
   * All the marks of a cell, the changing ones first.
   * @param {State} state
   * @param {number} cell
   */
  marksAt(state, cell) {
    return [...(state.marks?.[cell] ?? []), ...this.fixedMarks[cell]];
  }

  /**
   * The cells of the tube that a cell is in, if it is in one.
   * @param {number} cell
   */
  tubeOf(cell) {
    return this.tubes.find((tube) => tube.includes(cell));
  }

  /**
   * Whether a player of a pencil puzzle can write there.
   * @param {number} cell
   */
  isOpen(cell) {
    return this.#open.has(cell);
  }

  /**
   * Whether the start's symbol there is a clue, as in a sudoku.
   * @param {number} cell
   */
  isGiven(cell) {
    const symbol = this.scene.start.cells[cell];
    return (
      (this.scene.scenery.fills || this.surface === "paper") &&
      symbol !== null &&
      !["none", "wall", "shade", "floor"].includes(this.pieces[symbol].form)
    );
  }

  /**
   * The cell at an offset from another, if there is one.
   * @param {number} cell
   * @param {number} dx
   * @param {number} dy
   */
  beside(cell, dx, dy) {
    const [x, y] = this.scene.points[cell];
    return this.cellsByPoint.get(`${x + dx},${y + dy}`);
  }

  /**
   * Whether a cell and its neighbour at that offset hold parts of one piece.
   * @param {(number | null)[]} cells
   * @param {number} cell
   * @param {number} dx
   * @param {number} dy
   */
  joins(cells, cell, dx, dy) {
    const symbol = cells[cell];
    if (symbol === null || this.pieces[symbol].form !== "block") return false;
    const other = cells[this.beside(cell, dx, dy) ?? -1] ?? null;
    if (other === null) return false;
    const pair = dx + dy > 0 ? [symbol, other] : [other, symbol];
    const [first, second] = pair.map((each) => this.scene.symbols[each].name);
    if ("<>^v".includes(first)) return first + second === (dy === 0 ? "<>" : "^v");
    return symbol === other;
  }
}
