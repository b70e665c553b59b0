// How small a puzzle's boards can be drawn, and still be read from the back of a room.

import { html } from "./dom.js";
import { CELL } from "./look.js";
import { drawState } from "./picture.js";
import { pieceSample } from "./piece.js";

/** @import { Look } from "./look.js" */

/** In rems. On a projector a rem is 15 pixels. */
const SMALLEST = { type: 0.81, cell: 0.75 };

const MOST_SYMBOLS_MEASURED = 200;

/** @typedef {{width: number, height: number, scale: number}} Legibility A picture's own size, and its least rems to the unit. */

/** @type {WeakMap<Look, Legibility>} */
const legibilities = new WeakMap();

/**
 * It is measured, since a look's type may come from a style sheet or shrink to fit.
 * @param {Look} look
 * @returns {Legibility}
 */
export function legibilityOf(look) {
  const known = legibilities.get(look);
  if (known) return known;
  const start = drawState(look, look.scene.start);
  const samples = look.order.slice(0, MOST_SYMBOLS_MEASURED).map((symbol) => pieceSample(look, symbol));
  for (const picture of [start, ...samples]) {
    const { width, height } = picture.viewBox.baseVal;
    Object.assign(picture.style, { position: "absolute", width: `${width}px`, height: `${height}px` });
  }
  const bench = html("div", {}, start, ...samples);
  Object.assign(bench.style, { position: "fixed", visibility: "hidden" });
  document.body.append(bench);
  const smallest = [...bench.querySelectorAll("text")].reduce((least, text) => {
    const { a, b } = text.getScreenCTM() ?? { a: 1, b: 0 };
    return Math.min(least, parseFloat(getComputedStyle(text).fontSize) * Math.hypot(a, b) || least);
  }, Infinity);
  bench.remove();
  const { width, height } = start.viewBox.baseVal;
  const legibility = { width, height, scale: Math.max(SMALLEST.type / smallest, SMALLEST.cell / CELL) };
  legibilities.set(look, legibility);
  return legibility;
}
