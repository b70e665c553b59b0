// One strategy's search at one of its steps: the counters, the tree, the step itself and the frontier.

import { drawStart, verdictOf } from "./answer.js";
import { undrawnNote } from "./goals.js";
import { counted, figures, fill, grouped, html } from "./dom.js";
import { drawSearch } from "./graph-search.js";
import { drawState } from "./picture.js";
import { drawTree } from "./tree-picture.js";
import { goalOf, growTree, isKept, priorityOf } from "./tree.js";

/** @import { Look } from "./look.js" */
/** @import { Answer, Begin, SearchEvent, SearchNode, Stats, Step } from "./types.js" */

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

/** @param {SearchNode} node */
function scoreOf({ g, h, f }) {
  if (h === null || f === null) return `g ${g}`;
  // A weight, or what was backed up, makes `f` more than the sum.
  return BigInt(g) + BigInt(h) === BigInt(f) ? `g ${g} + h ${h} = ${f}` : `g ${g}, h ${h}, f ${f}`;
}

export class Lane {
  /** Each step, with the round that it belongs to. @type {{step: Step, begin: Begin, first: number}[]} */
  #steps = [];
  /** @type {{begin: Begin, first: number} | undefined} */
  #round;
  /** @type {Stats | undefined} */
  #progress;
  /** @type {Answer | undefined} */
  #answer;
  #cut = false;
  #failure = "";
  #look;
  #position = 0;
  /** Whether a graph's search is drawn as its tree. */
  #asTree = html("input", { type: "checkbox", onchange: () => this.show(this.#position) });
  #treeSwitch = html("label", { class: "as-tree" }, this.#asTree, "As a tree");
  #said = html("div", { class: "said" });
  #figures = html("div");
  #canvas = html("div", { class: "canvas" });
  #status = html("div", { class: "status" });
  #step = html("div", { class: "strip", tabindex: 0, role: "group", "aria-label": "This step" });
  #frontier = html("div", { class: "strip", tabindex: 0, role: "group", "aria-label": "Frontier" });

  /**
   * @param {Look} look
   * @param {HTMLElement} heading
   */
  constructor(look, heading) {
    this.#look = look;
    fill(this.#status, this.#said, look.scene.graph && this.#treeSwitch, undrawnNote(look.scene));
    const header = html("header", {}, heading, this.#figures);
    this.element = html(
      "section",
      { class: "card lane" },
      header,
      this.#status,
      this.#canvas,
      this.#step,
      this.#frontier,
    );
  }

  get length() {
    return this.#steps.length;
  }

  /** The graph that the search is drawn on, if it is. */
  get #graph() {
    return this.#asTree.checked ? null : this.#look.scene.graph;
  }

  /** The round that the step on show belongs to. */
  get #begin() {
    return this.#steps[Math.max(this.#position - 1, 0)].begin;
  }

