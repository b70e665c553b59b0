// The table of `--table`, which grows by a row with each step.

import { fill, html } from "./dom.js";

/** @import { SearchLog } from "./search-log.js" */

/** The columns after the step's number. */
const COLUMNS = ["taken", "g", "h", "f", "frontier", "closed"];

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
   */
  show(log, position) {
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
      const cells = columns.map((column) => html("td", { class: COLUMNS[column] }, steps[count].row[column]));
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
