// A board that changes: pieces slide, cells are outlined, and they can be picked by pointer or keyboard.

import { describeClues } from "./clues.js";
import { fill, svg } from "./dom.js";
import { drawMarks } from "./marks.js";
import { blankPicture, describeState, drawContents, drawGauges, joinsAt } from "./picture.js";
import { cellShape, onCell } from "./piece.js";
import { drawOverlay, drawSurface } from "./surface.js";
import { drawTrail } from "./trail.js";
import { tubePath } from "./tubes.js";

/** @import { Look } from "./look.js" */
/** @import { Frame, State } from "./types.js" */

/** @type {Record<string, [number, number] | undefined>} */
const ARROWS = { ArrowRight: [1, 0], ArrowDown: [0, 1], ArrowLeft: [-1, 0], ArrowUp: [0, -1] };

/** More changes than this at once are a new board, not a move. */
const MOST_ANIMATED = 64;

/** A move's rounds take this many times as long as a plain move, at most. */
const LONGEST_FOLLOW_UP = 5;

/** Rounds are left out of a move that has less time than this, in milliseconds. */
const TOO_QUICK_FOR_ROUNDS = 100;

const prefersCalm = () => matchMedia("(prefers-reduced-motion: reduce)").matches;

/**
 * Makes the changes that the engine listed for a move or a round.
 * @param {State} state
 * @param {Frame} frame
 */
export function applyChanges(state, frame) {
  for (const [cell, symbol] of frame.changes) state.cells[cell] = symbol;
  for (const [cell, marks] of frame.marks ?? []) if (state.marks) state.marks[cell] = marks;
  state.counters = frame.counters;
}

/**
 * The cells whose symbols or marks a move changes.
 * @param {Frame} frame
 */
export const changedCells = ({ changes, marks = [] }) => [...changes, ...marks].map(([cell]) => cell);

/**
 * The cells of the piece that covers a cell, in reading order.
 * @param {Look} look
 * @param {State["cells"]} cells
 * @param {number} cell
 */
export function wholePiece(look, cells, cell) {
  const parts = new Set([cell]);
  for (const part of parts) {
    for (const [dx, dy] of /** @type {[number, number][]} */ (Object.values(ARROWS))) {
      if (look.joins(cells, part, dx, dy)) parts.add(look.beside(part, dx, dy) ?? part);
    }
  }
  return [...parts].sort((a, b) => a - b);
}

export class Board {
  #look;
  #state;
  #slots;
  /** What each slot shows, so that only the cells that change are redrawn. @type {string[]} */
  #drawn = [];
  #marks = { under: svg("g"), over: svg("g") };
  #gauges = svg("g");
  #trail = svg("g");
  /** @type {string[]} */
  #earlierCounters = [];
  #outlines = svg("g");
  /** Where the move that is being played ends. */
  #destination;
  #nextRound = 0;
  /** @type {SVGElement[]} */
  #buttons = [];

