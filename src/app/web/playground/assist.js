// Completion and hover in the editor. The engine works out both, with the code that serves `rulesolve lsp`.

import { byId, fill, html, withCode } from "../draw/dom.js";
import { ask } from "./engine.js";

/** @import { Completions, Hover } from "../draw/types.js" */
/** @import { Editor } from "./editor.js" */
/** @import { Session } from "./session.js" */

/** How long typing must pause before the list opens, and the pointer rest before a hover, in milliseconds. */
const [TYPING_PAUSE, POINTER_PAUSE] = [80, 400];

/** The list opens by itself only for a word that has two letters, so that it keeps away from pictures. */
const BEGUN_WORD = /\p{L}[\p{L}_]$/u;

/**
 * The text on either side of the caret when Tab was pressed.
 * @typedef {{head: string, tail: string}} EarlyTab
 */

/**
 * Typing offers nothing if the word is whole already.
 * @type {(text: string, found: Completions) => boolean}
 */
const isWhole = (text, { from, to, items }) => items.some((item) => item.text === text.slice(from, to));

export class Assist {
  #area = /** @type {HTMLTextAreaElement} */ (byId("text"));
  #colours = byId("colours");
  #box = html("div", { id: "assist", hidden: true });
  #session;
  #editor;
  #timer = 0;
  /** Counts the times that the box was closed. An answer to a question from before the last is dropped. */
  #closings = 0;
  /** @type {Completions | undefined} */
  #offered;
  /** The item that the arrow keys have reached, or -1. */
  #chosen = -1;
  /** Whether typing has called for a list that has yet to come. */
  #isListDue = false;
  /** The Tabs that came before their lists, and are yet to be obeyed. @type {EarlyTab[]} */
  #earlyTabs = [];

