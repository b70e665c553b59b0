// Turns clicks and keys into the moves of a pencil puzzle: a cell is picked, and a symbol is written in it or rubbed out.
//
// The player must work out what can go where, so nothing here shows which moves are legal until one is tried.

import { Board } from "../draw/board.js";
import { edgesAt, isOfRow } from "../draw/clues.js";
import { fill, html } from "../draw/dom.js";
import { pieceSample } from "../draw/piece.js";
import { onSwipe } from "./swipe.js";

/** @import { LegalMove, Move, Pencil, State } from "../draw/types.js" */
/** @import { Look } from "../draw/look.js" */

/** @typedef {{cell: number, symbol?: number, toggles?: boolean}} Stroke Without a symbol, it rubs the cell out. */

/** How long a `1` waits for the `6` of `16`, in milliseconds. */
const TYPING_PAUSE = 900;

/** A board with a side longer than this may be too small to read when it is shown whole. */
const LONGEST_SMALL_SIDE = 8;

/** @param {Look} look */
export const isLarge = ({ scene }) => Math.max(scene.width, scene.height) > LONGEST_SMALL_SIDE;

export class PencilInput {
  #look;
  #symbols;
  #player;
  /** @type {State | undefined} */
  #state;
  /** @type {LegalMove[]} */
  #legal = [];
  /** @type {Move[]} */
  #made = [];
  /** @type {number | undefined} */
  #picked;
  /** The strokes that are still to be made. Each waits for the engine's answer to the one before. @type {Stroke[]} */
  #strokes = [];
  /** The beginning of a symbol's name, while more of it may be typed. */
  #typed = "";
  #typingTimer = 0;
  #remark = html("p", { class: "pencil-remark", "aria-live": "polite" });
  #lists = html("p", { class: "quiet", "aria-hidden": "true" });
  isWaiting = false;

