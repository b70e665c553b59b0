// The table of `--table`, which grows by a row with each step.

import { fill, html } from "./dom.js";

/** @import { SearchLog } from "./search-log.js" */

/** The columns after the step's number. */
const COLUMNS = ["taken", "g", "h", "f", "frontier", "closed"];

/**
 * A cell's text, with each state in a box of its own so that a line breaks between states. A board's rows stand one
 * under another.
 * @param {string} text
 * @param {boolean} mayHaveBoards
 */
function boxed(text, mayHaveBoards) {
  return text.split(/(?<=,) /).flatMap((entry, index) => {
    const isBoard = mayHaveBoards && entry.includes("/");
    const box = html(
      "span",
      { class: isBoard ? "rows" : undefined },
      isBoard ? entry.replaceAll("/", "\n") : entry,
    );
    return index > 0 ? [" ", box] : [box];
  });
}

export class StepTable {
  #heading = html("tr");
  #rows = html("tbody");
  /** The columns that the strategy has a use for. @type {number[]} */
  #columns = [];
  /** @type {Element | null} */
  #current = null;
  element = html(
    "div",
    { class: "step-table", tabindex: 0, role: "group", "aria-label": "Table of steps" },
    html("table", {}, html("thead", {}, this.#heading), this.#rows),
  );

  /**
   * @param {SearchLog} log
   * @param {number} position How many steps have been taken.
   * @param {boolean} isGraph Whether the states are named nodes, in which a slash ends no row.
   */
  show(log, position, isGraph) {
    const { steps } = log;
    const columns = [...COLUMNS.keys()].filter((column) => steps.some(({ row }) => row[column]));
    if (`${columns}` !== `${this.#columns}`) {
      this.#columns = columns;
      const names = ["step", ...columns.map((column) => COLUMNS[column])];
      fill(this.#heading, ...names.map((name) => html("th", { scope: "col" }, name)));
      fill(this.#rows);
    }
    let count = this.#rows.childElementCount;
    for (; count > position; count--) this.#rows.lastElementChild?.remove();
    for (; count < position; count++) {
      const cells = columns.map((column) =>
        html("td", { class: COLUMNS[column] }, ...boxed(steps[count].row[column], !isGraph)),
      );
      const round = log.roundAt(count);
      const number = html("td", {}, round && html("small", {}, round), `${count + 1}`);
      this.#rows.append(html("tr", { class: round ? "round" : undefined }, number, ...cells));
    }
    const last = this.#rows.lastElementChild;
    if (last === this.#current) return;
    this.#current?.removeAttribute("aria-current");
    last?.setAttribute("aria-current", "step");
    this.#current = last;
    this.element.scrollTop = this.element.scrollHeight;
  }
}
