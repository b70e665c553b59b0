// Draws one symbol, centred on the origin.

import { svg } from "./dom.js";
import { CELL, lengthOf } from "./look.js";

/** @import { Look } from "./look.js" */

/**
 * A rounded box with a margin inside its cell.
 * @param {number} width
 * @param {number} margin
 * @param {import("./dom.js").Attributes} attributes
 */
export function cellBox(width, margin, attributes) {
  const size = { width: width - 2 * margin, height: CELL - 2 * margin };
  return svg("rect", { x: margin - width / 2, y: margin - CELL / 2, ...size, rx: 6, ...attributes });
}

/**
 * Text that shrinks to fit a width.
 * @param {string} text
 * @param {number} width
 * @param {number} size
 * @param {string} style
 */
export function fittedText(text, width, size, style) {
  return svg("text", { class: style, "font-size": Math.min(size, width / (0.66 * lengthOf(text))) }, text);
}

/**
 * One symbol as a picture of its own.
 * @param {Look} look
 * @param {number | null} symbol
 */
export function pieceSample(look, symbol) {
  const viewBox = `${-look.cellWidth / 2} ${-CELL / 2} ${look.cellWidth} ${CELL}`;
  return svg("svg", { class: "picture", viewBox, "aria-hidden": "true" }, drawPiece(look, symbol));
}

/**
 * @param {Look} look
 * @param {number | null} symbol `null` stands for any symbol.
 * @param {boolean[]} joined Whether the piece goes on to the right, downward, and both.
 */
export function drawPiece(look, symbol, [right, down, corner] = []) {
  if (symbol === null)
    return svg("g", { class: "anything" }, svg("circle", { r: 11 }), fittedText("?", CELL, 14, ""));
  const { form, text, fill, dark } = look.pieces[symbol];
  const size = form === "figure" ? 32 : form === "word" ? 17 : 19;
  const room = form === "word" ? look.cellWidth : form === "figure" ? 2 * CELL : CELL - 10;
  const isEnd = form === "block" && "<>^v".includes(text);
  const label = text !== "" && !isEnd && fittedText(text, room, size, dark ? "on-pale" : "on-deep");
  const box = (/** @type {import("./dom.js").Attributes} */ more = {}) =>
    cellBox(look.cellWidth, 2, { fill, ...more });
  const long = 2 * CELL - 4;
  const shapes = {
    none: () => [],
    figure: () => [],
    word: () => [box({ rx: 12, class: "word" })],
    tile: () => [box(), box({ class: "shade" }), box({ height: CELL - 7 })],
    block: () => [
      box(),
      right && box({ width: long }),
      down && box({ height: long }),
      corner && box({ width: long, height: long }),
    ],
    peg: () => [
      svg("circle", { r: 15.5, cy: 2, class: "shade" }),
      svg("circle", { r: 15.5, fill, class: "peg" }),
      svg("path", { d: "M-11.5-4A12 12 0 0 1-4-11.5", class: "gleam" }),
    ],
    light: () => [box(), dark && !text && svg("circle", { r: 9, class: "bulb" })],
    wall: () => [
      cellBox(CELL, -0.25, { fill, rx: 0 }),
      svg("path", { d: "M-20-10h40M-20 10h40M-8-10v20M10-20v10M10 10v10", class: "mortar" }),
    ],
    crate: () => [
      cellBox(CELL, 5, { fill, rx: 3, class: "crate" }),
      svg("path", { d: "M-14-14 14 14M14-14-14 14", class: "crate" }),
    ],
  };
  return svg("g", {}, ...shapes[form](), label);
}
