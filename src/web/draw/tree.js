// The tree that a search has grown after some of its steps, and where each node goes.

/** @import { SearchNode, Step } from "./types.js" */

/**
 * @typedef {object} Branch
 * @property {SearchNode} node
 * @property {Branch | null} parent
 * @property {Branch[]} children
 * @property {number} level
 * @property {boolean} expanded
 * @property {number} x Its column. Nodes of one level are at least one apart.
 */

/** @param {{fate: string}} successor */
export const isKept = ({ fate }) => ["kept", "improved", "reopened", "goal"].includes(fate);

/**
 * The goal that a step takes or generates, which ends the search.
 * @param {Step | undefined} step
 */
export const goalOf = (step) =>
  step?.goal ? step.taken : step?.successors.find(({ fate }) => fate === "goal");

/**
 * The number that a strategy chooses by.
 * @param {SearchNode} node
 * @param {string} strategy
 */
export function priorityOf({ g, h, f }, strategy) {
  if (f === null) return `g ${g}`;
  return ["greedy", "beam", "hill", "anneal"].includes(strategy) ? `h ${h}` : `f ${f}`;
}

/**
 * Every node that joined the frontier, by id. A parent comes before its children.
 * @param {SearchNode} start
 * @param {Step[]} steps
 */
export function growTree(start, steps) {
  /** @type {Map<number, Branch>} */
  const branches = new Map();
  /** @type {(node: SearchNode, parent: Branch | null) => Branch} */
  const add = (node, parent) => {
    const branch = {
      node,
      parent,
      children: [],
      level: parent ? parent.level + 1 : 0,
      expanded: false,
      x: 0,
    };
    parent?.children.push(branch);
    branches.set(node.id, branch);
    return branch;
  };
  add(start, null);
  for (const { taken, successors, raised } of steps) {
    const branch = branches.get(taken.id) ?? add(taken, null);
    branch.expanded = true;
    for (const successor of successors) if (isKept(successor)) add(successor, branch);
    for (const [id, f] of raised) {
      const waiting = branches.get(id);
      if (waiting) Object.assign(waiting, { node: { ...waiting.node, f }, expanded: false });
    }
  }
  return branches;
}

/**
 * Sets each node's column: as far left as its level allows, and centred over its children.
 * @param {Branch[]} branches Parents before their children.
 * @returns {number} How many columns the tree takes.
 */
export function arrange(branches) {
  /** The first free column of each level. @type {number[]} */
  const free = [];
  /** How far a node's descendants must follow it to the right. @type {Map<Branch | null, number>} */
  const shifts = new Map();
  /**
   * @param {Branch} branch
   * @returns {number} The deepest level under it.
   */
  const place = (branch) => {
    const { children, level } = branch;
    const deepest = children.reduce((most, child) => Math.max(most, place(child)), level);
    const centre = children.length > 0 ? (children[0].x + children[children.length - 1].x) / 2 : 0;
    branch.x = Math.max(centre, free[level] ?? 0);
    shifts.set(branch, branch.x - centre);
    free[level] = branch.x + 1;
    for (let below = level + 1; below <= deepest; below++) free[below] += branch.x - centre;
    return deepest;
  };
  for (const branch of branches) if (!branch.parent) place(branch);
  for (const branch of branches) {
    const inherited = shifts.get(branch.parent) ?? 0;
    branch.x += inherited;
    shifts.set(branch, (shifts.get(branch) ?? 0) + inherited);
  }
  return Math.max(...free);
}

/**
 * The arranged nodes of each level, from left to right.
 * @param {Branch[]} branches
 */
export function levelsOf(branches) {
  /** @type {Branch[][]} */
  const levels = [];
  for (const branch of branches) (levels[branch.level] ??= []).push(branch);
  return levels.map((level) => level.sort((a, b) => a.x - b.x));
}

/**
 * Moves arranged nodes as little as it takes to fit fewer columns. Their order stays, so no edges cross.
 * @param {Branch[][]} levels
 * @param {number} from The columns that they take now.
 * @param {number} to No fewer than the nodes of any level.
 */
export function squeeze(levels, from, to) {
  for (const level of levels) {
    let free = 0;
    level.forEach((branch, index) => {
      const wanted = (branch.x * (to - 1)) / Math.max(from - 1, 1);
      branch.x = Math.min(Math.max(wanted, free), to - (level.length - index));
      free = branch.x + 1;
    });
  }
}
