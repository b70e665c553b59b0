// Editing a start or a goal by clicking its cells.

import { Board } from "../draw/board.js";
import { aliasOf, drawnGoal, drawnStart, partMarks, pictureOf } from "./pictures.js";

/** @import { State } from "../draw/types.js" */
/** @import { Look } from "../draw/look.js" */
/** @import { Palette } from "./palette.js" */
/** @import { Drawn } from "./pictures.js" */

export class Painter {
  #look;
  #palette;
  #which;
  #counters;
  #drawn;
  #board;
  /** The board as it last was committed. */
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
    this.#counters = state.counters;
    this.#drawn = which === "start" ? drawnStart(look, state) : drawnGoal(state);
    this.#committed = structuredClone(this.#drawn);
    this.#onChange = onChange;
    this.#board = new Board(look, this.#state);
    this.#board.onPick(which, (cell) => this.#paint(cell));
    this.element = this.#board.element;
  }

  get #state() {
    const { cells, lifted } = this.#drawn;
    return { cells, lifted, counters: this.#counters, marks: partMarks(this.#look, this.#drawn).changing };
  }

  /** Makes the board as it stands the start or the goal. */
  commit() {
    const { cells, marks } = this.#drawn;
    this.#held = undefined;
    this.#board.outline({});
    cells.forEach((symbol, cell) => {
      if (symbol !== this.#committed.cells[cell] && !this.#canStand(symbol, marks[cell])) marks[cell] = [];
    });
    // A start that lays no fixed mark gets those of its level, so one must stay.
    const hasFixedMark = (/** @type {Drawn} */ drawn) => partMarks(this.#look, drawn).fixed.flat().length > 0;
    if (hasFixedMark(this.#committed) && !hasFixedMark(this.#drawn)) {
      this.#drawn = structuredClone(this.#committed);
      return this.#palette.advise("This is the last mark. Lay another before you lift it or cover it.");
    }
    this.#committed = structuredClone(this.#drawn);
    this.#board.show(this.#state);
    this.#onChange(pictureOf(this.#look, this.#drawn, this.#which));
  }

  /**
   * Whether a symbol can stand on these marks. It needs an alias if it is a wall, or if the file's levels have no brackets.
   * @param {number | null} symbol
   * @param {number[]} marks
   */
  #canStand(symbol, marks) {
    const look = this.#look;
    if (marks.length === 0 || this.#which === "goal" || aliasOf(look, symbol, marks)) return true;
    return Boolean(look.scene.marks?.takes_brackets) && !this.#isWall(symbol);
  }

  /** @param {number | null} symbol */
  #isWall(symbol) {
    const { pieces, scene } = this.#look;
    if (symbol === null || scene.pencil?.symbols.includes(symbol)) return false;
    return ["wall", "shade"].includes(pieces[symbol].form);
  }

  /** Takes off all but the walls. A goal that leaves some cells open then leaves them all open. */
  clear() {
    const { blank, order } = this.#look;
    const { cells } = this.#drawn;
    const empty = cells.includes(null) ? null : (blank ?? order[0]);
    this.#drawn.cells = cells.map((symbol) => (this.#isWall(symbol) ? symbol : empty));
    if (this.#which === "goal") this.#drawn = drawnGoal({ cells: this.#drawn.cells, counters: [] });
    this.commit();
  }

  /** @param {number} cell */
  #paint(cell) {
    const { order } = this.#look;
    const { cells, marks } = this.#drawn;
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
      cells[cell] = inTurn.find((it) => this.#canStand(it, marks[cell])) ?? inTurn[0];
    } else if (typeof tool === "number") cells[cell] = order[tool];
    else if (tool === null) {
      if (this.#which === "start") return;
      cells[cell] = null;
    } else {
      const mark = Number(tool.split(" ")[1]);
      const obstacle = this.#which === "start" ? this.#toggleMark(cell, mark) : this.#askForMark(cell, mark);
      if (obstacle) return this.#palette.advise(obstacle);
    }
    this.commit();
  }

  /**
   * Lays a mark under a cell of the start, or lifts it. It replaces any others that it cannot lie with.
   * @param {number} cell
   * @param {number} mark
   * @returns {string | undefined} Why it cannot be done.
   */
  #toggleMark(cell, mark) {
    const { cells, marks } = this.#drawn;
    const laid = marks[cell].includes(mark)
      ? marks[cell].filter((other) => other !== mark)
      : [[...marks[cell], mark], [mark]].find((some) => this.#canStand(cells[cell], some));
    if (!laid) return "The rules have no alias for this symbol on this mark.";
    marks[cell] = laid;
  }

  /**
   * Has the goal ask in turn that a mark lies in a cell, that it does not, and nothing about it.
   * @param {number} cell
   * @param {number} mark
   * @returns {string | undefined} Why it cannot be done.
   */
  #askForMark(cell, mark) {
    if (!this.#look.scene.marks?.changing.includes(mark))
      return "No rule changes this mark, so lay it on the start.";
    const [on, off] = [this.#drawn.marks[cell], this.#drawn.lifted[cell]];
    if (on.includes(mark)) off.push(...on.splice(on.indexOf(mark), 1));
    else if (off.includes(mark)) off.splice(off.indexOf(mark), 1);
    else on.push(mark);
  }
}
