// A row of tabs over one panel.

import { fill, html } from "./dom.js";

/** @typedef {(signal: AbortSignal) => HTMLElement} View The signal fires when the view is left. */

export class Tabs {
  #views;
  #panel;
  #buttons;
  #visit = new AbortController();

  /**
   * @param {HTMLElement} bar
   * @param {HTMLElement} panel
   * @param {Record<string, View>} views
   */
  constructor(bar, panel, views) {
    const names = Object.keys(views);
    this.#views = views;
    this.#panel = panel;
    this.current = names[0];
    this.#buttons = names.map((name) =>
      html("button", { role: "tab", onclick: () => this.open(name) }, name),
    );
    fill(bar, ...this.#buttons);
  }

  /**
   * Draws a view afresh. A control with the same `data-key` as the focused one takes the focus over.
   * @param {string} name
   */
  open(name = this.current) {
    const key = document.activeElement?.getAttribute("data-key");
    this.current = name in this.#views ? name : this.current;
    this.#visit.abort();
    this.#visit = new AbortController();
    for (const button of this.#buttons)
      button.setAttribute("aria-selected", `${button.textContent === this.current}`);
    this.#panel.setAttribute("aria-label", this.current);
    fill(this.#panel, this.#views[this.current](this.#visit.signal));
    const heir = key ? this.#panel.querySelector(`[data-key="${CSS.escape(key)}"]`) : null;
    if (heir instanceof HTMLElement || heir instanceof SVGElement) heir.focus();
  }
}
