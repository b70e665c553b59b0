// States with their captions: the one taken, its successors and the frontier.

import { grouped, html } from "./dom.js";
import { drawFootprints, walkersCell } from "./footprints.js";
import { drawState } from "./picture.js";
import { isKept } from "./tree.js";

/** @import { Look } from "./look.js" */
/** @import { Moment } from "./search-log.js" */
/** @import { SearchNode, Successor } from "./types.js" */

export const MOST_CHIPS = 24;

/** Strips list no more cells than this, so that large boards still play smoothly. */
const CELLS_IN_A_STRIP = 1500;

/** @type {Record<string, string>} */
const FATES = {
  kept: "+ new",
  improved: "↓ improved",
  reopened: "↻ reopened",
  goal: "★ a goal",
  stays_closed: "✕ closed",
  not_chosen: "✕ not chosen",
  seen: "✕ seen",
  on_path: "✕ on the path",
  over_bound: "✕ over the bound",
  pruned_by_pagoda: "✕ pagoda",
  pruned_by_symmetry: "✕ mirror image",
  pruned_by_moves: "✕ redundant move",
  pruned_by_heuristic: "✕ hopeless",
};

const BY_ESTIMATE_ALONE = ["greedy", "beam", "hill", "anneal"];

/** @param {number} count */
const andMore = (count) => count > 0 && html("p", { class: "quiet" }, `and ${grouped(count)} more`);

export class Chips {
  #look;
  #moment;

  /**
   * @param {Look} look
   * @param {Moment} moment
   */
  constructor(look, moment) {
    this.#look = look;
    this.#moment = moment;
  }

  /**
   * @param {SearchNode} node
   * @param {string} kind
   * @param {(string | false)[]} lines
   * @param {boolean} withBoard
   */
  of(node, kind, lines, withBoard = true) {
    const title = [this.#moveOf(node), this.#scoreOf(node)].filter(Boolean).join(": ");
    const caption = html("figcaption", {}, ...lines.map((line) => line && html("span", {}, line)));
    const board = withBoard && drawState(this.#look, node.state);
    return html("figure", { class: `chip ${kind}`, title }, board, caption);
  }

  /**
   * The number that the strategy chooses by.
   * @param {SearchNode} node
   */
  priorityOf({ g, h, f }) {
    if (f !== null) return this.#goesByEstimate ? `h ${h}` : `f ${f}`;
    // A dropped state may have no estimate, and its `g` would pass for its rank.
    return this.#moment.begin.heuristic ? "" : `g ${g}`;
  }

  /** The state taken, or the start. */
  taken() {
    const { step, taken } = this.#moment;
    const node = step?.taken ?? taken.node;
    const where = step?.goal ? "✓ goal" : step ? this.#whyBarren() : "the start";
    const lines = [this.#scoreOf(node), [`depth ${node.depth}`, where].filter(Boolean).join(", ")];
    const chip = this.of(node, step?.goal ? "goal" : step ? "taken" : "waiting", lines);
    chip.querySelector(".picture")?.append(drawFootprints(this.#look, this.#moment.branches, taken));
    return chip;
  }

  /**
   * @param {Successor} next
   * @param {boolean} withBoard
   */
  successor(next, withBoard = true) {
    const { meeting } = this.#moment;
    const meets = meeting?.node.id === next.id;
    const kind = next.fate === "goal" ? "goal" : meets ? "meeting" : isKept(next) ? "waiting" : "dropped";
    const fate = [meets ? "◆ meets" : FATES[next.fate], this.priorityOf(next)].filter(Boolean).join(", ");
    return this.of(next, `${kind} successor`, [fate, this.#detailOf(next, withBoard)], withBoard);
  }

  /** @param {boolean} withBoards */
  successors(withBoards) {
    const all = this.#moment.step?.successors ?? [];
    const chips = this.#fitting(all, withBoards).map((next) => this.successor(next, withBoards));
    return [...chips, andMore(all.length - chips.length)];
  }

  /** @param {boolean} withBoards */
  frontier(withBoards) {
    const { nodes, size } = this.#moment.frontier;
    const chips = this.#fitting(nodes, withBoards).map((node) =>
      this.of(node, "waiting", [this.priorityOf(node), !withBoards && this.#nameOf(node)], withBoards),
    );
    return [...chips, andMore(size - chips.length), size === 0 && html("p", { class: "quiet" }, "empty")];
  }

  get #goesByEstimate() {
    return BY_ESTIMATE_ALONE.includes(this.#moment.begin.strategy);
  }

  /** @param {SearchNode} node */
  #scoreOf({ g, h, f }) {
    if (h === null || f === null) return `g ${g}`;
    if (this.#goesByEstimate) return `h ${h} (g ${g})`;
    // A weight, or what was backed up, makes `f` more than the sum.
    return BigInt(g) + BigInt(h) === BigInt(f) ? `g ${g} + h ${h} = ${f}` : `g ${g}, h ${h}, f ${f}`;
  }

  /** @param {SearchNode} node */
  #moveOf(node) {
    return "move" in node ? `${node.move}` : "";
  }

  /**
   * For a state whose board is not shown.
   * @param {SearchNode} node
   */
  #nameOf(node) {
    const point = this.#look.scene.points[walkersCell(this.#look, node.state) ?? -1];
    return this.#moveOf(node) + (point ? ` → (${point.join(", ")})` : "");
  }

  /**
   * On a board of one cell, the state says what the move was.
   * @param {Successor} next
   * @param {boolean} withBoard
   */
  #detailOf(next, withBoard) {
    const { points, counters } = this.#look.scene;
    return !(withBoard && points.length === 1 && counters.length === 0) && next.move;
  }

  #whyBarren() {
    const { step, didExpand } = this.#moment;
    if (step?.successors.length) return "";
    return didExpand ? "a dead end" : "at the bound";
  }

  /**
   * @template T
   * @param {T[]} nodes
   * @param {boolean} withBoards
   */
  #fitting(nodes, withBoards) {
    const most = withBoards ? Math.max(1, CELLS_IN_A_STRIP / this.#look.scene.points.length) : Infinity;
    return nodes.slice(0, Math.min(MOST_CHIPS, most));
  }
}
