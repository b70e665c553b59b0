// Draws the marks that lie under cells, such as targets.

import { svg } from "./dom.js";
import { shortLabel } from "./forms.js";
import { NAMED_PAINTS } from "./palette.js";
import { cellShape, fittedText, onCell } from "./piece.js";
import { drawSprites } from "./sprites.js";

/** @import { Look } from "./look.js" */
/** @import { State } from "./types.js" */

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
 * The part of a mark that is painted on the floor. The marks of one cell stand side by side.
 * @param {Look} look
 * @param {number} mark
 */
function drawMark(look, mark, rank = 0, count = 1) {
  const own = look.scene.marks?.looks[mark];
  const [label, d] = [
    shortLabel(own),
    NAMED_SHAPES[own?.form ?? ""] ?? MARK_SHAPES[mark % MARK_SHAPES.length],
  ];
  const shape = label ? fittedText(label, 30, 20, "") : svg("path", { d, class: "shape" });
  if (count > 1)
    shape.setAttribute("transform", `translate(${(32 * (rank + 0.5)) / count - 16}) scale(${1.4 / count})`);
  const style = { class: own?.colour === "white" ? "mark white" : "mark", fill: colourOfMark(look, mark) };
  return svg("g", style, cellShape(look, 1, { rx: 3, class: "tint" }), shape);
}

/**
 * The part that lies over any piece, so that none can hide it.
 * @param {Look} look
 * @param {number} mark
 */
function drawMarkCorners(look, mark, rank = 0) {
  const d = "M-18-9v-9h9M9-18h9v9M18 9v9H9M-9 18h-9V9";
  const transform = `scale(${(look.hasHexagons ? 0.75 : 1) * 0.82 ** rank})`;
  return svg("path", { class: "mark-corners", stroke: colourOfMark(look, mark), d, transform });
}

/**
 * A state's marks, as a layer to go under its pieces and one to go over them. A goal strikes out those that it wants gone.
 * @param {Look} look
 * @param {State & {lifted?: number[][]}} state
 */
export function drawMarks(look, state) {
  const [under, over] = [svg("g"), svg("g")];
  const { sprites, width } = look.scene;
  if (sprites) return { under: drawSprites(sprites, state.marks ?? [], width), over };
  if (!look.scene.marks) return { under, over };
  state.cells.forEach((symbol, cell) => {
    const lifted = state.lifted?.[cell] ?? [];
    const marks = [...look.marksAt(state, cell), ...lifted];
    if (marks.length === 0) return;
    under.append(onCell(look, cell, ...marks.map((mark, rank) => drawMark(look, mark, rank, marks.length))));
    // Marks that change can cover the board, so they have corners only where a piece hides them.
    const cornered = symbol === look.blank ? look.fixedMarks[cell] : marks;
    const strike = lifted.length > 0 && svg("path", { class: "struck", d: "M-15 15 15-15" });
    over.append(
      onCell(look, cell, ...cornered.map((mark, rank) => drawMarkCorners(look, mark, rank)), strike),
    );
  });
  return { under, over };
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
