// Play, pause, step, back and speed, for anything that goes by steps.

import { fill, grouped, html, svg } from "./dom.js";
import { listenForKeys, nameKeys } from "./keys.js";

const SPEEDS = [0.5, 1, 2, 5, 20, 100, 500];

/** The speed belongs to the page, so that it outlasts any one view. */
let chosenSpeed = "2";

/** Where each kind of view was left, and what it was showing. @type {Map<string, Subject & {position: number}>} */
const bookmarks = new Map();

/** @typedef {{puzzle: object, run: string}} Subject A view of the same run of the same puzzle goes on where it was. */

const ICONS = {
  "To the start": "M5 5h3v14H5zM20 5v14L9 12z",
  Back: "M15.5 4 7.5 12l8 8 2-2-6-6 6-6z",
  Play: "M7 4v16l13-8z",
  Pause: "M6 4h4v16H6zM14 4h4v16h-4z",
  Step: "m8.5 4 8 8-8 8-2-2 6-6-6-6z",
  "To the end": "M16 5h3v14h-3zM4 5v14l11-7z",
};

/**
 * @param {HTMLButtonElement} button
 * @param {keyof typeof ICONS} name
 */
function setIcon(button, name) {
  button.title = name;
  button.setAttribute("aria-label", name);
  fill(button, svg("svg", { viewBox: "0 0 24 24", "aria-hidden": "true" }, svg("path", { d: ICONS[name] })));
  return button;
}

export class Transport {
  position = 0;
  #length = 0;
  #frame = 0;
  /** When the step that is shown has finished moving. */
  #stillAt = 0;
  /** Where the view was left, which a search that runs again may not have reached yet. */
  #resumeAt = 0;
  #subject;
  #show;
  #noun;
  #toggle = html("button", { class: "icon primary", onclick: () => this.#togglePlay() });
  #slider = html("input", { type: "range", min: 0, max: 0, value: 0, "aria-label": "Position" });
  #count = html("output", { class: "count" });
  #speed = html("select", {}, ...SPEEDS.map((speed) => html("option", { value: speed }, `${speed}/s`)));

  /**
   * @param {string} noun What one step is called.
   * @param {(position: number, milliseconds: number) => number | void} show Is told how long a change should
   *   take, and may say how long it does.
   * @param {AbortSignal} signal Ends the playing, and the keyboard shortcuts.
   * @param {Subject} [subject]
   */
  constructor(noun, show, signal, subject) {
    this.#noun = noun;
    this.#show = show;
    this.#subject = subject;
    const left = subject && bookmarks.get(noun);
    if (left?.puzzle === subject?.puzzle && left?.run === subject?.run) this.#resumeAt = left?.position ?? 0;
    this.#bookmark(this.#resumeAt);
    this.#speed.value = chosenSpeed;
    this.#speed.addEventListener("change", () => (chosenSpeed = this.#speed.value));
    this.#slider.addEventListener("input", () => this.jump(this.#slider.valueAsNumber));
    const button = (/** @type {keyof typeof ICONS} */ name, /** @type {() => number} */ target) =>
      setIcon(html("button", { class: "icon", onclick: () => this.jump(target()) }), name);
    this.element = html(
      "div",
      { class: "transport stepper" },
      button("To the start", () => 0),
      button("Back", () => this.position - 1),
      setIcon(this.#toggle, "Play"),
      button("Step", () => this.position + 1),
      button("To the end", () => this.#length),
      html("div", { class: "progress" }, this.#slider, this.#count),
      html("label", { class: "speed" }, html("span", {}, "Speed"), this.#speed),
      nameKeys(),
    );
    const stride = (/** @type {number} */ steps) => this.jump(this.position + steps);
    listenForKeys({ stride, togglePlay: () => this.#togglePlay() }, signal);
    signal.addEventListener("abort", () => this.#pause());
  }

  /** @param {number} length The last position, which may grow while a search runs. */
  setLength(length) {
    this.#length = length;
    this.#slider.max = `${length}`;
    // The count keeps one width, so that the slider keeps still under the pointer.
    this.#count.style.minWidth = `${this.#countAt(length).length * 0.85}ch`;
    this.#showAt(this.#resumeAt || this.position);
  }

  /** @param {number} position */
  jump(position) {
    this.#pause();
    this.#seek(position);
  }

  #togglePlay() {
    if (this.#frame) return this.#pause();
    this.#seek(this.position === this.#length ? 0 : this.position + 1);
    setIcon(this.#toggle, "Pause");
    let [last, owed] = [performance.now(), 0];
    const tick = () => {
      if (this.position === this.#length) return this.#pause();
      const now = performance.now();
      // A page that was hidden goes on where it was, and does not catch up.
      owed += (Math.min(now - last, 250) / 1000) * Number(this.#speed.value);
      last = now;
      if (now < this.#stillAt) owed = Math.min(owed, 0.75);
      if (owed >= 1) this.#seek(this.position + Math.floor(owed));
      owed %= 1;
      this.#frame = requestAnimationFrame(tick);
    };
    this.#frame = requestAnimationFrame(tick);
  }

  #pause() {
    cancelAnimationFrame(this.#frame);
    this.#frame = 0;
    setIcon(this.#toggle, "Play");
  }

  /** @param {number} wanted */
  #seek(wanted) {
    this.#resumeAt = 0;
    this.#showAt(wanted);
    this.#bookmark(this.position);
  }

  /** @param {number} position */
  #bookmark(position) {
    if (this.#subject) bookmarks.set(this.#noun, { ...this.#subject, position });
  }

  /** @param {number} position */
  #countAt(position) {
    return `${this.#noun} ${grouped(position)} of ${grouped(this.#length)}`;
  }

  /** @param {number} wanted */
  #showAt(wanted) {
    const position = Math.max(0, Math.min(wanted, this.#length));
    const isOneStep = Math.abs(position - this.position) === 1;
    this.position = position;
    this.#slider.value = `${position}`;
    this.#count.textContent = this.#countAt(position);
    const allowed = isOneStep ? Math.min(320, 700 / Number(this.#speed.value)) : 0;
    const taken = this.#show(position, allowed) ?? 0;
    this.#stillAt = taken > allowed ? performance.now() + taken : 0;
  }
}
