// A plain text area over a coloured copy of its text, so that typing, undo and screen readers are the browser's own.

import { byId, fill, html, withCode } from "../draw/dom.js";
import { colourText } from "./colours.js";
import { saved } from "./storage.js";

/** @import { Problem } from "./server.js" */
/** @import { Session } from "./session.js" */

/** How long typing must pause before the file is compiled, in milliseconds. */
const PAUSE = 250;

export class Editor {
  #area = /** @type {HTMLTextAreaElement} */ (byId("text"));
  #session;

  /** @param {Session} session */
  constructor(session) {
    this.#session = session;
    let timer = 0;
    this.#area.addEventListener("input", () => {
      session.edit(this.#area.value);
      this.#colour([]);
      clearTimeout(timer);
      timer = setTimeout(() => session.compile(), PAUSE);
    });
    for (const type of ["replaced", "compiled"]) session.addEventListener(type, () => this.#refresh());
    this.#refresh();
  }

  /**
   * Adds to the end as if by typing, so that the browser's own undo takes it back. The editor must be shown.
   * @param {string} text
   */
  append(text) {
    const area = this.#area;
    const end = area.value.length;
    area.focus({ preventScroll: true });
    area.setSelectionRange(end, end);
    // Nothing else writes to a text area's history.
    if (document.activeElement !== area || !document.execCommand("insertText", false, text)) {
      area.setRangeText(text, end, end, "end");
      area.dispatchEvent(new Event("input"));
    }
    area.closest(".editor")?.scrollTo(0, area.offsetHeight);
  }

  /** Shows the draft and its problems. */
  #refresh() {
    const { name, text } = saved.draft;
    const { problems } = this.#session;
    if (this.#area.value !== text) this.#area.value = text;
    this.#area.disabled = name === "";
    this.#colour(problems);
    fill(byId("problems"), ...problems.map((problem) => this.#listItem(problem)));
  }

  /** @param {Problem[]} problems */
  #colour(problems) {
    fill(byId("colours"), colourText(saved.draft.text, problems));
  }

  /** @param {Problem} problem */
  #listItem({ message, hint, warning, place }) {
    const goThere = () => {
      if (place) this.#area.setSelectionRange(place.from, place.to);
      this.#area.focus();
    };
    const line = place ? `, line ${this.#area.value.slice(0, place.from).split("\n").length}` : "";
    const heading = html("b", {}, `${warning ? "Warning" : "Error"}${line}: `);
    const button = html(
      "button",
      { onclick: goThere },
      heading,
      ...withCode(message),
      hint && html("small", {}, ...withCode(hint)),
    );
    return html("li", { class: warning ? "warning" : "error" }, button);
  }
}
