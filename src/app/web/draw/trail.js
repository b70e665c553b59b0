// Draws the order in which a trail was laid: a line through its cells, and a number on each.

import { svg } from "./dom.js";
import { CELL } from "./look.js";
import { fittedText, onCell } from "./piece.js";

/** @import { Look } from "./look.js" */
/** @import { Move } from "./types.js" */

/**
 * @param {Look} look
 * @param {Move[]} made
 */
export function drawTrail(look, made) {
  const { trails } = look.scene.scenery;
  const [lines, stops] = [svg("g"), svg("g")];
  /** How long each symbol's trail is so far. @type {Map<number, number>} */
  const lengths = new Map();
  for (const { changes } of trails.length > 0 ? made : []) {
    const [cell, symbol] = changes.find((change) => trails.includes(change[1])) ?? [];
    const [head] = changes.find((change) => change[0] !== cell) ?? [];
    if (cell === undefined || symbol === undefined || head === undefined) continue;
    lengths.set(symbol, (lengths.get(symbol) ?? 0) + 1);
    // The line stops short, so as not to cross the piece at its end.
    const [from, to] = [look.centres[cell], look.centres[head]];
    const share = 1 - 11 / Math.hypot(to[0] - from[0], to[1] - from[1]);
    const color = look.pieces[symbol].fill || undefined;
    lines.append(svg("path", { color, d: `M${from}l${to.map((at, axis) => (at - from[axis]) * share)}` }));
    const number = fittedText(`${lengths.get(symbol)}`, CELL - 16, 15, "");
    stops.append(onCell(look, cell, svg("circle", { r: 12, color }), number));
  }
  return svg("g", { class: "trail" }, lines, stops);
}
