// Boards that Set up makes from the one that is shown: an empty one, and one with a row or a column more or less.

import { fill, html } from "../draw/dom.js";
import { isWall } from "./painter.js";
import { drawnGoal, drawnStart, hasRows, isRectangular, startPicture, pictureOf } from "./pictures.js";
import { hasFittedGoal, withStart } from "./sketch.js";

/** @import { Look } from "../draw/look.js" */
/** @import { Setup, Source } from "../draw/types.js" */
/** @import { Drawn } from "./pictures.js" */

/** @typedef {{symbol: number | null, marks: number[], lifted: number[]} | undefined} Square A cell, or a gap. */
/** @typedef {{axis: "row" | "column", by: 1 | -1, isAtStart: boolean}} Change */

/** A side can be drawn no longer than this. */
const LONGEST_SIDE = 100;

/** @type {(symbol: number | null) => Square} */
const holding = (symbol) => ({ symbol, marks: [], lifted: [] });

/** @type {(lines: Square[][]) => Square[][]} */
const transposed = (lines) => lines[0].map((_, index) => lines.map((line) => line[index]));

/**
 * @param {Look} look
 * @param {Drawn} drawn
 * @returns {Square[][]}
 */
function rowsOf({ scene, cellsByPoint }, { cells, marks, lifted }) {
  return Array.from({ length: scene.height }, (_, y) =>
    Array.from({ length: scene.width }, (_, x) => {
      const cell = cellsByPoint.get(`${x},${y}`);
      return cell === undefined ? cell : { symbol: cells[cell], marks: marks[cell], lifted: lifted[cell] };
    }),
  );
}

/** @param {Square[][]} rows */
function drawnFrom(rows) {
  const squares = rows.flat().filter((square) => square !== undefined);
  const points = rows.flatMap((row, y) =>
    row.flatMap((square, x) => (square ? [/** @type {[number, number]} */ ([x, y])] : [])),
  );
  return {
    cells: squares.map(({ symbol }) => symbol),
    marks: squares.map(({ marks }) => marks),
    lifted: squares.map(({ lifted }) => lifted),
    layout: { width: rows[0].length, height: rows.length, points },
  };
}

/**
 * Adds or removes a line at one edge. If that edge is a wall from end to end, the change is made just inside it.
 * @param {Look} look
 * @param {Drawn} drawn
 * @param {Change} change
 * @param {boolean} isWalled
 */
function resized(look, drawn, { axis, by, isAtStart }, isWalled) {
  const rows = rowsOf(look, drawn);
  const lines = axis === "row" ? rows : transposed(rows);
  if (!isAtStart) lines.reverse();
  const at = isWalled ? 1 : 0;
  // A goal that leaves some cells open leaves the new ones open too.
  const empty = drawn.cells.includes(null) ? null : (look.blank ?? look.order[0]);
  const added = lines[0].map((square, index, { length }) => {
    const isSideWall = isWalled && [0, length - 1].includes(index) && isWall(look, square?.symbol ?? null);
    return holding(isSideWall && square ? square.symbol : empty);
  });
  if (by > 0) lines.splice(at, 0, added);
  else lines.splice(at, 1);
  if (!isAtStart) lines.reverse();
  return drawnFrom(axis === "row" ? lines : transposed(lines));
}

/**
 * The set-up's boards after a change of size. A goal that was drawn, here or in the rules, changes with the start.
 * @param {Look} look
 * @param {Source} source
 * @param {Change} change
 * @returns {Partial<Setup>}
 */
export function resizedBoards(look, { text, setup }, change) {
  const { start, goals } = look.scene;
  const drawn = drawnStart(look, start);
  const lines = change.axis === "row" ? rowsOf(look, drawn) : transposed(rowsOf(look, drawn));
  const edge = lines[change.isAtStart ? 0 : lines.length - 1];
  const isWalled =
    lines.length + change.by > 1 && edge.every((square) => isWall(look, square?.symbol ?? null));
  const newStart = resized(look, drawn, change, isWalled);
  if (newStart.cells.length === 0) return {};
  const newLook = withStart(look, newStart);
  const [{ picture, ways } = { picture: undefined, ways: undefined }] = goals;
  const isDrawn = setup.goal !== null || (goals.length === 1 && !ways && !hasFittedGoal(text));
  const goal = picture && isDrawn && resized(look, drawnGoal(picture), change, isWalled);
  return {
    start: startPicture(newLook, newStart),
    goal: goal ? pictureOf(newLook, goal, "goal") : setup.goal,
  };
}

/**
 * A start of the same size with nothing on it. If this one is walled in, the new one is an empty room.
 * @param {Look} look
 */
export function emptyStart(look) {
  const { start, points } = look.scene;
  const empty = look.blank ?? look.order[0];
  const rows = isRectangular(look.scene) ? rowsOf(look, drawnStart(look, start)) : [];
  const firsts = rows.map((row) => row.find((square) => square && square.symbol !== empty)?.symbol ?? null);
  const wall = firsts.length > 2 && firsts.every((symbol) => isWall(look, symbol)) ? firsts[0] : empty;
  const isOnEdge = (/** @type {number} */ cell) =>
    [-1, 1].some(
      (step) => look.beside(cell, step, 0) === undefined || look.beside(cell, 0, step) === undefined,
    );
  const none = () => points.map(() => []);
  const cells = points.map((_, cell) => (isOnEdge(cell) ? wall : empty));
  return startPicture(look, { cells, marks: none(), lifted: none() });
}

/** Whether rows and columns come and go at the top and the left. It outlasts each redrawing of the controls. */
let isAtStart = false;

/**
 * The buttons that add and remove rows and columns. A board has none if the rules state its size, or if it has clues,
 * which would no longer fit it.
 * @param {Look} look
 * @param {string} text The rules.
 * @param {(change: Change) => void} resize
 */
export function sizeControls({ scene }, text, resize) {
  const { map, clues, scenery, width, height, points } = scene;
  const hasData =
    map !== null || scenery.boxes !== null || Object.values(clues).some(({ length }) => length > 0);
  const hasOneSize = /^board\s+\w+\s*\([\d\s,]+\)/m.test(text) && !/^level\b/m.test(text);
  if (!isRectangular(scene) || hasData || hasOneSize || points.length === 0) return undefined;
  /** @type {(axis: Change["axis"], name: string, count: number) => HTMLElement} */
  const counter = (axis, name, count) => {
    /** @type {(verb: string, sign: string, by: 1 | -1) => HTMLElement} */
    const button = (verb, sign, by) => {
      const words = `${verb} a ${axis}`;
      const disabled = by > 0 ? count >= LONGEST_SIDE : count <= 1;
      const onclick = () => resize({ axis, by, isAtStart });
      return html(
        "button",
        { "aria-label": words, title: words, "data-key": words, disabled, onclick },
        sign,
      );
    };
    return html(
      "span",
      {},
      name,
      button("Remove", "−", -1),
      html("b", {}, `${count}`),
      button("Add", "+", 1),
    );
  };
  const side = html("select", { "aria-label": "Where the size changes", "data-key": "side" });
  const ends = hasRows(scene) ? ["at bottom right", "at top left"] : ["at the right", "at the left"];
  fill(side, ...ends.map((words, index) => html("option", { selected: isAtStart === index > 0 }, words)));
  side.addEventListener("change", () => (isAtStart = side.selectedIndex > 0));
  return html(
    "div",
    { class: "size", role: "group", "aria-label": "Size" },
    hasRows(scene) && counter("row", "Rows", height),
    counter("column", hasRows(scene) ? "Columns" : "Cells", width),
    side,
  );
}
