// Where a search has been, if its states differ only in where one piece stands, as in a maze.

import { svg } from "./dom.js";
import { onCell } from "./piece.js";

/** @import { Look } from "./look.js" */
/** @import { Branch } from "./tree.js" */
/** @import { State } from "./types.js" */

/** @type {WeakMap<State, number | undefined>} */
const walkersCells = new WeakMap();

/**
 * The cell of the one piece that is not where it started, if nothing else has changed.
 * @param {Look} look
 * @param {State} state
 */
export function walkersCell({ scene, blank }, state) {
  if (scene.steering.length === 0 || scene.counters.length > 0 || state.marks) return undefined;
  if (!walkersCells.has(state)) {
    const changed = state.cells.flatMap((symbol, cell) => (symbol === scene.start.cells[cell] ? [] : cell));
    const filled = changed.filter((cell) => state.cells[cell] !== blank);
    walkersCells.set(state, changed.length === 2 && filled.length === 1 ? filled[0] : undefined);
  }
  return walkersCells.get(state);
}

/**
 * A layer for the picture of the state taken.
 * @param {Look} look
 * @param {Branch[]} branches
 * @param {Branch} taken
 */
export function drawFootprints(look, branches, taken) {
  const layer = svg("g", { class: "footprints" });
  /** @type {Map<number, string>} */
  const standings = new Map();
  let walker;
  for (const { node, standing } of branches) {
    const cell = walkersCell(look, node.state);
    if (cell === undefined && `${node.state.cells}` === `${look.scene.start.cells}`) continue;
    // Where several pieces move, a cell is no name for a state.
    if (cell === undefined || node.state.cells[cell] !== (walker ??= node.state.cells[cell])) return layer;
    if (standing === "expanded" || standing === "waiting") standings.set(cell, standing);
  }
  standings.delete(walkersCell(look, taken.node.state) ?? -1);
  for (const [cell, standing] of standings)
    layer.append(onCell(look, cell, svg("circle", { class: standing, r: 12 })));
  return layer;
}