  /**
   * @param {Look} look
   * @param {State} state
   */
  constructor(look, state) {
    this.#look = look;
    this.#state = this.#destination = state;
    this.#slots = state.cells.map((_, cell) => onCell(look, cell));
    this.element = blankPicture(look, state);
    const pieces = svg("g");
    for (const slot of this.#slots) pieces.append(slot);
    this.element.append(
      drawSurface(look),
      this.#marks.under,
      pieces,
      this.#marks.over,
      drawOverlay(look),
      this.#trail,
      this.#gauges,
      this.#outlines,
    );
    this.show(state);
  }

  /**
   * @param {State} state
   * @param {number} milliseconds How long pieces take to slide there.
   * @param {Frame[]} between What they pass through on their way from the state that was shown last.
   * @param {string[]} earlier The counters before the move that led to the state. Those that it changed stand out.
   * @returns {number} How long it all takes.
   */
  show(state, milliseconds = 0, between = [], earlier = state.counters) {
    this.#earlierCounters = earlier;
    clearTimeout(this.#nextRound);
    const passing = structuredClone(this.#destination);
    const destination = (this.#destination = structuredClone(state));
    const frames = milliseconds < TOO_QUICK_FOR_ROUNDS || prefersCalm() ? [] : between;
    const rounds = frames.filter(({ ends }) => !ends);
    const each =
      milliseconds * Math.min(rounds.length > 0 ? 0.7 : 1, LONGEST_FOLLOW_UP / (rounds.length + 1));
    /** @param {number} round */
    const play = (round) => {
      const isLast = round === rounds.length;
      // The outlines belong to where the move ends.
      this.#outlines.setAttribute("visibility", isLast ? "inherit" : "hidden");
      if (!isLast) applyChanges(passing, rounds[round]);
      const easing = rounds.length > 0 ? "linear" : "ease-in-out";
      this.#draw(isLast ? destination : passing, each, easing, frames[round]?.slides);
      if (!isLast) this.#nextRound = setTimeout(() => play(round + 1), each);
    };
    if (rounds.length > 0) this.#draw(passing, 0, "linear");
    play(0);
    return each * (rounds.length + 1);
  }

  /**
   * @param {State} state
   * @param {number} duration
   * @param {string} easing
   * @param {Frame["slides"]} slides Which piece went where, if the engine has said.
   */
  #draw(state, duration, easing, slides = []) {
    const [look, before] = [this.#look, this.#state];
    this.#state = structuredClone(state);
    state.cells.forEach((symbol, cell) => {
      const joined = joinsAt(look, state.cells, cell);
      const key = `${symbol} ${joined} ${state.marks?.[cell]}`;
      if (this.#drawn[cell] === key) return;
      this.#drawn[cell] = key;
      fill(this.#slots[cell], ...drawContents(look, cell, symbol, joined));
      this.#nameButton(cell);
    });
    const { under, over } = drawMarks(look, state);
    fill(this.#marks.under, under);
    fill(this.#marks.over, over);
    fill(this.#gauges, drawGauges(look, state.counters, this.#earlierCounters));
    this.element.setAttribute("aria-label", describeState(look, state));
    if (duration === 0 || prefersCalm()) return;
    if (slides.length === 0) return this.#animate(before.cells, state.cells, { duration, easing });
    // A piece that has dropped into a hole is not drawn.
    for (const [from, to] of slides.filter(([from, to]) => before.cells[from] === state.cells[to])) {
      const [dx, dy] = look.centres[from].map((value, axis) => value - look.centres[to][axis]);
      const transform = [`translate(${dx}px, ${dy}px)`, "none"];
      this.#slots[to].firstElementChild?.animate({ transform }, { duration, easing });
    }
  }

  /**
   * @param {State["cells"]} before
   * @param {State["cells"]} after
   * @param {KeyframeAnimationOptions} timing
   */
  #animate(before, after, timing) {
    const look = this.#look;
    const changed = after.flatMap((symbol, cell) => (symbol === before[cell] ? [] : [cell]));
    if (changed.length > MOST_ANIMATED) return;
    const offset = (/** @type {number} */ from, /** @type {number} */ to) =>
      look.centres[from].map((value, axis) => value - look.centres[to][axis]);
    const vacated = new Set(look.surface === "lights" || look.scene.pencil ? [] : changed);
    const moved = new Set();
    for (const cell of changed) {
      if (after[cell] === look.blank || moved.has(cell)) continue;
      // Of a peg that jumps and a peg that is jumped, the farther one moved.
      const sources = [...vacated].filter((other) => before[other] === after[cell]);
      const [source] = sources.sort(
        (a, b) => Math.hypot(...offset(b, cell)) - Math.hypot(...offset(a, cell)),
      );
      const parts = wholePiece(look, after, cell);
      let first = { opacity: 0.2, transform: "scale(0.7)" };
      if (source !== undefined) {
        vacated.delete(source);
        const [dx, dy] = offset(wholePiece(look, before, source)[0], parts[0]);
        first = { opacity: 1, transform: `translate(${dx}px, ${dy}px)` };
      }
      for (const part of parts) {
        moved.add(part);
        const frames = [first, { opacity: 1, transform: "none" }];
        this.#slots[part].firstElementChild?.animate(frames, timing);
      }
    }
  }

  /** @param {import("./types.js").Move[]} made The moves that led here. */
  numberTrail(made) {
    fill(this.#trail, drawTrail(this.#look, made));
  }

  /**
   * Outlines cells, in place of those outlined before.
   * @param {Partial<Record<"changed" | "movable" | "chosen" | "target" | "hinted" | "needless", number[]>>} cellsByKind
   */
  outline(cellsByKind) {
    const look = this.#look;
    this.#outlines.replaceChildren();
    for (const [kind, cells] of Object.entries(cellsByKind)) {
      const style = { class: `outline ${kind}` };
      const single = new Set(cells);
      for (const tube of look.tubes.filter((tube) => tube.every((cell) => single.has(cell)))) {
        this.#outlines.append(svg("path", { d: tubePath(look, tube, 6), ...style }));
        for (const cell of tube) single.delete(cell);
      }
      for (const cell of single) {
        const round = look.surface === "holes";
        const outline = round
          ? svg("circle", { r: 18.5, ...style })
          : cellShape(look, 1, { ...style, rx: look.surface === "paper" ? 2 : 7 });
        this.#outlines.append(onCell(look, cell, outline));
      }
    }
  }

  /**
   * Makes every cell a button. The board is one tab stop, and the arrow keys move within it.
   * @param {string} name Tells this board's cells from another's when the page is redrawn.
   * @param {(cell: number, byPointer: boolean) => void} pick
   */
  onPick(name, pick) {
    this.element.setAttribute("role", "group");
    this.#buttons = this.#slots.map((_, cell) => {
      const button = cellShape(this.#look, 1, {
        class: "cell",
        rx: this.#look.surface === "holes" ? 20 : 6,
        role: "button",
        tabindex: cell === 0 ? 0 : -1,
        "data-key": `${name} ${this.#look.scene.points[cell]}`,
        onclick: () => pick(cell, true),
        onkeydown: (/** @type {KeyboardEvent} */ event) => {
          const arrow = ARROWS[event.key];
          if (arrow) this.#focusFrom(cell, ...arrow);
          else if (event.key === "Enter" || event.key === " ") pick(cell, false);
          else return;
          event.preventDefault();
        },
      });
      this.element.append(onCell(this.#look, cell, button));
      return button;
    });
    this.#buttons.forEach((button, cell) => {
      this.#nameButton(cell);
      button.addEventListener("focus", () => {
        this.element.querySelector('[tabindex="0"]')?.setAttribute("tabindex", "-1");
        button.setAttribute("tabindex", "0");
      });
    });
  }

  /**
   * The cell whose button this is, if it is one.
   * @param {Element | null} element
   */
  cellOf(element) {
    const cell = this.#buttons.findIndex((button) => button === element);
    return cell < 0 ? undefined : cell;
  }

  /** @param {number} cell */
  focus(cell) {
    this.#buttons[cell]?.focus();
  }

  /**
   * Left and right follow reading order, so that gaps never cut a cell off.
   * @param {number} cell
   * @param {number} dx
   * @param {number} dy
   */
  #focusFrom(cell, dx, dy) {
    const { tubes } = this.#look;
    const tube = tubes.findIndex((cells) => cells.includes(cell));
    if (tube >= 0) return this.#buttons[tubes[tube + dx]?.[tubes[tube].indexOf(cell) - dy] ?? cell].focus();
    const next = dy === 0 ? cell + dx : (this.#look.beside(cell, 0, dy) ?? this.#look.beside(cell, dy, dy));
    this.#buttons[next ?? cell]?.focus();
  }

  /** @param {number} cell */
  #nameButton(cell) {
    if (this.#buttons.length === 0) return;
    const { symbols, points, marks } = this.#look.scene;
    const symbol = this.#state.cells[cell];
    const name = symbol === null ? "anything" : symbol === this.#look.blank ? "blank" : symbols[symbol].name;
    const laid = this.#look
      .marksAt(this.#state, cell)
      .map((mark) => marks?.names[mark])
      .join(" and ");
    const words = `(${points[cell].join(", ")}): ${name}${laid ? ` on ${laid}` : ""}`;
    this.#buttons[cell].setAttribute("aria-label", [words, ...describeClues(this.#look, cell)].join("; "));
  }
}
