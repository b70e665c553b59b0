// The data that the engine sends to a page. src/watch/scene.rs and src/watch/events.rs write it.
// Numbers that may not fit a double (counters, params) come as decimal strings.

/** @typedef {number | string} Cost Its digits, if a double would round it. */

/**
 * @typedef {object} State
 * @property {(number | null)[]} cells Each cell's symbol. Only a goal has nulls, where anything will do.
 * @property {string[]} counters
 */

/**
 * @typedef {object} Scene A compiled puzzle, as far as drawing needs it.
 * @property {string} title
 * @property {"line" | "ring" | "grid" | "torus" | "triangle"} shape
 * @property {number} width
 * @property {number} height
 * @property {[number, number][]} points Each cell's coordinates.
 * @property {{name: string, spelling: string}[]} symbols
 * @property {{name: string, min: string, max: string}[]} counters
 * @property {string[] | null} map What the file's first map holds under each cell.
 * @property {[string, string][]} params
 * @property {State} start
 * @property {Goal[]} goals
 * @property {string[]} heuristics
 */

/** @typedef {{picture: State, condition?: undefined} | {picture?: undefined, condition: string}} Goal */

/**
 * @typedef {object} Move
 * @property {number} id
 * @property {string} label
 * @property {Cost} cost
 * @property {number[]} matched The cells under the rule's pattern, as written.
 * @property {[number, number][]} changes Each cell that changes, with its new symbol.
 * @property {string[]} counters The counters after the move.
 */

/** @typedef {{generated: number, visited: number, expanded: number, max_depth: number, seconds: number}} Stats */

/** @typedef {{text: string, cells: string[] | null}} Passage */

/**
 * @typedef {object} Answer
 * @property {"solved" | "unsolvable" | "stopped"} outcome
 * @property {string} verdict
 * @property {string} method
 * @property {string[]} notes
 * @property {Move[]} moves
 * @property {Passage[]} proof
 * @property {Stats} stats
 */

/** @typedef {{id: number, state: State, depth: number, g: Cost, h: Cost | null, f: Cost | null}} SearchNode */

/** @typedef {SearchNode & {move: string, fate: string}} Successor */

/** @typedef {{event: "begin", strategy: string, bound: Cost | null}} Begin */

/**
 * @typedef {object} Step
 * @property {"step"} event
 * @property {SearchNode} taken
 * @property {boolean} goal
 * @property {boolean} backward
 * @property {Successor[]} successors
 * @property {number[]} frontier The ids of its first entries, the next to be taken first.
 * @property {number} frontier_size
 * @property {Stats} stats
 */

/** @typedef {Begin | Step | {event: "cut"} | {event: "progress", stats: Stats}} SearchEvent */

export {};
