// Buttons and keys for the moves that need no place on the board: a direction, a colour, a wait.

import { fill, html, svg } from "../draw/dom.js";
import { pieceSample } from "../draw/piece.js";

/** @import { Look } from "../draw/look.js" */
/** @import { Move, State } from "../draw/types.js" */

/** In the order of the buttons, with how far each is turned from the right, in degrees. */
const TURNS = {
  left: 180,
  upleft: 225,
  up: 270,
  upright: 315,
  downleft: 135,
  down: 90,
  downright: 45,
  right: 0,
};

/** More moves than this are left to the list. */
const MOST_BUTTONS = 12;

/** @param {number} degrees */
function arrow(degrees) {
  const path = svg("path", { d: "M-9-2H1v-6l9 8-9 8V2H-9z", transform: `rotate(${degrees})` });
  return svg("svg", { class: "arrow", viewBox: "-12 -12 24 24", "aria-hidden": "true" }, path);
}

export class Pad {
  element = html("div", { class: "pad" });
  #look;
  #steer;
  #make;
  /** The legal moves with neither a place nor a direction. @type {Move[]} */
  #plain = [];

  /**
   * @param {Look} look
   * @param {{steer: (direction: string) => void, make: (move: Move) => void}} player
   * @param {AbortSignal} signal Ends the keyboard shortcuts.
   */
  constructor(look, { steer, make }, signal) {
    this.#look = look;
    this.#steer = steer;
    this.#make = make;
    document.addEventListener("keydown", (event) => this.#shortcut(event), { signal });
  }

  /**
   * @param {State} state
   * @param {Move[]} moves Those on offer.
   * @param {Move} [hinted]
   */
  show(state, moves, hinted) {
    const { steering, points } = this.#look.scene;
    const arrows = Object.entries(TURNS).flatMap(([direction, degrees]) => {
      if (!steering.includes(direction)) return [];
      const attributes = {
        "aria-label": `Go ${direction}`,
        "aria-disabled": `${!moves.some((move) => move.direction === direction)}`,
        "aria-current": `${hinted?.direction === direction}`,
        onclick: () => this.#steer(direction),
      };
      return html("button", attributes, arrow(degrees));
    });
    // Without a board, the list of moves is all that there is to look at.
    this.#plain =
      points.length > 0 ? moves.filter((move) => !move.direction && move.matched.length === 0) : [];
    const others = (this.#plain.length > MOST_BUTTONS ? [] : this.#plain).map((move) => {
      const { label, handles } = move;
      const isTelling = this.#plain.every((other) => other === move || other.handles[0] !== handles[0]);
      const face = handles.length > 0 && isTelling ? pieceSample(this.#look, state.cells[handles[0]]) : label;
      const attributes = { "aria-label": label, title: label, "aria-current": `${move === hinted}` };
      return html("button", { ...attributes, onclick: () => this.#make(move) }, face);
    });
    const buttons = [...arrows, ...others];
    const focused = this.element.querySelector(":focus")?.ariaLabel;
    fill(this.element, ...buttons);
    if (focused) (buttons.find(({ ariaLabel }) => ariaLabel === focused) ?? buttons[0])?.focus();
  }

  /** @param {KeyboardEvent} event */
  #shortcut(event) {
    const target = /** @type {Element} */ (event.target);
    const isTaken = event.defaultPrevented || event.altKey || event.ctrlKey || event.metaKey;
    if (isTaken || target.closest("input, select, textarea, dialog")) return;
    const isSteered = this.#look.scene.steering.length > 0;
    if (event.key.startsWith("Arrow")) this.#steer(event.key.slice("Arrow".length).toLowerCase());
    else if (event.key === "." && isSteered && this.#plain.length === 1) this.#make(this.#plain[0]);
    else return;
    event.preventDefault();
  }
}
