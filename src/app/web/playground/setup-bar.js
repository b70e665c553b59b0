// The params and buttons above Set up. They outlast each compilation, which typing in them sets off.

import { fill, html } from "../draw/dom.js";
import { isGraph } from "../draw/graph.js";
import { areSame } from "./draft.js";
import { ask } from "./engine.js";
import { drawnStart, startPicture } from "./pictures.js";
import { onRefusal } from "./refusal.js";
import { canStep } from "./setup-history.js";
import { saved } from "./storage.js";

/** @import { Look } from "../draw/look.js" */
/** @import { Session } from "./session.js" */

/**
 * Whether a key asks to undo or to redo. In the editor, and in a field that is being typed in, it is for the text.
 * @param {KeyboardEvent} event
 */
function wayOf({ target, key, ctrlKey, metaKey, shiftKey, altKey }) {
  const control = /** @type {HTMLInputElement} */ (target);
  if (!(ctrlKey || metaKey) || altKey || control.closest("dialog")) return undefined;
  const holdsText = control.matches("textarea, input:not([type=radio], [type=checkbox])");
  if (holdsText && control.value !== control.dataset.shown) return undefined;
  if (key.toLowerCase() === "z") return shiftKey ? "redo" : "undo";
  return key.toLowerCase() === "y" && ctrlKey ? "redo" : undefined;
}

export class SetupBar {
  #session;
  #signal;
  /** @type {Map<string, HTMLInputElement>} */
  #inputs = new Map();
  #params = html("div", { class: "params" });
  #begin = html("button", { title: "Draw a level on an empty board" }, "New level");
  #random = html("button", { onclick: () => this.#shuffle() }, "Random board");
  #reset = html("button", { title: "Go back to the params and boards of the rules" }, "Reset");
  #undo = this.#stepper("undo", "↶", "Undo", "Ctrl-Z");
  #redo = this.#stepper("redo", "↷", "Redo", "Ctrl-Shift-Z");
  #status = html("span", { class: "quiet", role: "status" });
  #shuffling = new AbortController();

  /**
   * @param {Session} session
   * @param {Record<"solve" | "begin", () => void>} actions
   * @param {AbortSignal} signal
   */
  constructor(session, { solve, begin }, signal) {
    this.#session = session;
    this.#signal = signal;
    this.#begin.addEventListener("click", begin);
    this.#reset.addEventListener("click", () => session.reset());
    session.addEventListener("changed", () => this.#stopShuffling(), { signal });
    document.addEventListener("keydown", (event) => this.#press(event), { signal });
    const onward = html("button", { class: "primary last", onclick: solve }, "Solve it →");
    this.element = html(
      "div",
      { class: "card bar" },
      this.#params,
      this.#begin,
      this.#random,
      this.#reset,
      html("div", { class: "steppers" }, this.#undo, this.#redo),
      onward,
      this.#status,
    );
  }

  /** @param {Look} look */
  show({ scene }) {
    const names = scene.params.map(([name]) => name);
    if (!areSame(names, [...this.#inputs.keys()])) {
      this.#inputs = new Map(names.map((name) => [name, this.#paramInput(name)]));
      fill(this.#params, ...[...this.#inputs].map(([name, input]) => html("label", {}, name, input)));
    }
    const values = new Map([...scene.params, ...Object.entries(saved.draft.setup.params)]);
    for (const [name, input] of this.#inputs) {
      const value = values.get(name) ?? "";
      const isBeingTyped = input === document.activeElement && input.value !== input.dataset.shown;
      if (!isBeingTyped && input.value !== value) input.value = value;
      input.dataset.shown = value;
    }
    this.#random.hidden = this.#begin.hidden = scene.points.length === 0 || isGraph(scene);
    this.#reset.disabled = !this.#session.canReset;
    this.#undo.disabled = !canStep(saved.draft, "undo");
    this.#redo.disabled = !canStep(saved.draft, "redo");
  }

  /**
   * @param {import("./setup-history.js").Way} way
   * @param {string} sign
   * @param {string} name
   * @param {string} keys
   */
  #stepper(way, sign, name, keys) {
    const onclick = () => this.#session.undoOrRedo(way);
    return html("button", { "aria-label": name, title: `${name} (${keys})`, onclick }, sign);
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    const way = wayOf(event);
    if (!way) return;
    // The browser would undo the last edit to the rules, wherever the focus is.
    event.preventDefault();
    this.#session.undoOrRedo(way);
  }

  /** @param {string} name */
  #paramInput(name) {
    const input = html("input", { type: "number", step: 1, required: true });
    input.addEventListener("change", () => {
      if (!input.reportValidity()) return;
      const params = { ...saved.draft.setup.params, [name]: input.value };
      input.dataset.shown = input.value;
      this.#session.setUp({ params });
      this.#reset.disabled = this.#undo.disabled = false;
    });
    return input;
  }

  #stopShuffling() {
    this.#shuffling.abort();
    fill(this.#status);
  }

  async #shuffle() {
    const session = this.#session;
    // The click may be what ended the typing of a param.
    await session.catchUp();
    const { look, source } = session;
    if (!look || session.isBehind) return;
    this.#stopShuffling();
    this.#shuffling = new AbortController();
    fill(this.#status, "Shuffling…");
    const seed = Math.floor(Math.random() * 2 ** 32);
    ask("random", { source, seed }, AbortSignal.any([this.#signal, this.#shuffling.signal])).then(
      (board) => session.setUp({ start: startPicture(look, drawnStart(look, board)) }),
      onRefusal(({ message }) => fill(this.#status, message)),
    );
  }
}
