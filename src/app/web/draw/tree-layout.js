// Where each node of a tree goes.

/**
 * @typedef {object} Twig
 * @property {Twig | null} parent
 * @property {Twig[]} children
 * @property {number} level
 * @property {number} x Its column. Nodes of one level are at least one apart.
 */

/**
 * Sets each node's column: as far left as its level allows, and centred over its children.
 * @param {Twig[]} branches Parents before their children.
 * @returns {number} How many columns the tree takes.
 */
export function arrange(branches) {
  /** The first free column of each level. @type {number[]} */
  const free = [];
  /** How far a node's descendants must follow it to the right. @type {Map<Twig | null, number>} */
  const shifts = new Map();
  /**
   * @param {Twig} branch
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
 * @template {Twig} T
 * @param {T[]} branches
 */
export function levelsOf(branches) {
  /** @type {T[][]} */
  const levels = [];
  for (const branch of branches) (levels[branch.level] ??= []).push(branch);
  return levels.map((level) => level.sort((a, b) => a.x - b.x));
}

/**
 * Moves arranged nodes as little as it takes to fit fewer columns. Their order stays, so no edges cross.
 * @param {Twig[][]} levels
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

/**
 * A curve from each node's parent down to it.
 * @template {{parent: T | null}} T
 * @param {T[]} branches
 * @param {(branch: T) => number[]} at
 * @param {number} below How far under its parent's place a curve starts.
 */
export function edgePath(branches, at, below = 0) {
  const edge = (/** @type {T} */ branch) => {
    if (!branch.parent) return "";
    const [[x0, y0], [x1, y1]] = [at(branch.parent), at(branch)];
    const middle = (y0 + below + y1) / 2;
    return `M${x0} ${y0 + below}C${x0} ${middle} ${x1} ${middle} ${x1} ${y1}`;
  };
  return branches.map(edge).join("");
}
