// What the page remembers across a reload.

/** @import { Setup } from "./server.js" */

/** @typedef {{strategy: string, heuristic: string, depth: string}} Method */

const KEY = "rulesolve";

/** @returns {Setup} */
export const noSetup = () => ({ params: {}, start: null, goal: null });

/** @type {(strategy: string) => Method} */
const method = (strategy) => ({ strategy, heuristic: "", depth: "" });

const FIRST_VISIT = {
  name: "",
  /** Every file that is open or was edited, by name. @type {Record<string, {original: string, text: string}>} */
  files: {},
  setup: noSetup(),
  /** The file's own params, start and goal when the setup was made. */
  basis: "",
  /** The moves made by hand, and the board and rules that they were made on. */
  game: { source: "", played: /** @type {number[]} */ ([]) },
  /** What the command line last asked to open. */
  served: "",
  tab: "Set up",
  rulesShown: true,
  solver: method("auto"),
  watched: [method("bfs"), method("astar")],
  comparing: false,
};

// A tab prefers its own copy, so that a reload never brings in what another tab did.
const stored = sessionStorage.getItem(KEY) ?? localStorage.getItem(KEY);

/** @type {typeof FIRST_VISIT} */
export const saved = { ...FIRST_VISIT, ...JSON.parse(stored ?? "{}") };

export function save() {
  try {
    for (const storage of [sessionStorage, localStorage]) storage.setItem(KEY, JSON.stringify(saved));
    onbeforeunload = null;
  } catch {
    // The storage is full. The page still works, but must ask before it is left.
    onbeforeunload = (event) => event.preventDefault();
  }
}
