// Shows what a search found: a solution move by move, a proof on the board, or the limit that stopped it.

import { applyChanges } from "./board.js";
import { figures, fill, grouped, html, splitView, withCode } from "./dom.js";
import { markMoves, startingBoard } from "./graph-board.js";
import { GraphPicture } from "./graph.js";
import { drawLegend } from "./marks.js";
import { drawLabels, drawState } from "./picture.js";
import { Transport } from "./transport.js";

/** @import { Look } from "./look.js" */
/** @import { Answer, Goal, Scene, Stats } from "./types.js" */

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
 * Says that a goal's picture is only an example.
 * @param {Goal} goal
 */
export const waysNote = ({ ways }) =>
  ways !== undefined && html("p", { class: "quiet" }, `one of ${grouped(ways)} ways that it can lie`);

/** @param {Scene} scene */
export const undrawnNote = ({ undrawn }) => undrawn && html("p", { class: "quiet" }, undrawn);

/**
 * The goals: a picture, or the condition as the author wrote it.
 * @param {Look} look
 */
export function drawGoals(look) {
  const { goals } = look.scene;
  return html(
    "div",
    { class: "goals" },
    html("h3", {}, goals.length > 1 ? "Any of these goals" : "Goal"),
    ...goals.flatMap((goal) => [
      goal.picture ? drawState(look, goal.picture) : html("code", {}, goal.condition),
      waysNote(goal),
    ]),
    drawLegend(look),
    undrawnNote(look.scene),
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

/** @param {Answer} answer */
function summaryOf(answer) {
  const milliseconds = answer.stats.seconds * 1000;
  const time = milliseconds < 1000 ? `${milliseconds.toFixed(1)} ms` : `${answer.stats.seconds.toFixed(1)} s`;
  return [
    verdictOf(answer),
    ...answer.notes.map((note) => html("p", { class: "quiet" }, note)),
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
    return html(
      "li",
      {},
      html("button", { tabindex: -1, onclick: () => transport.jump(index + 1) }, ...parts),
    );
  };

  /** @type {(position: number, milliseconds: number) => number} */
  const show = (position, milliseconds) => {
    const state = structuredClone(look.scene.start);
    for (const move of moves.slice(0, position)) applyChanges(state, move);
    const last = moves[position - 1];
    const duration = board.show(state, milliseconds, position === shown + 1 ? last.between : []);
    shown = position;
    markMoves(board, moves.slice(0, position));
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
    (current ?? list.firstElementChild)?.scrollIntoView({ block: "nearest" });
    return duration;
  };

  const transport = new Transport("Move", show, signal);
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
