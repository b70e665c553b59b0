// The keys that step, which win over whatever control was touched last.

import { html } from "./dom.js";

/**
 * How far each key goes. Page Up and Page Down are what a presenter's clicker sends.
 * @type {Record<string, number | undefined>}
 */
const STRIDES = {
  ArrowRight: 1,
  PageDown: 1,
  " ": 1,
  ArrowLeft: -1,
  PageUp: -1,
  End: Infinity,
  Home: -Infinity,
};

/** @param {KeyboardEvent} event */
function isForPage({ target, key, altKey, ctrlKey, metaKey }) {
  const control = /** @type {Element} */ (target);
  if (altKey || ctrlKey || metaKey || control.closest("textarea, dialog")) return false;
  // These keys have no part in typing a number.
  if (control.matches("input[type=number]")) return ["PageDown", "PageUp", " "].includes(key);
  return !control.matches("input:not([type=range], [type=checkbox])");
}

/**
 * How many steps a key asks for, if it is one that steps.
 * @param {KeyboardEvent} event
 */
export function strideOf(event) {
  if (!isForPage(event)) return undefined;
  return event.key === " " && event.shiftKey ? -1 : STRIDES[event.key];
}

/**
 * @param {{stride: (steps: number) => void, togglePlay: () => void}} player
 * @param {AbortSignal} signal
 */
export function listenForKeys({ stride, togglePlay }, signal) {
  /** @param {KeyboardEvent} event */
  const press = (event) => {
    const { key, target } = event;
    const steps = strideOf(event);
    if (steps) stride(steps);
    else if (key.toLowerCase() === "p" && isForPage(event)) togglePlay();
    // Space no longer ticks a box, so another key must.
    else if (key === "Enter" && target instanceof HTMLInputElement && target.type === "checkbox")
      target.click();
    else return;
    event.preventDefault();
  };
  /** @param {KeyboardEvent} event Some browsers press a button when Space comes up. */
  const release = (event) => strideOf(event) && event.preventDefault();
  document.addEventListener("keydown", press, { signal, capture: true });
  document.addEventListener("keyup", release, { signal, capture: true });
}

export function nameKeys() {
  /** @type {(effect: string, ...keys: string[]) => HTMLElement} */
  const named = (effect, ...keys) => html("span", {}, ...keys.map((key) => html("kbd", {}, key)), effect);
  return html(
    "p",
    { class: "keys", role: "note", "aria-label": "Keys" },
    named("step", "→", "Page Down", "Space"),
    named("back", "←", "Page Up"),
    named("play", "P"),
  );
}
