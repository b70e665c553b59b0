// The tree that a search has grown after some of its steps, and what has become of each node.

/** @import { Begin, SearchNode, Step } from "./types.js" */

/**
 * @typedef {object} Branch
 * @property {SearchNode} node
 * @property {Branch | null} parent
 * @property {Branch[]} children
 * @property {number} level
 * @property {boolean} backward Whether it grew from the goal.
 * @property {"waiting" | "expanded" | "replaced" | "forgotten" | "dropped"} standing
 * @property {number} x Its column, once it is arranged.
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
 * A branch and its ancestors.
 * @param {Branch | null | undefined} branch
 */
export function lineOf(branch) {
  const line = [];
  for (; branch; branch = branch.parent) line.push(branch);
  return line;
}

/**
 * Whether two nodes hold the same state.
 * @param {SearchNode} one
 * @param {SearchNode} other
 */
const areTwins = ({ state: one }, { state: other }) =>
  one.cells.every((symbol, cell) => symbol === other.cells[cell]) &&
  JSON.stringify(one.marks) === JSON.stringify(other.marks) &&
  one.counters.every((value, counter) => value === other.counters[counter]);

export class SearchTree {
  /** Every node that joined the frontier, by id. A parent comes before its children. @type {Map<number, Branch>} */
  branches = new Map();
  /** @type {Set<Branch>} */
  #waiting = new Set();
  /** A stack passes over the states that were taken while they waited. */
  #passesOver;

  /**
   * @param {SearchNode} start
   * @param {Begin} begin
   */
  constructor(start, { strategy, closes }) {
    this.#passesOver = strategy === "dfs" && closes;
    this.#add(start, null, false);
  }

  /** @param {Step} step */
  grow(step) {
    const { taken, successors, backward, roots, raised, frontier } = step;
    const branch = this.branches.get(taken.id) ?? this.#add(taken, null, backward);
    this.#stand(branch, "expanded");
    branch.node = { ...branch.node, f: taken.f };
    if (this.#passesOver) for (const twin of this.#twinsOf(taken, backward)) this.#stand(twin, "dropped");
    for (const root of roots) if (!this.branches.has(root.id)) this.#add(root, null, backward);
    for (const next of successors.filter(isKept)) {
      // Under a depth bound the dearer way may stay, and is then still listed.
      for (const twin of next.fate === "improved" ? this.#twinsOf(next, backward) : [])
        if (!frontier.includes(twin.node.id)) this.#stand(twin, "replaced");
      this.#add(next, branch, backward);
    }
    for (const [id, f] of raised) {
      const again = this.branches.get(id);
      if (!again) continue;
      again.node = { ...again.node, f };
      this.#stand(again, "waiting");
      this.#forgetBelow(again);
    }
    if (goalOf(step) || frontier.length < step.frontier_size) return;
    // The list is whole, so whatever it lacks waits no longer.
    for (const other of this.#waiting)
      if (other.backward === backward && !frontier.includes(other.node.id)) this.#stand(other, "dropped");
  }

  /**
   * @param {SearchNode} node
   * @param {Branch | null} parent
   * @param {boolean} backward
   */
  #add(node, parent, backward) {
    const level = parent ? parent.level + 1 : 0;
    /** @type {Branch} */
    const branch = { node, parent, children: [], level, backward, standing: "waiting", x: 0 };
    parent?.children.push(branch);
    this.branches.set(node.id, branch);
    this.#waiting.add(branch);
    return branch;
  }

  /**
   * @param {Branch} branch
   * @param {Branch["standing"]} standing
   */
  #stand(branch, standing) {
    branch.standing = standing;
    if (standing === "waiting") this.#waiting.add(branch);
    else this.#waiting.delete(branch);
  }

  /**
   * @param {SearchNode} node
   * @param {boolean} backward
   */
  #twinsOf(node, backward) {
    return [...this.#waiting].filter((other) => other.backward === backward && areTwins(other.node, node));
  }

  /** @param {Branch} branch */
  #forgetBelow({ children }) {
    for (const child of children.filter(({ standing }) => standing !== "forgotten")) {
      this.#stand(child, "forgotten");
      this.#forgetBelow(child);
    }
  }
}
