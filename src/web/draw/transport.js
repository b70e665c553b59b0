// Play, pause, step, back and speed, for anything that goes by steps.

import { fill, grouped, html, svg } from "./dom.js";

const SPEEDS = [0.5, 1, 2, 5, 20, 100, 500];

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
   */
  constructor(noun, show, signal) {
    this.#noun = noun;
    this.#show = show;
    this.#speed.value = "2";
    this.#slider.addEventListener("input", () => this.jump(this.#slider.valueAsNumber));
    const button = (/** @type {keyof typeof ICONS} */ name, /** @type {() => number} */ target) =>
      setIcon(html("button", { class: "icon", onclick: () => this.jump(target()) }), name);
    this.element = html(
      "div",
      { class: "transport" },
      button("To the start", () => 0),
      button("Back", () => this.position - 1),
      setIcon(this.#toggle, "Play"),
      button("Step", () => this.position + 1),
      button("To the end", () => this.#length),
      this.#slider,
      this.#count,
      html("label", {}, "Speed", this.#speed),
    );
    document.addEventListener("keydown", (event) => this.#shortcut(event), { signal });
    signal.addEventListener("abort", () => this.#pause());
  }

  /** @param {number} length The last position, which may grow while a search runs. */
  setLength(length) {
    this.#length = length;
    this.#slider.max = `${length}`;
    this.#seek(this.position);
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
    const position = Math.max(0, Math.min(wanted, this.#length));
    const isOneStep = Math.abs(position - this.position) === 1;
    this.position = position;
    this.#slider.value = `${position}`;
    this.#count.textContent = `${this.#noun} ${grouped(position)} of ${grouped(this.#length)}`;
    const allowed = isOneStep ? Math.min(320, 700 / Number(this.#speed.value)) : 0;
    const taken = this.#show(position, allowed) ?? 0;
    this.#stillAt = taken > allowed ? performance.now() + taken : 0;
  }

  /** @param {KeyboardEvent} event */
  #shortcut(event) {
    const target = /** @type {Element} */ (event.target);
    const taken = event.defaultPrevented || event.altKey || event.ctrlKey || event.metaKey;
    if (taken || target.closest("input, select, textarea, dialog")) return;
    // Page Up and Page Down are what a presenter's clicker sends.
    const by = { ArrowRight: 1, PageDown: 1, ArrowLeft: -1, PageUp: -1, End: Infinity, Home: -Infinity }[
      event.key
    ];
    if (by) this.jump(this.position + by);
    else if (event.key === " " && !target.closest("button:not([role=tab])")) this.#togglePlay();
    else return;
    event.preventDefault();
  }
}
