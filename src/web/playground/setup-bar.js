// The params and buttons above Set up. They outlast each compilation, which typing in them sets off.

import { fill, html } from "../draw/dom.js";
import { isGraph } from "../draw/graph.js";
import { areSame } from "./draft.js";
import { ask } from "./engine.js";
import { pictureOf } from "./painter.js";
import { onRefusal } from "./refusal.js";
import { saved } from "./storage.js";

/** @import { Look } from "../draw/look.js" */
/** @import { Session } from "./session.js" */

export class SetupBar {
  #session;
  #signal;
  /** @type {Map<string, HTMLInputElement>} */
  #inputs = new Map();
  #params = html("div", { class: "params" });
  #random = html("button", { onclick: () => this.#shuffle() }, "Random board");
  #reset = html("button", { title: "Go back to the params and boards of the rules" }, "Reset");
  #status = html("span", { class: "quiet", role: "status" });
  #shuffling = new AbortController();

  /**
   * @param {Session} session
   * @param {() => void} solve
   * @param {AbortSignal} signal
   */
  constructor(session, solve, signal) {
    this.#session = session;
    this.#signal = signal;
    this.#reset.addEventListener("click", () => session.reset());
    session.addEventListener("changed", () => this.#stopShuffling(), { signal });
    const onward = html("button", { class: "primary last", onclick: solve }, "Solve it →");
    this.element = html(
      "div",
      { class: "card bar" },
      this.#params,
      this.#random,
      this.#reset,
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
    this.#random.hidden = scene.points.length === 0 || isGraph(scene);
    this.#reset.disabled = !this.#session.canReset;
  }

  /** @param {string} name */
  #paramInput(name) {
    const input = html("input", { type: "number", step: 1, required: true });
    input.addEventListener("change", () => {
      if (!input.reportValidity()) return;
      const params = { ...saved.draft.setup.params, [name]: input.value };
      // A drawn board brings its own size, which would override the param.
      this.#session.setUp({ params, start: null, goal: null });
      this.#reset.disabled = false;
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
    if (session.isBehind) await session.compile();
    const { look, source } = session;
    if (!look || session.isBehind) return;
    this.#stopShuffling();
    this.#shuffling = new AbortController();
    fill(this.#status, "Shuffling…");
    const seed = Math.floor(Math.random() * 2 ** 32);
    ask("random", { source, seed }, AbortSignal.any([this.#signal, this.#shuffling.signal])).then(
      ({ cells }) => session.setUp({ start: pictureOf(look, cells, look.marks) }),
      onRefusal(({ message }) => fill(this.#status, message)),
    );
  }
}
