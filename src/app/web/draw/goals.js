// Shows what a puzzle asks for, and what its pieces stand for.

import { grouped, html } from "./dom.js";
import { shortLabel } from "./forms.js";
import { CELL } from "./look.js";
import { markSample } from "./marks.js";
import { drawState, setFrame } from "./picture.js";
import { pieceSample } from "./piece.js";
import { spriteSample } from "./sprites.js";

/** @import { Look } from "./look.js" */
/** @import { AuthorsLook, Goal, GoalPicture, Scene } from "./types.js" */

/**
 * Says that a goal's picture is only an example.
 * @param {Goal} goal
 */
export const waysNote = ({ ways }) =>
  ways !== undefined && html("p", { class: "quiet" }, `one of ${grouped(ways)} ways that it can lie`);

/** @param {Scene} scene */
export const undrawnNote = ({ undrawn }) => undrawn && html("p", { class: "quiet" }, undrawn);

/**
 * A goal in its author's words. Its code is folded away, unless that is all there is.
 * @param {Goal} goal
 */
export function tellGoal({ text, condition }) {
  const code = condition !== undefined && html("code", {}, condition);
  if (!text) return code;
  const folded = code && html("details", {}, html("summary", {}, "As the file has it"), code);
  return html("div", { class: "told" }, html("p", {}, text), folded);
}

/** @param {AuthorsLook | null | undefined} look */
const captionOf = (look) => (shortLabel(look) ? undefined : look?.label);

/**
 * The marks on the board, and those of its pieces that the file has a name for.
 * @param {Look} look
 */
export function drawLegend(look) {
  const { symbols, start, marks, sprites } = look.scene;
  /** @param {number} mark */
  const entry = (mark) =>
    html(
      "li",
      {},
      sprites ? spriteSample(sprites, mark) : markSample(look, mark),
      captionOf(marks?.looks[mark]) ?? marks?.names[mark],
    );
  // A game has many objects that only its rules ever make.
  const isListed = (/** @type {number} */ mark) =>
    sprites
      ? start.marks?.some((objects) => objects.includes(mark))
      : marks?.changing.includes(mark) || look.fixedMarks.some((under) => under.includes(mark));
  const present = new Set([...start.cells, ...(look.scene.pencil?.symbols ?? [])]);
  const pieces = look.order.flatMap((symbol) => {
    const caption = present.has(symbol) && captionOf(symbols[symbol].look);
    return caption ? html("li", {}, pieceSample(look, symbol), caption) : [];
  });
  const laid = [...(marks?.names ?? []).keys()].filter(isListed).map(entry);
  const entries = [...pieces, ...laid];
  return entries.length > 0 && html("ul", { class: "legend", "aria-label": "Key" }, ...entries);
}

/**
 * @param {Look} look
 * @param {GoalPicture} state
 * @param {boolean} liesAnywhere Then the rest of the board says nothing, and is left out.
 */
function drawGoal(look, state, liesAnywhere) {
  const picture = drawState(look, state);
  const named = look.centres.filter(
    (_, cell) => state.cells[cell] !== null || state.marks?.[cell].length || state.lifted?.[cell].length,
  );
  if (!liesAnywhere || named.length === 0) return picture;
  const [[x, width], [y, height]] = [look.cellWidth, CELL].map((side, axis) => {
    const places = named.map((centre) => centre[axis]);
    return [Math.min(...places) - side / 2, Math.max(...places) - Math.min(...places) + side];
  });
  setFrame(picture, { x, y, width, height });
  picture.style.overflow = "hidden";
  return picture;
}

/** @param {Look} look */
export function drawGoals(look) {
  const { goals } = look.scene;
  return html(
    "div",
    { class: "goals" },
    html("h3", {}, goals.length > 1 ? "Any of these goals" : "Goal"),
    ...goals.flatMap((goal) => [
      goal.picture && drawGoal(look, goal.picture, goal.ways !== undefined),
      tellGoal(goal),
      waysNote(goal),
    ]),
    drawLegend(look),
    undrawnNote(look.scene),
  );
}
