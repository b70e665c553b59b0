// A search on its graph: the node that is taken and the way to it, the frontier, and the closed set.

import { GraphPicture, estimatesOf } from "./graph.js";

/** @import { Moment, SearchLog } from "./search-log.js" */
/** @import { Estimates, Graph, Scene, SearchNode, Step } from "./types.js" */

/** @param {SearchNode} node */
const nodeOf = ({ state }) => state.cells[0] ?? 0;

/**
 * The estimates that the search goes by. Those of a built-in heuristic are known only where it met them.
 * @param {Graph} graph
 * @param {Step[]} steps
 * @param {string} [method]
 * @returns {Estimates | undefined}
 */
function estimatesIn(graph, steps, method) {
  /** @type {Estimates["values"]} */
  const values = [];
  for (const { taken, successors, backward } of steps) {
    for (const met of backward ? [] : [taken, ...successors])
      if (met.h !== null) values[nodeOf(met)] = `${met.h}`;
  }
  // A blind search goes by none.
  if (values.length === 0) return { name: "", values };
  const own = estimatesOf(graph, method);
  const name = method?.split(" with ")[1] ?? "";
  return own?.name === name ? own : { name, values };
}

/**
 * @param {Scene} scene
 * @param {Graph} graph
 * @param {Moment} moment
 * @param {SearchLog} log
 */
export function drawSearch(scene, graph, { branches, focus, step, way, meeting, isSolved, begin }, log) {
  const picture = new GraphPicture(scene, graph, estimatesIn(graph, log.steps, log.method));
  const nodesThatAre = (/** @type {string} */ standing) =>
    new Set(branches.filter((branch) => branch.standing === standing).map(({ node }) => nodeOf(node)));
  const [closed, waiting] = [nodesThatAre("expanded"), nodesThatAre("waiting")];
  // A node that is reopened is closed no longer.
  for (const node of waiting) closed.delete(node);
  // A local search's answer leaves out the loops of its way.
  const solution = isSolved && !log.isCut && !log.wasOvertaken ? log.answer?.moves : undefined;
  const labels = new Set(
    solution?.map(({ label }) => label) ?? way.map(({ node }) => ("move" in node ? node.move : "")),
  );
  picture.colour(
    (node) => {
      const meets = meeting && node === nodeOf(meeting.node) ? "meeting " : "";
      if (step && node === nodeOf(focus.node)) return `${meets}taken`;
      return meets + (waiting.has(node) ? "frontier" : closed.has(node) ? "closed" : "");
    },
    (link) => (link.labels.some((label) => labels.has(label)) ? "path" : ""),
  );
  picture.element.classList.toggle("solved", isSolved);
  const names = (/** @type {Set<number>} */ nodes) =>
    [...nodes].map((it) => graph.nodes[it]).join(", ") || "none";
  picture.element.setAttribute(
    "aria-label",
    `Frontier: ${names(waiting)}. ${begin.closes ? "Closed" : "Expanded"}: ${names(closed)}.`,
  );
  return picture.element;
}
