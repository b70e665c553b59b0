// A plain text area over a coloured copy of its text, so that typing, undo and screen readers are the browser's own.

import { byId, fill } from "../draw/dom.js";
import { colourText } from "./colours.js";
import { plainText } from "./draft.js";
import { editForPaste, editForTab } from "./indenting.js";
import { ProblemList, centreIn, lineAt } from "./problems.js";
import { saved } from "./storage.js";

/** @import { Place, Problem } from "../draw/types.js" */
/** @import { Edit } from "./indenting.js" */
/** @import { Session } from "./session.js" */

/** How long typing must pause before the file is compiled, in milliseconds. */
const PAUSE = 250;

export class Editor {
  #area = /** @type {HTMLTextAreaElement} */ (byId("text"));
  #colours = byId("colours");
  #scroller = byId("editor");
  #list = new ProblemList((place) => this.goTo(place));
  #session;

  /** @param {Session} session */
  constructor(session) {
    this.#session = session;
    let timer = 0;
    this.#area.addEventListener("input", () => {
      session.edit(this.#area.value);
      this.#colour([]);
      clearTimeout(timer);
      // Something else may have had the text compiled meanwhile, and a second time would restart the view.
      timer = setTimeout(() => session.isBehind && session.compile(), PAUSE);
    });
    for (const type of ["replaced", "compiled"]) session.addEventListener(type, () => this.#refresh());
    session.addEventListener("faulted", () => this.#showFault());
    for (const type of ["click", "keyup"]) this.#area.addEventListener(type, () => this.#followCaret());
    this.#area.addEventListener("paste", (event) => this.#indentPaste(event));
    this.#area.addEventListener("keydown", (event) => this.#indentByTab(event));
    new ResizeObserver(() => this.#fitRemarks()).observe(this.#colours);
    this.#refresh();
  }

  /**
   * Selects a part of the text, and brings it into view. The editor must be shown.
   * @param {Place} place
   */
  goTo({ from, to }) {
    this.#area.setSelectionRange(from, to);
    this.#area.focus({ preventScroll: true });
    const mark = this.#markAt(from);
    centreIn(this.#scroller, mark);
    byId("rules").scrollIntoView({ block: "nearest" });
    mark.scrollIntoView({ block: "nearest" });
    this.#followCaret();
  }

  /**
   * Adds to the end. If the editor is shown, the browser's own undo takes that back.
   * @param {string} text
   */
  append(text) {
    const end = this.#area.value.length;
    this.#area.focus({ preventScroll: true });
    this.type({ from: end, to: end, text });
    this.#scroller.scrollTo(0, this.#area.offsetHeight);
  }

  /**
   * Makes an edit that the browser can undo.
   * @param {Edit} edit
   */
  type({ from, to, text }) {
    const area = this.#area;
    area.setSelectionRange(from, to);
    // Nothing else writes to a text area's history.
    if (document.activeElement !== area || !document.execCommand("insertText", false, text)) {
      area.setRangeText(text, from, to, "end");
      area.dispatchEvent(new Event("input"));
    }
  }

  /** @param {ClipboardEvent} event */
  #indentPaste(event) {
    const { value, selectionStart: from, selectionEnd: to } = this.#area;
    const edit = editForPaste(value, {
      from,
      to,
      text: plainText(event.clipboardData?.getData("text") ?? ""),
    });
    if (!edit) return;
    event.preventDefault();
    this.type(edit);
  }

  /** @param {KeyboardEvent} event */
  #indentByTab(event) {
    if (event.key !== "Tab" || event.defaultPrevented || event.ctrlKey || event.altKey || event.metaKey)
      return;
    if (this.indent(event.shiftKey)) event.preventDefault();
  }

  /** Does what Tab does, and says whether there was anything to indent. */
  indent(isBack = false) {
    const { value, selectionStart: from, selectionEnd: to } = this.#area;
    const edit = editForTab(value, { from, to, isBack });
    if (!edit) return false;
    this.type(edit);
    if (from !== to) this.#area.setSelectionRange(edit.from, edit.from + edit.text.length);
    return true;
  }

  /** Shows the draft and its problems. */
  #refresh() {
    const { name, text } = saved.draft;
    const problems = [...this.#session.faults, ...this.#session.problems];
    if (this.#area.value !== text) this.#area.value = text;
    this.#area.disabled = name === "";
    this.#colour(problems);
    this.#list.show(text, problems);
    if (document.activeElement === this.#area) this.#followCaret();
  }

  #showFault() {
    this.#refresh();
    const { place } = this.#session.faults[0];
    // Someone who is typing must not lose their place.
    if (place && document.activeElement !== this.#area) centreIn(this.#scroller, this.#markAt(place.from));
  }

  #followCaret() {
    this.#list.follow(lineAt(this.#area.value, this.#area.selectionStart));
  }

  /**
   * What is underlined in the line of a position, or else the line.
   * @param {number} position
   */
  #markAt(position) {
    const line = this.#colours.children[lineAt(this.#area.value, position) - 1];
    return line.querySelector(".error, .warning") ?? line;
  }

  /** @param {Problem[]} problems */
  #colour(problems) {
    fill(this.#colours, colourText(saved.draft.text, problems));
    this.#fitRemarks();
  }

  /** A text area can make no room between its lines, so a remark is shown only if its own line has room for it. */
  #fitRemarks() {
    const remarks = [...this.#colours.querySelectorAll(".remark")];
    const fits = remarks.map((remark) => {
      const [own, line] = [remark, remark.parentElement ?? remark].map((it) => it.getBoundingClientRect());
      return own.right <= line.right + 1 && own.bottom <= line.bottom + 1;
    });
    remarks.forEach((remark, index) => remark.classList.toggle("fits", fits[index]));
  }
}