  /** @param {SearchEvent} event */
  receive(event) {
    if (event.event === "begin") this.#round = { begin: event, first: this.length };
    else if (event.event === "cut") this.#cut = true;
    else if (event.event === "progress") this.#progress = event.stats;
    else if (this.#round) this.#steps.push({ step: event, ...this.#round });
  }

  /** @param {Answer} answer */
  finish(answer) {
    this.#answer = answer;
  }

  /** @param {string} reason */
  fail(reason) {
    this.#failure = reason;
  }

  /** @param {number} wanted How many steps have been taken. */
  show(wanted) {
    const position = (this.#position = Math.min(wanted, this.length));
    const atEnd = position === this.length;
    const current = this.#steps[position - 1];
    const stats = (atEnd && (this.#answer?.stats ?? (this.#cut && this.#progress))) || current?.step.stats;
    const { generated = 1, visited = 1, expanded = 0 } = stats ?? {};
    const { ids, size } = this.#frontierAt(position);
    const frontier = atEnd && (this.#cut || !current) ? undefined : size;
    fill(this.#figures, (stats || !atEnd) && figures({ generated, visited, expanded, frontier }));
    fill(
      this.#said,
      ...(atEnd ? this.#ending() : [this.#roundName()]),
      atEnd && this.#graph && this.length > 0 && html("p", { class: "legend" }, ...this.#keys()),
    );
    this.element.classList.toggle("idle", this.length === 0);
    if (this.length === 0) {
      return fill(this.#canvas, html("div", { class: "centred" }, drawStart(this.#look)));
    }

    const first = current?.first ?? 0;
    const start = this.#steps[first].step.taken;
    const steps = this.#steps.slice(first, position).map(({ step }) => step);
    const branches = growTree(start, steps);
    const waiting = ids.flatMap((id) => branches.get(id)?.node ?? []);
    this.#showStep(current?.step, this.#steps[position - 2]?.step.stats.expanded ?? 0);
    const goal = goalOf(current?.step);
    this.#showFrontier(waiting, size, !goal || goal === current.step.taken);
    if (this.#graph) {
      const moment = {
        steps,
        branches,
        frontier: { ids, size },
        closes: this.#begin.closes,
        isLast: atEnd && !this.#cut,
      };
      const search = { steps: this.#steps.map(({ step }) => step), answer: this.#answer };
      const picture = drawSearch(this.#look.scene, this.#graph, moment, search);
      return fill(this.#canvas, html("div", { class: "centred" }, picture));
    }
    const { clientWidth: width, clientHeight: height } = this.#canvas;
    const taken = branches.get((goal ?? current?.step.taken)?.id);
    const view = { taken, solved: goal !== undefined, strategy: this.#begin.strategy, width, height };
    if (width > 0) fill(this.#canvas, drawTree(this.#look, [...branches.values()], view));
  }

  /**
   * @param {number} position
   * @returns {{ids: number[], size: number}}
   */
  #frontierAt(position) {
    if (position === 0) return { ids: this.#steps.slice(0, 1).map(({ step }) => step.taken.id), size: 1 };
    const { step, first } = this.#steps[position - 1];
    if (!goalOf(step)) return { ids: step.frontier, size: step.frontier_size };
    // The search ends as it finds a goal, and leaves the rest waiting.
    const { ids, size } = position - 1 === first ? { ids: [], size: 1 } : this.#frontierAt(position - 1);
    const others = ids.filter((id) => id !== step.taken.id);
    const added = step.successors.filter(({ fate }) => fate === "kept" || fate === "reopened");
    return { ids: [...others, ...added.map(({ id }) => id)], size: Math.max(size - 1, 0) + added.length };
  }

  #roundName() {
    const { strategy, bound } = this.#begin;
    const again = this.#begin === this.#steps[0].begin ? "" : ", from the start again";
    const name = html("b", {}, bound === null ? strategy + again : `${strategy}, bound ${bound}`);
    return html("p", { class: "legend" }, name, ...this.#keys());
  }

  #keys() {
    const key = (/** @type {string} */ kind, words = kind) => html("span", { class: `key ${kind}` }, words);
    if (!this.#graph) return [key("taken"), key("expanded"), key("waiting")];
    return [key("taken"), key("frontier"), key("closed", this.#begin.closes ? "closed" : "expanded")];
  }

  #ending() {
    const note = (/** @type {string} */ text) => html("p", { class: "quiet" }, text);
    const cut = this.#cut && note(`Only the first ${counted(this.length, "step")} are drawn.`);
    if (this.#failure) return [html("p", { class: "verdict stopped", role: "status" }, this.#failure)];
    if (!this.#answer) return [html("p", { class: "verdict busy" }, "Searching"), cut];
    const unsearched = this.length === 0 && !this.#cut && this.#answer.outcome !== "stopped";
    const why = "The answer came from the rules, with no search to watch. Breadth-first always searches.";
    return [verdictOf(this.#answer), cut, unsearched && note(why)];
  }

  /**
   * @param {SearchNode} node
   * @param {string} kind
   * @param {string[]} lines
   */
  #chip(node, kind, ...lines) {
    const words = lines.map((line) => html("span", {}, line));
    return html(
      "figure",
      { class: `chip ${kind}` },
      drawState(this.#look, node.state),
      html("figcaption", {}, ...words),
    );
  }

  /**
   * @template T
   * @param {T[]} nodes
   */
  #fitting(nodes) {
    return nodes.slice(0, Math.min(24, Math.max(1, CELLS_IN_A_STRIP / this.#look.scene.points.length)));
  }

  /**
   * @param {Step | undefined} step
   * @param {number} expandedBefore
   */
  #showStep(step, expandedBefore) {
    if (!step) {
      return fill(
        this.#step,
        html("h3", {}, "Taken"),
        html("p", { class: "quiet" }, "Press Play, or Step, to begin."),
      );
    }
    const { taken, successors, goal, backward } = step;
    const chips = this.#fitting(successors).map((next) => {
      // On a board of one cell, the state says what the move was.
      const detail =
        this.#look.scene.points.length === 1 ? priorityOf(next, this.#begin.strategy) : next.move;
      const kind = next.fate === "goal" ? "goal" : isKept(next) ? "waiting" : "dropped";
      const chip = this.#chip(next, kind, FATES[next.fate], detail);
      chip.title = `${next.move}: ${scoreOf(next)}`;
      return chip;
    });
    const whyNone = step.stats.expanded > expandedBefore ? "a dead end" : "at the depth bound";
    const more = successors.length - chips.length;
    fill(
      this.#step,
      html("h3", {}, "Taken", backward && html("small", {}, "from the goal")),
      this.#chip(taken, goal ? "goal" : "taken", scoreOf(taken), `depth ${taken.depth}`),
      html("p", { class: goal ? "tag good" : "arrow" }, goal ? "✓ goal" : "→"),
      ...chips,
      more > 0 && html("p", { class: "quiet" }, `and ${grouped(more)} more`),
      !goal && successors.length === 0 && html("p", { class: "quiet" }, whyNone),
    );
  }

  /**
   * @param {SearchNode[]} nodes
   * @param {number} size
   * @param {boolean} isOrdered
   */
  #showFrontier(nodes, size, isOrdered) {
    const { strategy } = this.#begin;
    const chips = this.#fitting(nodes).map((node) => this.#chip(node, "waiting", priorityOf(node, strategy)));
    fill(
      this.#frontier,
      html("h3", {}, "Frontier", isOrdered && html("small", {}, "next first")),
      ...chips,
      size > chips.length && html("p", { class: "quiet" }, `and ${grouped(size - chips.length)} more`),
      size === 0 && html("p", { class: "quiet" }, "empty"),
    );
  }
}
