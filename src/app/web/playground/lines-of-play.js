// Lines of play from the start, on boards that are stepped together.

import { fill, grouped, html } from "../draw/dom.js";
import { showAfter, startingBoard } from "../draw/graph-board.js";
import { Transport } from "../draw/transport.js";

/** @import { Move } from "../draw/types.js" */
/** @import { Look } from "../draw/look.js" */

/**
 * @typedef {object} Way
 * @property {Move[]} moves From the start.
 * @property {string} [name]
 * @property {HTMLElement} ending The tag of its last state.
 */

/**
 * @param {Look} look
 * @param {Way} way
 */
function wayBoard(look, { moves, name, ending }) {
  const board = startingBoard(look);
  const caption = html("p", { class: "caption" });
  let shown = 0;
  /** @type {(wanted: number, milliseconds: number) => number} */
  const show = (wanted, milliseconds) => {
    const made = Math.min(wanted, moves.length);
    const last = moves[made - 1];
    const change = { milliseconds, isOneMoveOn: made === shown + 1 };
    const duration = showAfter(board, look.scene.start, moves.slice(0, made), change);
    shown = made;
    fill(caption, last ? `${grouped(made)}. ${last.label}` : "Start", made === moves.length && ending);
    return duration;
  };
  const picture = html("div", { class: "centred" }, board.element);
  return { show, element: html("div", { class: "table" }, name && html("h3", {}, name), picture, caption) };
}

/**
 * @param {Look} look
 * @param {Way[]} ways
 * @param {{skipped?: number, opensAt?: number}} range The moves before the first step, and the step to show.
 * @param {AbortSignal} signal
 */
export function steppedLines(look, ways, { skipped = 0, opensAt = 0 }, signal) {
  const boards = ways.map((way) => wayBoard(look, way));
  const transport = new Transport(
    skipped > 0 ? "Step" : "Move",
    (position, milliseconds) => Math.max(...boards.map(({ show }) => show(skipped + position, milliseconds))),
    signal,
  );
  transport.position = opensAt;
  transport.setLength(Math.max(...ways.map(({ moves }) => moves.length)) - skipped);
  return [html("div", { class: "ways" }, ...boards.map(({ element }) => element)), transport.element];
}