  /**
   * @param {Look} look
   * @param {Pencil} pencil
   * @param {{make: (move: LegalMove) => void, takeOut: (index: number) => void}} player
   * @param {AbortSignal} signal
   */
  constructor(look, pencil, player, signal) {
    this.#look = look;
    this.#symbols = look.order.filter((symbol) => pencil.symbols.includes(symbol));
    this.#player = player;
    const board = (this.board = new Board(look, look.scene.start));
    board.onPick("play", (cell) => this.#click(cell));
    board.element.addEventListener("focusin", ({ target }) => {
      const cell = board.cellOf(/** @type {Element} */ (target));
      if (cell !== this.#picked) this.#pick(cell);
    });
    board.element.addEventListener("pointerover", ({ target }) => {
      const cell = board.cellOf(/** @type {Element} */ (target));
      if (cell !== undefined) this.#spellOutLists(cell);
    });
    onSwipe(board.element, ({ from, to }) => this.#drag(board.cellOf(from), board.cellOf(to)), signal);
    const keys = this.#symbols.length > 1 && html("div", { class: "pad keypad" }, ...this.#buttons());
    this.pad = {
      element: html(
        "div",
        { class: "pencil" },
        keys,
        html("div", { class: "words" }, this.#lists, this.#remark),
      ),
    };
    document.addEventListener("keydown", (event) => this.#press(event), { signal });
    signal.addEventListener("abort", () => clearTimeout(this.#typingTimer));
  }

  /** Every symbol has its button, wherever it may go. */
  #buttons() {
    /** @type {(name: string, face: Element | string, symbol?: number) => HTMLElement} */
    const button = (name, face, symbol) =>
      html("button", { "aria-label": name, title: name, onclick: () => this.#write(symbol) }, face);
    const writers = this.#symbols.map((symbol) =>
      button(`Write ${this.#nameOf(symbol)}`, pieceSample(this.#look, symbol), symbol),
    );
    return [...writers, button("Rub out", "⌫")];
  }

  /** @param {number} symbol */
  #nameOf(symbol) {
    return this.#look.scene.symbols[symbol].name;
  }

  wait() {
    this.isWaiting = true;
  }

  /** @param {string} [remark] Why the last stroke came to nothing. */
  stopWaiting(remark) {
    this.isWaiting = false;
    this.#strokes = [];
    fill(this.#remark, remark);
  }

  /**
   * Takes a position's moves, and goes on with the strokes that were made while it was awaited.
   * @param {State} state
   * @param {LegalMove[]} legal
   * @param {number[]} _played
   * @param {Move[]} made
   */
  show(state, legal, _played, made) {
    [this.#state, this.#legal, this.#made] = [state, legal, made];
    this.isWaiting = false;
    this.#outline();
    this.#work();
  }

  /** @param {LegalMove | undefined} hinted */
  hint(hinted) {
    if (!hinted) return;
    this.board.focus(hinted.matched[0]);
    this.board.outline({ hinted: hinted.matched });
  }

  #outline() {
    const isShown = this.#picked !== undefined && this.#symbols.length > 1;
    this.board.outline({ chosen: isShown ? [Number(this.#picked)] : [] });
    fill(this.#remark);
  }

  /** @param {number | undefined} cell */
  #pick(cell) {
    this.#finishTyping();
    this.#picked = cell;
    this.#outline();
    if (cell !== undefined) this.#spellOutLists(cell);
  }

  /**
   * On a large board, a line's list is small, and may be far away or scrolled out of view.
   * @param {number} cell
   */
  #spellOutLists(cell) {
    if (!isLarge(this.#look)) return;
    const lists = edgesAt(this.#look, cell).map(
      (edge) => `${isOfRow(edge) ? "Row" : "Column"}: ${edge.numbers.join(" ")}`,
    );
    fill(this.#lists, lists.join(" · "));
  }

  /**
   * A drag along a row or a column fills all its cells, or rubs them out if the first is filled.
   * @param {number | undefined} from
   * @param {number | undefined} to
   */
  #drag(from, to) {
    if (from === undefined || to === undefined) return;
    if (from === to || this.#symbols.length > 1) return this.#click(from);
    const { points } = this.#look.scene;
    const axis = [0, 1].find((axis) => points[from][axis] === points[to][axis]);
    if (axis === undefined) return;
    const [symbol] = this.#symbols;
    const isRubbing = this.#state?.cells[from] === symbol;
    for (let cell = Math.min(from, to); cell <= Math.max(from, to); cell++) {
      if (points[cell][axis] === points[from][axis] && this.#look.isOpen(cell))
        this.#add({ cell, symbol: isRubbing ? undefined : symbol });
    }
  }

  /** @param {number} cell */
  #click(cell) {
    this.#pick(cell);
    // With only one symbol to write, a click can mean nothing else, and so gives nothing away.
    if (this.#symbols.length === 1) this.#add({ cell, symbol: this.#symbols[0], toggles: true });
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    const { key, altKey, ctrlKey, metaKey } = event;
    const target = /** @type {Element} */ (event.target);
    if (altKey || ctrlKey || metaKey || target.closest("input, select, textarea, dialog")) return;
    if (key === "Escape") return this.#pick(undefined);
    if (key === "Backspace" || key === "Delete") this.#write(undefined);
    else if ([...key].length > 1 || !this.#type(key)) return;
    event.preventDefault();
  }

  /**
   * The symbols whose names begin so. Capitals count only if they tell two symbols apart.
   * @param {string} text
   */
  #beginningWith(text) {
    const exact = this.#symbols.filter((symbol) => this.#nameOf(symbol).startsWith(text));
    if (exact.length > 0) return exact;
    return this.#symbols.filter((symbol) =>
      this.#nameOf(symbol).toLowerCase().startsWith(text.toLowerCase()),
    );
  }

  /**
   * @param {string} character
   * @returns {boolean} Whether it is part of a symbol's name.
   */
  #type(character) {
    if (this.#beginningWith(this.#typed + character).length === 0) this.#finishTyping();
    const meant = this.#beginningWith(this.#typed + character);
    if (meant.length === 0) return false;
    this.#typed += character;
    clearTimeout(this.#typingTimer);
    if (meant.length === 1 && this.#nameOf(meant[0]).length === this.#typed.length) this.#finishTyping();
    else {
      fill(this.#remark, `${this.#typed}…`);
      this.#typingTimer = setTimeout(() => this.#finishTyping(), TYPING_PAUSE);
    }
    return true;
  }

  #finishTyping() {
    const typed = this.#typed;
    if (typed === "") return;
    const meant = this.#beginningWith(typed);
    const whole = meant.find((symbol) => this.#nameOf(symbol).length === typed.length);
    if (whole !== undefined || meant.length === 1) return this.#write(whole ?? meant[0]);
    this.#typed = "";
    fill(this.#remark);
  }

  /** @param {number | undefined} symbol */
  #write(symbol) {
    this.#typed = "";
    if (this.#picked === undefined) fill(this.#remark, "Pick a cell first.");
    else this.#add({ cell: this.#picked, symbol });
  }

  /** @param {Stroke} stroke */
  #add(stroke) {
    fill(this.#remark);
    this.#strokes.push(stroke);
    this.#work();
  }

  #work() {
    while (!this.isWaiting && this.#state) {
      const stroke = this.#strokes.shift();
      if (!stroke) return;
      this.#make(stroke, this.#state);
    }
  }

  /**
   * @param {Stroke} stroke
   * @param {State} state
   */
  #make({ cell, symbol, toggles }, state) {
    if (!this.#look.isOpen(cell)) return fill(this.#remark, "That cell is given.");
    const written = this.#made.findIndex(({ matched }) => matched[0] === cell);
    if (written >= 0) {
      const isSame = state.cells[cell] === symbol;
      if (isSame && !toggles) return;
      // No rule writes over a symbol, so the move that wrote it is taken out of the game first.
      if (!isSame && symbol !== undefined) this.#strokes.unshift({ cell, symbol });
      return this.#player.takeOut(written);
    }
    if (symbol === undefined) return;
    const move = this.#legal.find(({ changes }) =>
      changes.some(([at, put]) => at === cell && put === symbol),
    );
    if (move) return this.#player.make(move);
    const what = this.#symbols.length > 1 ? this.#nameOf(symbol) : "that";
    fill(this.#remark, `The rules do not allow ${what} there.`);
  }
}
