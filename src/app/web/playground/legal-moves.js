// The list of the moves on offer, which serves any puzzle.

import { revealInList } from "../draw/answer.js";
import { changedCells } from "../draw/board.js";
import { counted, fill, grouped, html, svg } from "../draw/dom.js";

/** @import { LegalMove } from "../draw/types.js" */
/** @import { Look } from "../draw/look.js" */

/** Moves are listed this many at a time. */
const LISTED_AT_ONCE = 200;

/** More moves than this with the same words share one line, until that is opened. */
const MOST_ALIKE = 4;

/** @param {LegalMove} move */
const cellsOf = (move) => (move.changes.length > 0 ? changedCells(move) : move.matched);

/**
 * A small plan of the board with a move's cells filled in, which tells it from others of the same words.
 * @param {Look} look
 * @param {LegalMove} move
 */
function planOf({ scene: { width, height, points } }, move) {
  const places = cellsOf(move).map((cell) => points[cell]);
  const label = `at ${places.map((point) => `(${point.join(", ")})`).join(" ")}`;
  return svg(
    "svg",
    { class: "plan", viewBox: `0 0 ${width} ${height}`, role: "img", "aria-label": label },
    svg("rect", { width, height }),
    svg("path", { d: places.map((point) => `M${point}h1v1h-1z`).join("") }),
  );
}

export class LegalMoves {
  element = html("ol", { class: "moves", "aria-label": "Legal moves", tabindex: -1 });
  #look;
  #make;
  /** @type {LegalMove[]} */
  #moves = [];
  /** @type {LegalMove | undefined} */
  #hinted;
  /** The words of the line that is opened. @type {string | undefined} */
  #opened;
  #room = LISTED_AT_ONCE;
  /** Whether the engine has left some legal moves out. */
  isIncomplete = false;

  /**
   * @param {Look} look
   * @param {(move: LegalMove) => void} make
   */
  constructor(look, make) {
    this.#look = look;
    this.#make = make;
  }

  /**
   * @param {LegalMove[]} moves
   * @param {LegalMove} [hinted]
   */
  show(moves, hinted) {
    [this.#moves, this.#hinted, this.#opened, this.#room] = [moves, hinted, hinted?.label, LISTED_AT_ONCE];
    this.#draw();
    revealInList(this.element, this.element.querySelector("[aria-current]"));
  }

  #draw() {
    /** @type {Map<string, LegalMove[]>} */
    const byWords = new Map(this.#moves.map(({ label }) => [label, []]));
    for (const move of this.#moves) byWords.get(move.label)?.push(move);
    const items = [];
    let [listed, unlisted] = [0, 0];
    for (const [label, alike] of byWords) {
      const isFolded = alike.length > MOST_ALIKE && byWords.size > 1;
      if (isFolded) items.push(this.#heading(label, alike.length));
      if (isFolded && label !== this.#opened) continue;
      for (const move of alike) {
        if (listed++ < this.#room || move === this.#hinted) items.push(this.#item(move, alike.length > 1));
        else unlisted++;
      }
      if (isFolded && unlisted > 0) items.push(this.#more(unlisted));
      if (isFolded) unlisted = 0;
    }
    const cut = `Only the first ${grouped(this.#moves.length)} legal moves are offered.`;
    const [hadFocus, scrolled] = [this.element.contains(document.activeElement), this.element.scrollTop];
    fill(
      this.element,
      ...items,
      unlisted > 0 && this.#more(unlisted),
      this.isIncomplete && html("li", { class: "quiet" }, cut),
      items.length === 0 && html("li", { class: "quiet" }, "None."),
    );
    this.element.scrollTop = scrolled;
    if (hadFocus) this.element.focus({ preventScroll: true });
  }

  /**
   * @param {LegalMove} move
   * @param {boolean} hasNamesakes
   */
  #item(move, hasNamesakes) {
    const plan = hasNamesakes && this.#look.scene.points.length > 1 && planOf(this.#look, move);
    const price = move.cost !== 1 && html("small", {}, `+${grouped(move.cost)}`);
    const button = html(
      "button",
      { class: "repeats", onclick: () => this.#make(move) },
      plan,
      move.label,
      price,
    );
    return html("li", { "aria-current": move === this.#hinted && "true" }, button);
  }

  /**
   * @param {string} label
   * @param {number} count
   */
  #heading(label, count) {
    const isOpen = label === this.#opened;
    const onclick = () => {
      [this.#opened, this.#room] = [isOpen ? undefined : label, LISTED_AT_ONCE];
      this.#draw();
    };
    const ways = html("small", {}, counted(count, "way"));
    return html("li", {}, html("button", { "aria-expanded": `${isOpen}`, onclick }, label, ways));
  }

  /** @param {number} unlisted */
  #more(unlisted) {
    const onclick = () => {
      this.#room += LISTED_AT_ONCE;
      this.#draw();
    };
    return html(
      "li",
      {},
      html("button", { class: "more", onclick }, `Show more (${grouped(unlisted)} not listed)`),
    );
  }
}
