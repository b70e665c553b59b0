// The controls that choose a strategy and its heuristic or depth bound.

import { html } from "../draw/dom.js";
import { strideOf } from "../draw/keys.js";
import { FIRST_VISIT, save, saved } from "./storage.js";

/** @import { Session } from "./session.js" */
/** @import { Method } from "./storage.js" */

const TITLES = new Map(
  Object.entries({
    auto: "Automatic",
    backtrack: "Backtracking",
    dfs: "Depth-first",
    bfs: "Breadth-first",
    iddfs: "Iterative deepening",
    ucs: "Uniform cost",
    greedy: "Greedy",
    astar: "A*",
    idastar: "IDA*",
    rbfs: "Recursive best-first",
    hill: "Hill climbing",
    anneal: "Simulated annealing",
    bidirectional: "Bidirectional",
    beam: "Beam",
    linear: "Linear algebra",
    chase: "Light chasing",
    sat: "SAT solver",
    bfws: "Best-first width search",
  }),
);

/** These refuse most puzzles. */
const PARTICULAR = ["bidirectional", "linear", "chase"];

/**
 * Forgets the choices that may not suit another puzzle. A search that is watched shows its first steps on any,
 * but one that is to solve it may never end.
 */
export function leaveMethodsBehind() {
  saved.solver = { ...FIRST_VISIT.solver };
  saved.watched = FIRST_VISIT.watched.map((usual, lane) => {
    const { strategy } = saved.watched[lane];
    return { ...usual, strategy: PARTICULAR.includes(strategy) ? usual.strategy : strategy };
  });
}

/**
 * @param {Session} session
 * @param {Method} method Is changed in place.
 * @param {string} key Tells these controls from another strategy's.
 * @param {() => void} onChange
 * @returns {{controls: HTMLElement, question: object}} `question` asks the server for this search.
 */
export function methodControls(session, method, key, onChange) {
  const heuristics = session.look?.scene.heuristics ?? [];
  // The file's own heuristics come first, and are the ones that its author would show. Only the user's choice is
  // stored, so that one which is typed into the file later is taken up.
  const heuristic = heuristics.includes(method.heuristic) ? method.heuristic : heuristics[0];
  const shown = { ...method, heuristic };
  /**
   * @param {keyof Method} field
   * @param {string} label
   * @param {HTMLSelectElement | HTMLInputElement} control
   */
  const bind = (field, label, control) => {
    control.value = shown[field];
    control.dataset.key = `${key} ${field}`;
    control.ariaLabel = label;
    control.onkeydown = (event) => {
      // While there is nothing to step yet, a key that steps must still not change the choice.
      if (strideOf(event)) event.preventDefault();
      // Once a number is entered, the arrows should step again.
      else if (event.key === "Enter" && control.type === "number" && control.checkValidity()) control.blur();
    };
    control.addEventListener("change", () => {
      if (!control.reportValidity()) return;
      method[field] = control.value;
      save();
      onChange();
    });
    return html("label", {}, html("span", {}, label), control);
  };
  const select = (/** @type {string[]} */ names, titles = new Map()) =>
    html("select", {}, ...names.map((name) => html("option", { value: name }, titles.get(name) ?? name)));

  const informed = session.strategies.some(({ name, informed }) => informed && name === method.strategy);
  const bounded = ["backtrack", "dfs", "iddfs"].includes(method.strategy);
  const strategies = session.strategies.map(({ name }) => name);
  const controls = html(
    "div",
    { class: "method" },
    bind("strategy", "Strategy", select(strategies, TITLES)),
    informed &&
      bind(
        "heuristic",
        "Heuristic",
        select(heuristics, new Map(heuristics.map((name) => [name, `h: ${name}`]))),
      ),
    bounded &&
      bind(
        "depth",
        "Depth bound",
        html("input", { type: "number", min: 0, max: 1e6, placeholder: "no bound" }),
      ),
  );
  const question = {
    source: session.source,
    strategy: method.strategy,
    heuristic: informed ? heuristic : null,
    max_depth: bounded && method.depth !== "" ? Number(method.depth) : null,
  };
  return { controls, question };
}
