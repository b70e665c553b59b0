// Draws the objects of a PuzzleScript game with its own sprites, as one path for each colour.

import { svg } from "./dom.js";
import { CELL } from "./look.js";

/** @import { Sprites } from "./types.js" */

/** The rows and the columns of a sprite. */
const SIDE = 5;

/**
 * A cell's pixels, each from the highest of its objects that has a colour there.
 * @param {Sprites} sprites
 * @param {number[]} marks
 */
function composite({ backdrop, layers, pixels }, marks) {
  const fromTop = [...marks].sort((a, b) => layers[b] - layers[a]).map((mark) => pixels[mark]);
  return Array.from(
    { length: SIDE * SIDE },
    (_, pixel) => fromTop.find((sprite) => sprite[pixel] !== null)?.[pixel] ?? backdrop,
  );
}

/**
 * A board whose corner is at the origin.
 * @param {Sprites} sprites
 * @param {number[][]} marks Each cell's, in reading order.
 * @param {number} width In cells.
 */
export function drawSprites(sprites, marks, width) {
  /** @type {Map<number, string>} */
  const paths = new Map();
  marks.forEach((objects, cell) => {
    const colours = composite(sprites, objects);
    const [left, top] = [SIDE * (cell % width), SIDE * Math.floor(cell / width)];
    for (let start = 0, end = 1; start < colours.length; start = end++) {
      while (end % SIDE > 0 && colours[end] === colours[start]) end++;
      const run = `M${left + (start % SIDE)} ${top + Math.floor(start / SIDE)}h${end - start}v1h${start - end}z`;
      paths.set(colours[start], (paths.get(colours[start]) ?? "") + run);
    }
  });
  const drawn = [...paths].map(([rgb, d]) =>
    svg("path", { d, fill: `#${rgb.toString(16).padStart(6, "0")}` }),
  );
  const style = { class: "sprites", "shape-rendering": "crispEdges", transform: `scale(${CELL / SIDE})` };
  return svg("g", style, ...drawn);
}

/**
 * @param {Sprites} sprites
 * @param {number} mark
 */
export const spriteSample = (sprites, mark) =>
  svg(
    "svg",
    { class: "picture", viewBox: `0 0 ${CELL} ${CELL}`, "aria-hidden": "true" },
    drawSprites(sprites, [[mark]], 1),
  );
