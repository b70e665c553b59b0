// The list of problems under the editor.

import { byId, fill, html, withCode } from "../draw/dom.js";

/** @import { Place, Problem } from "../draw/types.js" */

/**
 * From 1.
 * @param {string} text
 * @param {number} position
 */
export const lineAt = (text, position) => text.slice(0, position).split("\n").length;

/**
 * Scrolls a box, and nothing around it, until a part of it is in the middle.
 * @param {Element} box
 * @param {Element} part
 */
export function centreIn(box, part) {
  const [outer, inner] = [box.getBoundingClientRect(), part.getBoundingClientRect()];
  if (inner.top >= outer.top && inner.bottom <= outer.bottom) return;
  box.scrollTop += inner.top - outer.top - Math.max(outer.height - inner.height, 0) / 2;
}

export class ProblemList {
  #list = byId("problems");
  #goTo;

  /** @param {(place: Place) => void} goTo */
  constructor(goTo) {
    this.#goTo = goTo;
  }

  /**
   * @param {string} text
   * @param {Problem[]} problems
   */
  show(text, problems) {
    fill(this.#list, ...problems.map((problem) => this.#item(text, problem)));
  }

  /**
   * Picks out the problems of the line that is being edited.
   * @param {number} line
   */
  follow(line) {
    for (const item of this.#list.children)
      item.classList.toggle("current", item.matches(`[data-line="${line}"]`));
    const current = this.#list.querySelector(".current");
    if (current) centreIn(this.#list, current);
  }

  /**
   * @param {string} text
   * @param {Problem} problem
   */
  #item(text, { message, hint, warning, place }) {
    const line = place ? lineAt(text, place.from) : undefined;
    const button = html(
      "button",
      { onclick: () => this.#goTo(place ?? { from: text.length, to: text.length, label: "" }) },
      html("b", {}, `${warning ? "Warning" : "Error"}${line ? `, line ${line}` : ""}: `),
      ...withCode(message),
      place?.label && html("i", {}, " — ", ...withCode(place.label)),
      hint && html("small", {}, ...withCode(hint)),
    );
    return html("li", { class: warning ? "warning" : "error", "data-line": line }, button);
  }
}
