// Shows what a puzzle asks for.

import { grouped, html } from "./dom.js";
import { drawLegend } from "./marks.js";
import { drawState } from "./picture.js";

/** @import { Look } from "./look.js" */
/** @import { Goal, Scene } from "./types.js" */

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
