// Editing a start or a goal by clicking its cells.

import { Board } from "../draw/board.js";

/** @import { State } from "../draw/types.js" */
/** @import { Look } from "../draw/look.js" */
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

/**
 * Reads back what `pictureOf` wrote, for a board that the rules refuse and the engine therefore cannot describe.
 * @param {Look} look
 * @param {string | null} picture
 * @returns {{cells: State["cells"], marks: Look["marks"]} | undefined} Nothing if it is no picture of this board.
 */
export function readPicture({ scene }, picture) {
  /** @type {Map<string, {symbol: number | null, mark: number | null}>} */
  const meanings = new Map([["?", { symbol: null, mark: null }]]);
  scene.symbols.forEach(({ spelling }, symbol) => meanings.set(spelling, { symbol, mark: null }));
  for (const marked of scene.marks?.spellings ?? []) meanings.set(marked.spelling, marked);
  const words = picture?.match(/'[^']*'|"[^"]*"|[^\s/]+/g)?.filter((word) => word !== "-");
  const read = words?.flatMap((word) => meanings.get(word) ?? []);
  if (read?.length !== scene.points.length || read.length !== words?.length) return undefined;
  return { cells: read.map(({ symbol }) => symbol), marks: read.map(({ mark }) => mark) };
}

export class Painter {
  #look;
  #palette;
  #which;
  #state;
  #marks;
  #board;
  /** The cells and the marks as they last were committed. */
  #committed;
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
    this.#committed = structuredClone({ cells: state.cells, marks: this.#marks });
    this.#onChange = onChange;
    this.#board = new Board(look, state);
    this.#board.onPick(which, (cell) => this.#paint(cell));
    this.element = this.#board.element;
  }

  /** Makes the board as it stands the start or the goal. */
  commit() {
    this.#held = undefined;
    this.#board.outline({});
    if (this.#losesEveryMark(this.#state.cells)) {
      ({ cells: this.#state.cells, marks: this.#marks } = structuredClone(this.#committed));
      return this.#palette.advise("This is the last mark. Lay another before you lift it or cover it.");
    }
    this.#committed = structuredClone({ cells: this.#state.cells, marks: this.#marks });
    this.#board.show(this.#state);
    this.#onChange(pictureOf(this.#look, this.#state.cells, this.#marks));
  }

  /**
   * A start that lays no mark gets those of its level, so one mark must stay. A symbol that has no alias on a
   * mark, such as a wall, takes that mark away.
   * @param {State["cells"]} cells
   */
  #losesEveryMark(cells) {
    const hadMarks = this.#committed.marks.some((mark) => mark !== null);
    return hadMarks && !cells.some((symbol, cell) => markedSpelling(this.#look, symbol, this.#marks[cell]));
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
    } else if (tool === "next") {
      const next = order.indexOf(cells[cell] ?? -1) + 1;
      const inTurn = [...order.slice(next), ...order.slice(0, next)];
      // On a mark it passes over the symbols that would take the mark away.
      cells[cell] = inTurn.find((it) => markedSpelling(this.#look, it, this.#marks[cell])) ?? inTurn[0];
    } else if (typeof tool === "number") cells[cell] = order[tool];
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
    marks[cell] = isLifted ? null : mark;
  }
}
