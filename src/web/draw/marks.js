// Draws the marks that lie under cells, such as targets.

import { html, svg } from "./dom.js";

/** @import { Look } from "./look.js" */

const MARK_COLOURS = ["#0f8a4c", "#1d6fd6", "#b0289a", "#a85a00"];

/** Marks differ in their shape as well as their colour. */
const MARK_SHAPES = [
  "M0-8 8 0 0 8-8 0z",
  "M-7 0a7 7 0 1 0 14 0a7 7 0 1 0-14 0",
  "M0-8 8 6H-8z",
  "M-6-6H6V6H-6z",
  "M-8-3h5v-5h6v5h5v6H3v5h-6V3h-5z",
];

const colourOfMark = (/** @type {number} */ mark) => MARK_COLOURS[mark % MARK_COLOURS.length];

/**
 * The part of a mark that is painted on the floor.
 * @param {number} mark
 */
export function drawMark(mark) {
  return svg(
    "g",
    { class: "mark", fill: colourOfMark(mark) },
    svg("rect", { x: -19, y: -19, width: 38, height: 38, rx: 3 }),
    svg("path", { d: MARK_SHAPES[mark % MARK_SHAPES.length] }),
  );
}

/**
 * The part that lies over any piece, so that none can hide it.
 * @param {number} mark
 */
export function drawMarkCorners(mark) {
  const d = "M-18-9v-9h9M9-18h9v9M18 9v9H9M-9 18h-9V9";
  return svg("path", { class: "mark-corners", stroke: colourOfMark(mark), d });
}

/** @param {number} mark */
export const markSample = (mark) =>
  svg("svg", { viewBox: "-20 -20 40 40", "aria-hidden": "true" }, drawMark(mark), drawMarkCorners(mark));

/**
 * The names of the marks on the board.
 * @param {Look} look
 */
export function drawLegend({ scene, marks }) {
  const entries = (scene.marks?.names ?? []).flatMap((name, mark) =>
    marks.includes(mark) ? html("li", {}, markSample(mark), name) : [],
  );
  return entries.length > 0 && html("ul", { class: "legend", "aria-label": "Marks" }, ...entries);
}
