// Editing a start or a goal by clicking its cells.

import { Board } from "../draw/board.js";

/** @import { Look } from "../draw/look.js" */
/** @import { State } from "../draw/types.js" */
/** @import { Palette } from "./palette.js" */

/**
 * How a symbol is written on a mark, if it can be.
 * @param {Look} look
 * @param {number | null} symbol
 * @param {number | null | undefined} mark
 */
const markedSpelling = ({ scene }, symbol, mark) =>
  scene.marks?.spellings.find((it) => it.symbol === symbol && it.mark === mark)?.spelling;

/**
 * The cells as `--start` and `--goal` read them.
 * @param {Look} look
 * @param {State["cells"]} cells
 * @param {Look["marks"]} marks
 */
export function pictureOf(look, cells, marks = []) {
  const { scene, cellsByPoint } = look;
  /** @type {(x: number, y: number) => string} */
  const spell = (x, y) => {
    const cell = cellsByPoint.get(`${x},${y}`);
    if (cell === undefined) return "-";
    const symbol = cells[cell];
    return symbol === null
      ? "?"
      : (markedSpelling(look, symbol, marks[cell]) ?? scene.symbols[symbol].spelling);
  };
  const row = (/** @type {number} */ y) =>
    Array.from({ length: scene.shape === "triangle" ? y + 1 : scene.width }, (_, x) => spell(x, y)).join(" ");
  // Without a final slash, one row of a grid could be folded into several.
  const end = scene.height === 1 && ["grid", "torus"].includes(scene.shape) ? "/" : "";
  return Array.from({ length: scene.height }, (_, y) => row(y)).join("/") + end;
}

export class Painter {
  #look;
  #palette;
  #which;
  #state;
  #marks;
  #board;
  #onChange;
  /** The first of two cells to swap. @type {number | undefined} */
  #held;

  /**
   * @param {Look} look
   * @param {Palette} palette
   * @param {"start" | "goal"} which
   * @param {State} state
   * @param {(picture: string) => void} onChange
   */
  constructor(look, palette, which, state, onChange) {
    this.#look = look;
    this.#palette = palette;
    this.#which = which;
    this.#state = structuredClone(state);
    this.#marks = which === "start" ? [...look.marks] : [];
    this.#onChange = onChange;
    this.#board = new Board(look, state);
    this.#board.onPick(which, (cell) => this.#paint(cell));
    this.element = this.#board.element;
  }

  /** Makes the board as it stands the start or the goal. */
  commit() {
    this.#held = undefined;
    this.#board.outline({});
    this.#board.show(this.#state);
    this.#onChange(pictureOf(this.#look, this.#state.cells, this.#marks));
  }

  /** Takes off all but the walls. A goal that leaves some cells open then leaves them all open. */
  clear() {
    const { blank, order, pieces } = this.#look;
    const { cells } = this.#state;
    const empty = cells.includes(null) ? null : (blank ?? order[0]);
    const isWall = (/** @type {number | null} */ symbol) => symbol !== null && pieces[symbol].form === "wall";
    this.#state.cells = cells.map((symbol) => (isWall(symbol) ? symbol : empty));
    this.commit();
  }

  /** @param {number} cell */
  #paint(cell) {
    const { order } = this.#look;
    const { cells } = this.#state;
    const { tool } = this.#palette;
    if (tool === "swap") {
      if (this.#held === undefined) {
        this.#held = cell;
        return this.#board.outline({ chosen: [cell] });
      }
      [cells[cell], cells[this.#held]] = [cells[this.#held], cells[cell]];
    } else if (tool === "next") cells[cell] = order[(order.indexOf(cells[cell] ?? -1) + 1) % order.length];
    else if (typeof tool === "number") cells[cell] = order[tool];
    else if (tool === null) {
      if (this.#which === "start") return;
      cells[cell] = null;
    } else {
      if (this.#which === "goal") return;
      const obstacle = this.#toggleMark(cell, Number(tool.split(" ")[1]));
      if (obstacle) return this.#palette.advise(obstacle);
    }
    this.commit();
  }

  /**
   * Lays a mark under a cell of the start, or lifts it, if the start can then still be written.
   * @param {number} cell
   * @param {number} mark
   * @returns {string | undefined} Why it cannot be done.
   */
  #toggleMark(cell, mark) {
    const marks = this.#marks;
    const isLifted = marks[cell] === mark;
    if (!isLifted && !markedSpelling(this.#look, this.#state.cells[cell], mark))
      return "The rules have no alias for this symbol on this mark.";
    // A start that lays no mark keeps those of its level.
    if (isLifted && marks.every((other, at) => other === null || at === cell))
      return "This is the last mark. Lay another before you lift it.";
    marks[cell] = isLifted ? null : mark;
  }
}
