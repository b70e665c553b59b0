// What is known of one search, and how it stood after any of its steps.

import { SearchTree, goalOf, lineOf } from "./tree.js";

/** @import { Branch } from "./tree.js" */
/** @import { Answer, Begin, Cost, SearchEvent, SearchNode, Stats, Step } from "./types.js" */

/**
 * @typedef {object} Moment
 * @property {Begin} begin Of this round.
 * @property {Step | undefined} step The latest.
 * @property {boolean} didExpand
 * @property {Branch[]} branches Parents before their children.
 * @property {Branch} focus The goal that was found, or else the state taken, or else the start.
 * @property {Branch} taken The state taken, or else the start.
 * @property {Branch[]} way To the focus; once a bidirectional search has ended, from both ends to its meeting.
 * @property {{node: SearchNode, sides: Branch[], cost: Cost} | undefined} meeting The best so far.
 * @property {{nodes: SearchNode[], size: number, isOrdered: boolean}} frontier That of the step's own half.
 * @property {boolean} isSolved
 */

/**
 * Such as "astar with guess".
 * @param {Begin} begin
 */
export const methodOf = ({ strategy, heuristic }) => (heuristic ? `${strategy} with ${heuristic}` : strategy);

export class SearchLog {
  /** Each step, with the round that it belongs to. @type {{step: Step, begin: Begin, first: number}[]} */
  #entries = [];
  /** @type {{begin: Begin, first: number} | undefined} */
  #round;
  /** @type {Stats | undefined} */
  #progress;
  /** Stepping forward goes on from here. @type {{tree: SearchTree, first: number, position: number} | undefined} */
  #grown;
  /** @type {Answer | undefined} */
  answer;
  failure = "";
  isCut = false;

  get length() {
    return this.#entries.length;
  }

  get steps() {
    return this.#entries.map(({ step }) => step);
  }

  /** @returns {Begin | undefined} */
  get firstBegin() {
    return this.#entries[0]?.begin;
  }

  /** The method whose steps these are, if there are any. */
  get method() {
    return this.firstBegin && methodOf(this.firstBegin);
  }

  /** Whether another method took over from the one that was watched. */
  get wasOvertaken() {
    return this.length > 0 && this.answer !== undefined && this.answer.method !== this.method;
  }

  /**
   * What is said above a step that begins a round of the search, if anything.
   * @param {number} index
   */
  roundAt(index) {
    const { begin, first } = this.#entries[index];
    if (index !== first) return "";
    return begin.bound !== null ? `Bound ${begin.bound}` : index > 0 ? "From the start again" : "";
  }

  /** @param {SearchEvent} event */
  receive(event) {
    if (event.event === "begin") this.#round = { begin: event, first: this.length };
    else if (event.event === "cut") this.isCut = true;
    else if (event.event === "progress") this.#progress = event.stats;
    else if (this.#round) this.#entries.push({ step: event, ...this.#round });
  }

  /**
   * At the last step these are the whole search's, unless another method made the rest of it.
   * @param {number} position
   * @param {Moment | undefined} moment
   * @returns {Record<string, number | undefined>}
   */
  countersAt(position, moment) {
    const isLast = position === this.length && !this.wasOvertaken;
    const total = isLast ? (this.answer?.stats ?? (this.isCut ? this.#progress : undefined)) : undefined;
    const stats = total ?? moment?.step?.stats;
    if (!stats && !moment) return {};
    const { generated = 1, visited = 1, expanded = 0 } = stats ?? {};
    const frontier = moment?.begin.strategy === "bidirectional" ? visited - expanded : moment?.frontier.size;
    return { generated, visited, expanded, frontier: isLast && this.isCut ? undefined : frontier };
  }

  /**
   * @param {number} position How many steps have been taken. There must be some to take.
   * @returns {Moment}
   */
  momentAt(position) {
    const { begin, first, step: nearest } = this.#entries[Math.max(position - 1, 0)];
    const step = position > 0 ? nearest : undefined;
    const { branches } = this.#treeAt(first, position);
    const branchOf = (/** @type {{id: number}} */ { id }) => /** @type {Branch} */ (branches.get(id));
    const goal = goalOf(step);
    const focus = branchOf(goal ?? nearest.taken);
    const meeting = this.#meetingAt(first, position, branches);
    const hasEnded = position === this.length && !this.isCut && this.answer?.outcome === "solved";
    const hasJoined = meeting !== undefined && hasEnded && !this.wasOvertaken;
    const { ids, size } = this.#frontierAt(position);
    const nodes = ids
      .flatMap((id) => branches.get(id) ?? [])
      .filter(({ standing }) => standing === "waiting");
    return {
      begin,
      step,
      didExpand: nearest.stats.expanded > (this.#entries[position - 2]?.step.stats.expanded ?? 0),
      branches: [...branches.values()],
      focus: hasJoined ? meeting.sides[0] : focus,
      taken: branchOf(nearest.taken),
      way: hasJoined ? meeting.sides.flatMap(lineOf) : lineOf(focus),
      meeting,
      frontier: {
        nodes: nodes.map(({ node }) => node),
        size: size - (ids.length - nodes.length),
        isOrdered: !goal || goal === nearest.taken,
      },
      isSolved: goal !== undefined || hasJoined,
    };
  }

  /**
   * @param {number} first
   * @param {number} position
   */
  #treeAt(first, position) {
    if (this.#grown?.first !== first || this.#grown.position > position) {
      const { step, begin } = this.#entries[first];
      this.#grown = { tree: new SearchTree(step.taken, begin), first, position: first };
    }
    const grown = this.#grown;
    while (grown.position < position) grown.tree.grow(this.#entries[grown.position++].step);
    return grown.tree;
  }

  /**
   * @param {number} first
   * @param {number} position
   * @param {Map<number, Branch>} branches
   */
  #meetingAt(first, position, branches) {
    const meeting = this.#entries.slice(first, position).findLast(({ step }) => step.meeting)?.step.meeting;
    if (!meeting) return undefined;
    const sides = [meeting.successor, meeting.twin ?? -1].flatMap((id) => branches.get(id) ?? []);
    return { node: sides[0].node, sides, cost: meeting.cost };
  }

  /**
   * @param {number} position
   * @returns {{ids: number[], size: number}}
   */
  #frontierAt(position) {
    if (position === 0) return { ids: [this.#entries[0].step.taken.id], size: 1 };
    const { step, first } = this.#entries[position - 1];
    if (!goalOf(step)) return { ids: step.frontier, size: step.frontier_size };
    // The search ends as it finds a goal, and leaves the rest waiting.
    const { ids, size } = position - 1 === first ? { ids: [], size: 1 } : this.#frontierAt(position - 1);
    const others = ids.filter((id) => id !== step.taken.id);
    const added = step.successors.filter(({ fate }) => ["kept", "improved", "reopened"].includes(fate));
    return { ids: [...others, ...added.map(({ id }) => id)], size: Math.max(size - 1, 0) + added.length };
  }
}
