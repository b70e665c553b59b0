// Draws the marks that lie under cells, such as targets.

import { svg } from "./dom.js";
import { shortLabel } from "./forms.js";
import { NAMED_PAINTS } from "./palette.js";
import { fittedText } from "./piece.js";

/** @import { Look } from "./look.js" */

const MARK_COLOURS = ["#0f8a4c", "#1d6fd6", "#b0289a", "#a85a00"];

const [DISC, SQUARE] = ["M-7 0a7 7 0 1 0 14 0a7 7 0 1 0-14 0", "M-6-6H6V6H-6z"];

/** Marks differ in their shape as well as their colour. */
const MARK_SHAPES = ["M0-8 8 0 0 8-8 0z", DISC, "M0-8 8 6H-8z", SQUARE, "M-8-3h5v-5h6v5h5v6H3v5h-6V3h-5z"];

/** The outline, on the floor, of each shape that a look can name. @type {Record<string, string | undefined>} */
const NAMED_SHAPES = {
  peg: DISC,
  hole: "M-14 0a14 14 0 1 0 28 0a14 14 0 1 0-28 0",
  tile: SQUARE,
  block: SQUARE,
  crate: SQUARE,
  wall: "M-19-19H19V19H-19z",
  bar: "M-12-4h24v8h-24z",
  floor: "",
};

/**
 * @param {Look} look
 * @param {number} mark
 */
function colourOfMark({ scene }, mark) {
  const named = scene.marks?.looks[mark]?.colour;
  return named ? NAMED_PAINTS[named].fill : MARK_COLOURS[mark % MARK_COLOURS.length];
}

/**
 * The part of a mark that is painted on the floor.
 * @param {Look} look
 * @param {number} mark
 */
export function drawMark(look, mark) {
  const own = look.scene.marks?.looks[mark];
  const [label, d] = [
    shortLabel(own),
    NAMED_SHAPES[own?.form ?? ""] ?? MARK_SHAPES[mark % MARK_SHAPES.length],
  ];
  return svg(
    "g",
    { class: "mark", fill: colourOfMark(look, mark) },
    svg("rect", { x: -19, y: -19, width: 38, height: 38, rx: 3 }),
    label ? fittedText(label, 30, 20, "") : svg("path", { d }),
  );
}

/**
 * The part that lies over any piece, so that none can hide it.
 * @param {Look} look
 * @param {number} mark
 */
export function drawMarkCorners(look, mark) {
  const d = "M-18-9v-9h9M9-18h9v9M18 9v9H9M-9 18h-9V9";
  return svg("path", { class: "mark-corners", stroke: colourOfMark(look, mark), d });
}

/**
 * @param {Look} look
 * @param {number} mark
 */
export const markSample = (look, mark) =>
  svg(
    "svg",
    { class: "picture", viewBox: "-20 -20 40 40", "aria-hidden": "true" },
    drawMark(look, mark),
    drawMarkCorners(look, mark),
  );
