// The row under the board: arrows, the moves that need no place on it, and the question when a click has two meanings.

import { fill, html, svg } from "../draw/dom.js";
import { pieceSample } from "../draw/piece.js";
import { TURNS, isToldOnBoard, sharedHandles, steeredMoves } from "./picking.js";

/** @import { LegalMove, State } from "../draw/types.js" */
/** @import { Look } from "../draw/look.js" */
/** @import { Pick } from "./picking.js" */

/** More moves than this are left to the list. */
const MOST_BUTTONS = 18;

/** @param {number} degrees */
function arrow(degrees) {
  const path = svg("path", { d: "M-9-2H1v-6l9 8-9 8V2H-9z", transform: `rotate(${degrees})` });
  return svg("svg", { class: "arrow", viewBox: "-12 -12 24 24", "aria-hidden": "true" }, path);
}

/**
 * The symbol that a move puts in its one cell, or that it names.
 * @param {State} state
 * @param {LegalMove} move
 */
function symbolOf(state, { matched, handles, changes }) {
  if (matched.length > 0) return matched.length === 1 && changes.length === 1 ? changes[0][1] : null;
  const held = new Set(handles.map((cell) => state.cells[cell]));
  return held.size === 1 ? [...held][0] : null;
}

/** @param {string} words */
const prompt = (words) => html("span", { class: "prompt" }, words);

export class Pad {
  element = html("div", { class: "pad" });
  #look;
  #steer;
  #make;
  /** The legal moves with neither a place nor a direction. @type {LegalMove[]} */
  #plain = [];
  /** Until a move has a direction, the arrow keys are left to scroll the page. */
  #takesArrows;

  /**
   * @param {Look} look
   * @param {{steer: (direction: string) => void, make: (move: LegalMove) => void}} player
   * @param {AbortSignal} signal Ends the keyboard shortcuts.
   */
  constructor(look, { steer, make }, signal) {
    this.#look = look;
    this.#steer = steer;
    this.#make = make;
    this.#takesArrows = look.scene.steering.length > 0;
    // Without a board, the list of moves is all that there is to look at.
    this.element.hidden = look.scene.points.length === 0 || look.scene.graph !== null;
    document.addEventListener("keydown", (event) => this.#shortcut(event), { signal });
  }

  /**
   * @param {State} state
   * @param {LegalMove[]} moves
   * @param {{pick?: Pick, hinted?: LegalMove, remark?: string}} situation
   */
  show(state, moves, { pick, hinted, remark }) {
    this.#takesArrows ||= moves.some(({ direction }) => direction);
    this.#plain = moves.filter((move) => !move.direction && move.matched.length === 0);
    if (this.element.hidden) return;
    const { steering } = this.#look.scene;
    const usual = () => [
      ...this.#arrows(steering, moves, hinted),
      ...this.#buttons(state, this.#plain, hinted),
    ];
    const parts = pick ? this.#question(state, pick) : usual();
    const focused = this.element.querySelector(":focus")?.ariaLabel;
    this.element.classList.toggle("asking", pick !== undefined);
    fill(this.element, ...parts, parts.length === 0 && remark && prompt(remark));
    const buttons = [...this.element.querySelectorAll("button")];
    const heir = buttons.find(({ ariaLabel }) => ariaLabel === focused) ?? buttons[0];
    if (focused) heir?.focus({ preventScroll: true });
  }

  /**
   * @param {State} state
   * @param {Pick} pick
   */
  #question(state, pick) {
    const { moves } = pick;
    const isOnePiece = sharedHandles(moves).length > 0;
    const directions = moves.flatMap(({ direction }) => direction ?? []);
    const canBeClicked = pick.cells.length > 0 || (!isOnePiece && this.#look.scene.steering.length === 0);
    const isTold = canBeClicked && isToldOnBoard(pick);
    const settles = (/** @type {string} */ direction) =>
      steeredMoves(this.#look, moves, direction).length === 1;
    const areArrowsEnough =
      new Set(directions).size === moves.length || (isTold && directions.every(settles));
    // On a ring, right and left are ways round.
    if (isOnePiece && directions.length === moves.length && areArrowsEnough && !this.#look.isRound)
      return [prompt("Which way?"), ...this.#arrows(directions, moves)];
    if (!isTold) {
      const buttons = this.#buttons(state, moves);
      return buttons.length > 0 ? buttons : [prompt("Choose a move from the list.")];
    }
    const place = this.#look.tubes.length > 0 ? "tube" : "cell";
    return [prompt(isOnePiece ? `Choose an outlined ${place}.` : "Which piece?")];
  }

  /**
   * @param {string[]} directions
   * @param {LegalMove[]} moves
   * @param {LegalMove} [hinted]
   */
  #arrows(directions, moves, hinted) {
    return Object.entries(TURNS).flatMap(([direction, degrees]) => {
      if (!directions.includes(direction)) return [];
      const attributes = {
        class: "repeats",
        "aria-label": `Go ${direction}`,
        "aria-disabled": `${!moves.some((move) => move.direction === direction)}`,
        "aria-current": `${hinted?.direction === direction}`,
        onclick: () => this.#steer(direction),
      };
      return html("button", attributes, arrow(degrees));
    });
  }

  /**
   * A button shows a symbol if that tells its move from the others.
   * @param {State} state
   * @param {LegalMove[]} moves
   * @param {LegalMove} [hinted]
   */
  #buttons(state, moves, hinted) {
    if (moves.length > MOST_BUTTONS) return [];
    const symbols = moves.map((move) => symbolOf(state, move));
    return moves.map((move, index) => {
      const symbol = symbols[index];
      const isTelling = symbol !== null && symbols.indexOf(symbol) === symbols.lastIndexOf(symbol);
      const face = isTelling && symbol !== this.#look.blank ? pieceSample(this.#look, symbol) : move.label;
      const attributes = {
        class: "repeats",
        "aria-label": move.label,
        title: move.label,
        "aria-current": `${move.id === hinted?.id}`,
      };
      return html("button", { ...attributes, onclick: () => this.#make(move) }, face);
    });
  }

  /** @param {KeyboardEvent} event */
  #shortcut(event) {
    const target = /** @type {Element} */ (event.target);
    const isTaken = event.defaultPrevented || event.altKey || event.ctrlKey || event.metaKey;
    if (isTaken || !this.#takesArrows || target.closest("input, select, textarea, dialog")) return;
    const isAction = event.key === "." || (event.key.toLowerCase() === "x" && this.#look.scene.sprites);
    if (event.key.startsWith("Arrow")) this.#steer(event.key.slice("Arrow".length).toLowerCase());
    else if (isAction && this.#plain.length === 1) this.#make(this.#plain[0]);
    else return;
    event.preventDefault();
  }
}
