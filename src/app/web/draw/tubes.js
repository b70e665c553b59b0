// Draws the glass of tubes. `Look` lays out their cells, and what they hold is drawn as pieces.

import { svg } from "./dom.js";
import { CELL } from "./look.js";

/** @import { Look } from "./look.js" */

/** How far a tube's rim is above its top cell, and its number below its bottom cell. */
export const TUBE_REACH = { rim: 12, number: 26 };

/**
 * A tube's outline, open at the top.
 * @param {Look} look
 * @param {number[]} tube Its cells, from the bottom up.
 * @param {number} margin How far outside them it runs.
 */
export function tubePath({ centres }, tube, margin) {
  const [[x, bottom], [, top]] = [centres[tube[0]], centres[tube[tube.length - 1]]];
  const [radius, rim] = [CELL / 2 + margin, top - CELL / 2 - TUBE_REACH.rim + 4];
  return `M${x - radius} ${rim}V${bottom}a${radius} ${radius} 0 0 0 ${2 * radius} 0V${rim}`;
}

/**
 * They are numbered from 1, in the board's order.
 * @param {Look} look
 */
export const drawTubes = (look) =>
  look.tubes.map((tube, index) => {
    const [x, y] = look.centres[tube[0]];
    const number = svg(
      "text",
      { x, y: y + CELL / 2 + TUBE_REACH.number - 9, "font-size": 17 },
      `${index + 1}`,
    );
    return svg("g", { class: "tube" }, svg("path", { d: tubePath(look, tube, 1.5) }), number);
  });