  /**
   * @param {Session} session
   * @param {Editor} editor
   */
  constructor(session, editor) {
    this.#editor = editor;
    this.#session = session;
    const [area, box] = [this.#area, this.#box];
    const close = () => this.#close();
    document.body.append(box);
    area.setAttribute("aria-autocomplete", "list");
    area.setAttribute("aria-keyshortcuts", "Control+Space F1");
    area.addEventListener("input", (event) => this.#follow(/** @type {InputEvent} */ (event)));
    // An open list has the first claim on a key.
    area.addEventListener("keydown", (event) => this.#press(event) && event.preventDefault(), {
      capture: true,
    });
    area.addEventListener("mousemove", (event) => this.#point(event));
    for (const type of ["blur", "mousedown"]) area.addEventListener(type, close);
    // The pointer may go on into the box, to scroll a wide drawing.
    for (const element of /** @type {HTMLElement[]} */ ([area, box])) {
      element.addEventListener("mouseleave", ({ relatedTarget }) => {
        const isInside = relatedTarget === area || box.contains(/** @type {Node | null} */ (relatedTarget));
        if (!isInside && !this.#offered && !this.#isListDue) close();
      });
    }
    box.addEventListener("mouseenter", () => clearTimeout(this.#timer));
    box.addEventListener("click", () => this.#offered || close());
    // A click in the box must leave the focus in the text.
    box.addEventListener("mousedown", (event) => event.preventDefault());
    for (const scroller of [window, byId("editor")])
      scroller.addEventListener("scroll", () => box.hidden || close());
    session.addEventListener("replaced", close);
  }

  /** @param {InputEvent} event */
  #follow({ inputType, data, isComposing }) {
    const isTyped = inputType === "insertText" && data?.length === 1 && !isComposing;
    const isNarrowed = this.#offered && (isTyped || inputType === "deleteContentBackward");
    const before = this.#area.value.slice(0, this.#area.selectionStart).slice(-2);
    this.#close();
    if (isNarrowed ? /[\p{L}\d_?']$/u.test(before) : isTyped && BEGUN_WORD.test(before)) this.#listSoon();
  }

  #listSoon() {
    this.#isListDue = true;
    this.#timer = setTimeout(() => this.#complete(false), TYPING_PAUSE);
  }

  /**
   * Enter takes an item only once the arrow keys have chosen one, so that it still ends a line.
   * @param {KeyboardEvent} event
   * @returns Whether the key was used up.
   */
  #press({ key, ctrlKey, shiftKey, isComposing }) {
    const count = this.#offered?.items.length ?? 0;
    if (isComposing) return false;
    if (key === " " && ctrlKey) this.#complete(true);
    else if (key === "F1") this.#hover(this.#area.selectionStart);
    else if (count && key === "ArrowDown") this.#choose((this.#chosen + 1) % count);
    else if (count && key === "ArrowUp") this.#choose((Math.max(this.#chosen, 0) + count - 1) % count);
    else if (count && !shiftKey && (key === "Tab" || (key === "Enter" && this.#chosen >= 0)))
      this.#take(Math.max(this.#chosen, 0));
    else if (this.#isListDue && !shiftKey && key === "Tab") this.#takeFirstWhenListed();
    else {
      if (key.length > 1 && !["Shift", "Control", "Backspace"].includes(key)) this.#close();
      return false;
    }
    return true;
  }

  /** A quick typist's Tab comes before the list, and must do the same as a slow one's. */
  async #takeFirstWhenListed() {
    const { value, selectionStart: at } = this.#area;
    const tabs = this.#earlyTabs;
    this.#close();
    if (tabs.push({ head: value.slice(0, at), tail: value.slice(at) }) > 1) return;
    for (; tabs.length > 0; tabs.shift()) {
      const { head, tail } = tabs[0];
      const found = await this.#askAbout("complete", head + tail, head.length);
      if (found?.items.length && !isWhole(head + tail, found)) this.#completeBehindTyping(tabs[0], found);
      else if (this.#area.value === head + tail) this.#editor.indent();
    }
  }

  /**
   * Puts in the first item, and keeps what has been typed since the Tab. Any other edit calls the completion off.
   * @param {EarlyTab} tab
   * @param {Completions} found
   */
  #completeBehindTyping({ head, tail }, { from, to, items }) {
    const { value, selectionStart, selectionEnd } = this.#area;
    if (!value.startsWith(head) || !value.slice(head.length).endsWith(tail)) return;
    const typed = value.slice(head.length, value.length - tail.length);
    const wantsList = this.#isListDue || this.#offered;
    const [word] = items;
    this.#editor.type({ from, to: to + typed.length, text: word.text + typed });
    this.#close();
    const moved = (/** @type {number} */ at) =>
      at < head.length ? at : at + from + word.text.length - head.length;
    this.#area.setSelectionRange(moved(selectionStart), moved(selectionEnd));
    for (const later of this.#earlyTabs.slice(1).filter((it) => it.head.startsWith(head))) {
      later.head = head.slice(0, from) + word.text + later.head.slice(head.length);
      later.tail = later.tail.slice(to - head.length);
    }
    if (wantsList) this.#listSoon();
  }

  /** @param {MouseEvent} event */
  #point({ clientX, clientY, buttons }) {
    if (this.#offered || this.#isListDue || buttons) return;
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => {
      const at = this.#offsetAt(clientX, clientY);
      if (at === undefined) this.#close();
      else this.#hover(at);
    }, POINTER_PAUSE);
  }

  /**
   * The page reports a lost engine when it next compiles.
   * @type {(route: string, text: string, at: number) => Promise<any>}
   */
  #askAbout(route, text, at) {
    return ask(route, { source: { text, setup: this.#session.source.setup }, at }).catch(() => null);
  }

  /**
   * Nothing comes back if the box was closed meanwhile.
   * @param {string} route
   * @param {number} at
   */
  async #ask(route, at) {
    const closings = ++this.#closings;
    const reply = await this.#askAbout(route, this.#area.value, at);
    if (closings !== this.#closings) return undefined;
    this.#close();
    return reply;
  }

  /** @param {boolean} isAsked By a key, and not just by typing. */
  async #complete(isAsked) {
    /** @type {Completions | undefined} */
    const found = await this.#ask("complete", this.#area.selectionStart);
    if (!found?.items.length || (!isAsked && isWhole(this.#area.value, found))) return;
    this.#offered = found;
    const options = found.items.map(({ text, kind }, index) => {
      const attributes = { id: `assist-${index}`, role: "option", onclick: () => this.#take(index) };
      return html("li", attributes, html("code", {}, text), " ", html("small", {}, kind));
    });
    const list = html("ul", { id: "assist-list", role: "listbox", "aria-label": "Completions" }, ...options);
    fill(this.#box, list, html("p"));
    this.#area.setAttribute("aria-controls", list.id);
    this.#choose(-1);
    this.#showAt(found.from);
  }

  /** @param {number} index With -1 the first item is explained, since Tab takes that. */
  #choose(index) {
    const [list, meaning] = this.#box.children;
    this.#chosen = index;
    [...list.children].forEach((option, own) => option.setAttribute("aria-selected", `${own === index}`));
    fill(meaning, ...withCode(this.#offered?.items[Math.max(index, 0)].meaning ?? ""));
    if (index < 0) return;
    this.#area.setAttribute("aria-activedescendant", list.children[index].id);
    list.children[index].scrollIntoView({ block: "nearest" });
  }

  /** @param {number} index */
  #take(index) {
    if (!this.#offered) return;
    const { from, to, items } = this.#offered;
    this.#close();
    this.#editor.type({ from, to, text: items[index].text });
    this.#close();
  }

  /** @param {number} at */
  async #hover(at) {
    /** @type {Hover | null | undefined} */
    const found = await this.#ask("hover", at);
    if (!found) return;
    const attributes = { id: "assist-hover", role: "tooltip" };
    const { text, verbatim } = found;
    fill(this.#box, verbatim ? html("pre", attributes, text) : html("p", attributes, ...withCode(text)));
    this.#area.setAttribute("aria-describedby", attributes.id);
    this.#showAt(at);
  }

  #close() {
    clearTimeout(this.#timer);
    this.#closings++;
    this.#offered = undefined;
    this.#isListDue = false;
    this.#box.hidden = true;
    for (const name of ["controls", "activedescendant", "describedby"])
      this.#area.removeAttribute(`aria-${name}`);
  }

  /**
   * Shows the box below a character, or above it where there is more room, and never over its line.
   * @param {number} at
   */
  #showAt(at) {
    const lines = this.#area.value.slice(0, at).split("\n");
    const column = lines[lines.length - 1].length;
    const { left, top, bottom } = characterBoxes(this.#colours.children[lines.length - 1])[column];
    const { clientWidth, clientHeight } = document.documentElement;
    const box = this.#box;
    box.removeAttribute("style");
    box.hidden = false;
    const isBelow = bottom + box.offsetHeight <= clientHeight || clientHeight - bottom >= top;
    box.style.maxHeight = `${isBelow ? clientHeight - bottom : top}px`;
    box.style.left = `${Math.max(0, Math.min(left, clientWidth - box.offsetWidth))}px`;
    // The list stays next to the line, so that it does not move when its explanation changes.
    box.style.flexDirection = isBelow ? "column" : "column-reverse";
    if (isBelow) box.style.top = `${bottom}px`;
    else box.style.bottom = `${clientHeight - top}px`;
  }

  /** @type {(x: number, y: number) => number | undefined} */
  #offsetAt(x, y) {
    const holds = (/** @type {DOMRect} */ it) => it.left <= x && x < it.right && it.top <= y && y < it.bottom;
    const row = [...this.#colours.children].findIndex((line) => holds(line.getBoundingClientRect()));
    if (row < 0) return undefined;
    const column = characterBoxes(this.#colours.children[row]).findIndex(holds);
    const above = this.#area.value.split("\n", row);
    return column < 0 ? undefined : above.reduce((sum, line) => sum + line.length + 1, column);
  }
}

/**
 * Where each UTF-16 unit of a line is drawn. A text area cannot say that, but the coloured copy under it can.
 * @param {Element} line
 */
function characterBoxes(line) {
  const range = new Range();
  return [...line.querySelectorAll(":scope > :not(.remark)")].flatMap(({ firstChild }) => {
    const text = /** @type {Text} */ (firstChild);
    return Array.from({ length: text.length }, (_, at) => {
      range.setStart(text, at);
      range.setEnd(text, at + 1);
      return range.getBoundingClientRect();
    });
  });
}
