// A search on its graph: the node that is taken and the way to it, the frontier, and the closed set.

import { GraphPicture, estimatesOf } from "./graph.js";
import { goalOf } from "./tree.js";

/** @import { Branch } from "./tree.js" */
/** @import { Answer, Estimates, Graph, Scene, SearchNode, Step } from "./types.js" */

/**
 * @typedef {object} Moment
 * @property {Step[]} steps Those of this round so far.
 * @property {Map<number, Branch>} branches The tree that they grew.
 * @property {{ids: number[], size: number}} frontier
 * @property {boolean} closes Whether the search keeps a closed set.
 * @property {boolean} isLast
 */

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
  const own = estimatesOf(graph, method);
  const name = method?.split(" with ")[1] ?? "";
  return values.length === 0 || own?.name === name ? own : { name, values };
}

/**
 * A step lists only the first of a long frontier, and only its own half of a bidirectional one.
 * The rest are the nodes that were not taken since they were last kept.
 * @param {Moment} moment
 */
function waitingIn({ steps, branches, frontier: { ids, size } }) {
  const listed = ids.flatMap((id) => branches.get(id) ?? []);
  const latest = new Map([...branches.values()].map((branch) => [nodeOf(branch.node), branch]));
  const isPartial = size > ids.length || steps.some(({ backward }) => backward);
  const others = isPartial ? [...latest.values()].filter(({ expanded }) => !expanded) : [];
  return new Set([...listed, ...others].map(({ node }) => nodeOf(node)));
}

/**
 * The moves that lead to a branch, by their labels.
 * @param {Branch | null | undefined} branch
 */
function wayTo(branch) {
  const labels = [];
  for (; branch; branch = branch.parent) if ("move" in branch.node) labels.push(branch.node.move);
  return labels;
}

/**
 * @param {Scene} scene
 * @param {Graph} graph
 * @param {Moment} moment
 * @param {{steps: Step[], answer: Answer | undefined}} search The whole of it, as far as it is known.
 */
export function drawSearch(scene, graph, moment, { steps, answer }) {
  const picture = new GraphPicture(scene, graph, estimatesIn(graph, steps, answer?.method));
  const last = moment.steps.at(-1);
  const taken = goalOf(last) ?? last?.taken;
  const closed = new Set(moment.steps.map((step) => nodeOf(step.taken)));
  const waiting = waitingIn(moment);
  // A node that is reopened is closed no longer.
  for (const node of waiting) closed.delete(node);
  const isSolved = moment.isLast && answer?.outcome === "solved";
  const way = new Set(
    isSolved ? answer.moves.map(({ label }) => label) : wayTo(taken && moment.branches.get(taken.id)),
  );
  picture.colour(
    (node) => {
      if (taken && node === nodeOf(taken)) return "taken";
      if (waiting.has(node)) return "frontier";
      return closed.has(node) ? "closed" : "";
    },
    ({ labels }) => (labels.some((label) => way.has(label)) ? "path" : ""),
  );
  picture.element.classList.toggle("solved", isSolved);
  const names = (/** @type {Set<number>} */ nodes) =>
    [...nodes].map((it) => graph.nodes[it]).join(", ") || "none";
  picture.element.setAttribute(
    "aria-label",
    `Frontier: ${names(waiting)}. ${moment.closes ? "Closed" : "Expanded"}: ${names(closed)}.`,
  );
  return picture.element;
}
