// Editing a start or a goal by clicking its cells, or by dragging across them.

import { Board } from "../draw/board.js";
import { aliasOf, drawnGoal, drawnStart, partMarks, pictureOf, startPicture } from "./pictures.js";
import { onStroke } from "./stroke.js";

/** @import { State } from "../draw/types.js" */
/** @import { Look } from "../draw/look.js" */
/** @import { Palette, Tool } from "./palette.js" */
/** @import { Drawn } from "./pictures.js" */

/**
 * @param {Look} look
 * @param {number | null} symbol
 */
export function isWall({ pieces, scene }, symbol) {
  if (symbol === null || scene.pencil?.symbols.includes(symbol)) return false;
  return ["wall", "shade"].includes(pieces[symbol].form);
}

/** @param {Tool} tool */
const markOf = (tool) => (`${tool}`.startsWith("mark ") ? Number(`${tool}`.split(" ")[1]) : undefined);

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
    this.#board.onPick(which, (cell) => this.#click(cell));
    onStroke(
      this.#board,
      (cells) => this.#extend(cells),
      (cells) => this.#finish(cells),
    );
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
      if (symbol === this.#committed.cells[cell]) return this.#dropPartnerSymbol(cell);
      if (!this.#canStand(symbol, marks[cell])) marks[cell] = [];
      this.#addPartnerMark(cell);
    });
    this.#committed = structuredClone(this.#drawn);
    this.#board.show(this.#state);
    const [look, drawn] = [this.#look, this.#drawn];
    this.#onChange(this.#which === "start" ? startPicture(look, drawn) : pictureOf(look, drawn, "goal"));
  }

  /**
   * Whether a symbol can stand on these marks. It needs an alias if it is a wall, or if the file's levels have no brackets.
   * @param {number | null} symbol
   * @param {number[]} marks
   */
  #canStand(symbol, marks) {
    const look = this.#look;
    if (marks.length === 0 || this.#which === "goal" || aliasOf(look, symbol, marks)) return true;
    return Boolean(look.scene.marks?.takes_brackets) && !isWall(this.#look, symbol);
  }

  /**
   * The symbol that a mark goes with, if no other can stand on it and the blank cannot. A maze's dot is such a pair,
   * and one half of it would look like a dot without being one.
   * @param {number} mark
   */
  #partnerOf(mark) {
    const [only, ...others] = this.#look.order.filter((symbol) => this.#canStand(symbol, [mark]));
    return this.#which === "start" && others.length === 0 && only !== this.#look.blank ? only : undefined;
  }

  /**
   * Gives a symbol that has just been painted the mark that goes with it, if it has none.
   * @param {number} cell
   */
  #addPartnerMark(cell) {
    const { cells, marks } = this.#drawn;
    const all = [...(this.#look.scene.marks?.names.keys() ?? [])];
    if (marks[cell].length === 0)
      marks[cell] = all.filter((it) => this.#partnerOf(it) === cells[cell]).slice(0, 1);
  }

  /**
   * Takes off a symbol that has just lost the mark that goes with it.
   * @param {number} cell
   */
  #dropPartnerSymbol(cell) {
    const { cells, marks } = this.#drawn;
    const hadPartner = this.#committed.marks[cell].some((it) => this.#partnerOf(it) === cells[cell]);
    if (hadPartner && marks[cell].length === 0) cells[cell] = this.#look.blank ?? cells[cell];
  }

  /** Takes off all but the walls. A goal that leaves some cells open then leaves them all open. */
  clear() {
    const { blank, order } = this.#look;
    const { cells } = this.#drawn;
    const empty = cells.includes(null) ? null : (blank ?? order[0]);
    this.#drawn.cells = cells.map((symbol) => (isWall(this.#look, symbol) ? symbol : empty));
    if (this.#which === "goal") this.#drawn = drawnGoal({ cells: this.#drawn.cells, counters: [] });
    this.commit();
  }

  /** @param {number} cell */
  #click(cell) {
    if (this.#palette.tool !== "swap") return void (this.#paint(cell) && this.commit());
    if (this.#held !== undefined) return this.#finish([this.#held, cell]);
    this.#held = cell;
    this.#board.outline({ chosen: [cell] });
  }

  /**
   * The first cell of a stroke changes as for a click, and the others are made to agree with it.
   * @param {number[]} stroke
   */
  #extend(stroke) {
    const [first, cell] = [stroke[0], stroke[stroke.length - 1]];
    const { tool } = this.#palette;
    if (tool === "swap") return this.#board.outline({ chosen: [first, cell] });
    if (stroke.length === 2) this.#paint(first);
    const { cells, marks, lifted } = this.#drawn;
    const mark = markOf(tool);
    if (tool === "next") cells[cell] = cells[first];
    else if (mark === undefined) this.#paint(cell);
    else {
      const standing = (/** @type {number} */ at) =>
        `${marks[at].includes(mark)} ${lifted[at].includes(mark)}`;
      // A mark has at most three standings, which clicks go through in turn.
      for (let clicks = 0; clicks < 2 && standing(cell) !== standing(first); clicks++) this.#paint(cell);
    }
    this.#board.show(this.#state);
    // The board shows fixed marks only once it is drawn anew.
    if (mark !== undefined || tool === "erase") this.#board.outline({ chosen: stroke });
  }

  /** @param {number[]} stroke */
  #finish(stroke) {
    const { cells } = this.#drawn;
    const [first, last] = [stroke[0], stroke[stroke.length - 1]];
    if (this.#palette.tool === "swap") [cells[first], cells[last]] = [cells[last], cells[first]];
    this.commit();
  }

  /**
   * @param {number} cell
   * @returns {boolean} Whether the tool could be used there.
   */
  #paint(cell) {
    const { order } = this.#look;
    const { cells, marks, lifted } = this.#drawn;
    const { tool } = this.#palette;
    const mark = markOf(tool);
    if (mark !== undefined) {
      const obstacle = this.#which === "start" ? this.#toggleMark(cell, mark) : this.#askForMark(cell, mark);
      if (obstacle) this.#palette.advise(obstacle);
      return !obstacle;
    }
    if (tool === "next") {
      const next = order.indexOf(cells[cell] ?? -1) + 1;
      const inTurn = [...order.slice(next), ...order.slice(0, next)];
      // On a mark it passes over the symbols that would take the mark away, unless that goes with its symbol.
      const staying = marks[cell].filter((mark) => this.#partnerOf(mark) === undefined);
      cells[cell] = inTurn.find((it) => this.#canStand(it, staying)) ?? inTurn[0];
    } else if (tool === "erase") [marks[cell], lifted[cell]] = [[], []];
    else if (typeof tool === "number") cells[cell] = order[tool];
    else if (this.#which === "goal") cells[cell] = null;
    else return false;
    return true;
  }

  /**
   * Lays a mark under a cell of the start, or lifts it. It replaces any others that it cannot lie with.
   * @param {number} cell
   * @param {number} mark
   * @returns {string | undefined} Why it cannot be done.
   */
  #toggleMark(cell, mark) {
    const { cells, marks } = this.#drawn;
    if (cells[cell] === this.#look.blank && marks[cell].length === 0)
      cells[cell] = this.#partnerOf(mark) ?? cells[cell];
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
