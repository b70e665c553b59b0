// Draws one symbol, centred on the origin.

import { hexagonPath } from "./cell.js";
import { lengthOf, svg } from "./dom.js";
import { CELL } from "./look.js";

/** @import { Look } from "./look.js" */

/**
 * A group whose origin is a cell's centre. What is drawn in it is squeezed if the cell is thin.
 * @param {Look} look
 * @param {number} cell
 * @param {import("./dom.js").Child[]} children
 */
export function onCell(look, cell, ...children) {
  const scale = look.scaleOf(cell);
  const squeeze = scale.every((share) => share === 1) ? "" : ` scale(${scale})`;
  const transform = `translate(${look.centres[cell]})${squeeze}`;
  return svg("g", { transform, class: look.isGiven(cell) ? "given" : undefined }, ...children);
}

/**
 * A bar lies flat in a stack, and stands upright in a row.
 * @param {Look} look
 * @param {number} share
 */
function barSize({ surface, cellWidth }, share) {
  const along = (/** @type {number} */ most) => most * (0.25 + 0.75 * share);
  const [width, height] =
    surface === "posts" ? [along(cellWidth - 8), CELL - 3] : [CELL - 8, along(CELL - 2)];
  return { x: -width / 2, y: CELL / 2 - 1 - height, width, height, rx: surface === "posts" ? 14 : 3 };
}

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
 * The same, or a hexagon on a board of those.
 * @param {Look} look
 * @param {number} margin
 * @param {import("./dom.js").Attributes} attributes
 */
export const cellShape = (look, margin, attributes) =>
  look.hasHexagons
    ? svg("path", { d: hexagonPath([0, 0], margin), ...attributes })
    : cellBox(look.cellWidth, margin, attributes);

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
  const { form, text, fill, dark, share = 1 } = look.pieces[symbol];
  const isEnd = form === "block" && "<>^v".includes(text);
  // A lone letter fills its tile, so that a cube's stickers can be read on a phone.
  const isLarge = form === "shade" || (form === "tile" && /^\p{L}$/u.test(text));
  const label =
    text !== "" &&
    !isEnd &&
    form !== "sign" &&
    (form === "word"
      ? fittedText(text, look.cellWidth, 17, "on-pale")
      : fittedText(text, CELL - 10, isLarge ? 26 : 19, dark ? "on-pale" : "on-deep"));
  const box = (/** @type {import("./dom.js").Attributes} */ more = {}) =>
    cellShape(look, 2, { fill, ...more });
  const long = 2 * CELL - 4;
  const shapes = {
    none: () => [],
    sign: () => {
      const isDigits = look.surface === "paper";
      const sign = fittedText(
        text,
        CELL - (isDigits ? 8 : 0),
        isDigits ? 26 : 32,
        isDigits ? "written" : "sign",
      );
      sign.style.fill = fill;
      return [sign];
    },
    shade: () => [cellShape(look, 0.5, { fill, rx: 0, class: "shaded" })],
    // What has nothing below it lies in the round end of its tube.
    liquid: () => [
      svg("path", {
        d: down ? "M-20-20h40v40.5h-40z" : "M-20-20h40V0a20 20 0 0 1-40 0z",
        fill,
        class: "liquid",
      }),
    ],
    floor: () => [cellShape(look, -0.25, { fill, rx: 0, class: "ground" })],
    hole: () => [svg("circle", { r: 16, fill, class: "pit" })],
    bar: () => [svg("rect", { ...barSize(look, share), fill, class: "bar" })],
    word: () => [box({ rx: 12, class: "word" })],
    tile: () => (look.hasHexagons ? [box()] : [box(), box({ class: "shade" }), box({ height: CELL - 7 })]),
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
      cellShape(look, -0.25, { fill, rx: 0 }),
      !look.scene.scenery.rooms &&
        !look.hasHexagons &&
        svg("path", { d: "M-20-10h40M-20 10h40M-8-10v20M10-20v10M10 10v10", class: "mortar" }),
    ],
    crate: () => [
      cellBox(CELL, 5, { fill, rx: 3, class: "crate" }),
      svg("path", { d: "M-14-14 14 14M14-14-14 14", class: "crate" }),
    ],
  };
  return svg("g", {}, ...shapes[form](), label);
}
