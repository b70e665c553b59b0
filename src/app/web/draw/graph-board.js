// A graph in the place of a board: it shows the node that a solution or a player has reached, and the way there.

import { Board, applyChanges, changedCells } from "./board.js";
import { GraphPicture, estimatesOf } from "./graph.js";

/** @import { Look } from "./look.js" */
/** @import { Graph, Move, Scene, State } from "./types.js" */

/** @param {Move} move */
export const destinationOf = ({ changes }) => changes[0][1];

/**
 * A board or a graph, at the start.
 * @param {Look} look
 * @param {string} [method] It may name the heuristic to show.
 */
export function startingBoard(look, method) {
  const { scene } = look;
  return scene.graph ? new GraphBoard(scene, scene.graph, method) : new Board(look, scene.start);
}

/**
 * Shows the state that some moves lead to from the start, with what the last of them did.
 * @param {Board | GraphBoard} board
 * @param {State} start
 * @param {Move[]} made
 * @param {{milliseconds: number, isOneMoveOn: boolean}} change
 * @returns {number} How long it takes.
 */
export function showAfter(board, start, made, { milliseconds, isOneMoveOn }) {
  const state = structuredClone(start);
  for (const move of made) applyChanges(state, move);
  const between = isOneMoveOn ? made.at(-1)?.between : [];
  const duration = board.show(state, milliseconds, between, (made.at(-2) ?? start).counters);
  markMoves(board, made);
  return duration;
}

/**
 * Shows what has been done: the way on a graph, or the last change to a board.
 * @param {Board | GraphBoard} board
 * @param {Move[]} made
 */
export function markMoves(board, made) {
  if (board instanceof GraphBoard) return board.trace(made.map(({ id }) => id));
  board.numberTrail(made);
  board.outline({ changed: made.slice(-1).flatMap(changedCells) });
}

export class GraphBoard {
  #scene;
  #picture;
  #node = 0;

  /**
   * @param {Scene} scene
   * @param {Graph} graph
   * @param {string} [method] It may name the heuristic to show.
   */
  constructor(scene, graph, method) {
    this.#scene = scene;
    this.#picture = new GraphPicture(scene, graph, estimatesOf(graph, method));
    this.element = this.#picture.element;
    this.show(scene.start);
  }

  /**
   * @param {State} state
   * @param {number} milliseconds
   */
  show(state, milliseconds = 0) {
    this.#node = state.cells[0] ?? 0;
    this.element.setAttribute("aria-label", this.#scene.symbols[this.#node].name);
    this.trace([]);
    // At first the picture is not yet on the page.
    if (this.element.isConnected) this.#centreNode();
    else requestAnimationFrame(() => this.#centreNode());
    return milliseconds;
  }

  /** On a phone the graph scrolls within its frame. */
  #centreNode() {
    const frame = this.element.parentElement;
    if (!frame) return;
    const [outer, inner] = [frame, this.#picture.nodes[this.#node]].map((part) =>
      part.getBoundingClientRect(),
    );
    frame.scrollTop += (inner.top + inner.bottom - outer.top - outer.bottom) / 2;
  }

  /**
   * @param {number[]} made The moves that led here.
   * @param {Move[]} offered
   * @param {Move} [hinted]
   */
  trace(made, offered = [], hinted) {
    const next = offered.map(destinationOf);
    this.#picture.colour(
      (node) => {
        if (node === this.#node) return "taken";
        if (hinted && node === destinationOf(hinted)) return "offered hinted";
        return next.includes(node) ? "offered" : "";
      },
      ({ moves }) => (moves.some((id) => made.includes(id)) ? "path" : ""),
    );
    this.#picture.nodes.forEach((element, node) => {
      if (!element.hasAttribute("role")) return;
      // The node that was just clicked keeps the focus.
      element.setAttribute("tabindex", next.includes(node) ? "0" : "-1");
      element.setAttribute("aria-disabled", `${!next.includes(node)}`);
    });
  }

  /**
   * Makes every node a button.
   * @param {string} name Tells these nodes from others when the page is redrawn.
   * @param {(node: number, byPointer: boolean) => void} pick
   */
  onPick(name, pick) {
    this.element.setAttribute("role", "group");
    this.#picture.nodes.forEach((element, node) => {
      element.setAttribute("role", "button");
      element.setAttribute("aria-label", this.#scene.symbols[node].name);
      element.dataset.key = `${name} ${node}`;
      element.addEventListener("click", () => pick(node, true));
      element.addEventListener("keydown", (event) => {
        if (event.key !== "Enter" && event.key !== " ") return;
        event.preventDefault();
        pick(node, false);
      });
    });
  }
}
