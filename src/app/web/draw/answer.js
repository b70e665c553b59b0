// Shows what a search found: a solution move by move, a proof on the board, or the limit that stopped it.

import { figures, fill, grouped, html, splitView, withCode } from "./dom.js";
import { drawGoals } from "./goals.js";
import { showAfter, startingBoard } from "./graph-board.js";
import { GraphPicture } from "./graph.js";
import { drawLabels, drawState } from "./picture.js";
import { Transport } from "./transport.js";

/** @import { Look } from "./look.js" */
/** @import { Answer, Stats } from "./types.js" */

/** A long solution's moves are listed this many at a time. */
const MOVES_LISTED = 200;

/** @param {Stats} stats */
export function statFigures({ generated, visited, expanded, max_depth }) {
  return figures({ generated, visited, expanded, "max depth": max_depth });
}

/** @param {Answer} answer */
export function verdictOf({ outcome, verdict }) {
  const sign = { solved: "✓", unsolvable: "✕", stopped: "!" }[outcome];
  return html(
    "p",
    { class: `verdict ${outcome}`, role: "status" },
    html("b", { "aria-hidden": "true" }, sign),
    verdict,
  );
}

/**
 * The puzzle before any move.
 * @param {Look} look
 */
export function drawStart(look) {
  const { scene } = look;
  return scene.graph ? new GraphPicture(scene, scene.graph).element : drawState(look, scene.start);
}

/**
 * Scrolls a list to one of its items. `scrollIntoView` would scroll the page too, and take the board off a small screen.
 * @param {Element} list
 * @param {Element | null} item
 */
export function revealInList(list, item) {
  if (!item) return;
  const [frame, box] = [list.getBoundingClientRect(), item.getBoundingClientRect()];
  list.scrollTop += Math.min(box.top - frame.top, Math.max(box.bottom - frame.bottom, 0));
}

/** @param {Answer} answer */
function summaryOf(answer) {
  const milliseconds = answer.stats.seconds * 1000;
  const time = milliseconds < 1000 ? `${milliseconds.toFixed(1)} ms` : `${answer.stats.seconds.toFixed(1)} s`;
  return [
    verdictOf(answer),
    ...answer.notes.map((note) => html("p", { class: "quiet" }, ...withCode(note))),
    html("h3", {}, `${answer.method} · ${time}`),
    answer.stats.generated > 0 && statFigures(answer.stats),
  ];
}

/**
 * @param {Look} look
 * @param {Answer} answer
 * @param {AbortSignal} signal
 */
function solutionView(look, answer, signal) {
  const { moves } = answer;
  const board = startingBoard(look, answer.method);
  const caption = html("p", { class: "caption" });
  const list = html("ol", { class: "moves", "aria-label": "Moves" });
  const priced = moves.some(({ cost }) => cost !== 1);
  let firstListed = -1;
  let shown = 0;

  /** @param {number} index */
  const listItem = (index) => {
    const { label, cost } = moves[index];
    const parts = [html("i", {}, `${index + 1}`), label, priced && html("small", {}, `+${grouped(cost)}`)];
    const onclick = () => {
      transport.jump(index + 1);
      board.element.scrollIntoView({ block: "nearest" });
    };
    return html("li", {}, html("button", { tabindex: -1, onclick }, ...parts));
  };

  /** @type {(position: number, milliseconds: number) => number} */
  const show = (position, milliseconds) => {
    const last = moves[position - 1];
    const change = { milliseconds, isOneMoveOn: position === shown + 1 };
    const duration = showAfter(board, look.scene.start, moves.slice(0, position), change);
    shown = position;
    fill(
      caption,
      last?.label ?? "Start",
      position === moves.length && html("b", { class: "tag good" }, "✓ goal"),
    );

    const first = Math.floor(Math.max(position - 1, 0) / MOVES_LISTED) * MOVES_LISTED;
    if (first !== firstListed)
      fill(list, ...moves.slice(first, first + MOVES_LISTED).map((_, i) => listItem(first + i)));
    firstListed = first;
    list.querySelector("[aria-current]")?.removeAttribute("aria-current");
    const current = list.children[position - 1 - first];
    current?.setAttribute("aria-current", "step");
    revealInList(list, current ?? list.firstElementChild);
    return duration;
  };

  const transport = new Transport("Move", show, signal, {
    puzzle: look,
    run: `${moves.map(({ id }) => id)}`,
  });
  transport.setLength(moves.length);
  const table = html("div", { class: "table" }, html("div", { class: "centred" }, board.element), caption);
  return splitView([table, transport.element], [...summaryOf(answer), drawGoals(look), list]);
}

/**
 * @param {Look} look
 * @param {Answer} answer
 * @param {AbortSignal} signal
 */
export function answerView(look, answer, signal) {
  if (answer.outcome === "solved" || answer.moves.length > 0) return solutionView(look, answer, signal);
  const labelled = answer.proof.flatMap(({ cells }) => (cells ? [drawLabels(look, cells)] : []));
  const start = drawStart(look);
  const pictures = (labelled.length > 0 ? labelled : [start]).map((picture) =>
    html("div", { class: "centred" }, picture),
  );
  const words = answer.proof.map(({ text }) => html("p", {}, ...withCode(text)));
  return splitView(
    [
      html("div", { class: "table row" }, ...pictures),
      words.length > 0 && html("div", { class: "proof", tabindex: 0 }, html("h3", {}, "Proof"), ...words),
    ],
    [
      ...summaryOf(answer),
      labelled.length > 0 && html("div", { class: "goals" }, html("h3", {}, "Start"), start),
      drawGoals(look),
    ],
  );
}
