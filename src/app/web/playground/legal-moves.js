// The list of the moves on offer, which serves any puzzle.

import { revealInList } from "../draw/answer.js";
import { fill, grouped, html } from "../draw/dom.js";

/** @import { LegalMove } from "../draw/types.js" */

/** More legal moves than this are left to the board. */
const MOST_LISTED = 200;

export class LegalMoves {
  element = html("ol", { class: "moves", "aria-label": "Legal moves", tabindex: -1 });
  #make;

  /** @param {(move: LegalMove) => void} make */
  constructor(make) {
    this.#make = make;
  }

  /**
   * @param {LegalMove[]} moves
   * @param {LegalMove} [hinted]
   */
  show(moves, hinted) {
    const listed = moves.filter((move, i) => i < MOST_LISTED || move === hinted);
    const items = listed.map((move) => {
      const price = move.cost !== 1 && html("small", {}, `+${grouped(move.cost)}`);
      const button = html("button", { onclick: () => this.#make(move) }, move.label, price);
      return html("li", { "aria-current": move === hinted && "true" }, button);
    });
    const hadFocus = this.element.contains(document.activeElement);
    fill(this.element, ...items, moves.length === 0 && html("li", { class: "quiet" }, "None."));
    revealInList(this.element, this.element.querySelector("[aria-current]"));
    if (hadFocus) this.element.focus({ preventScroll: true });
  }
}
