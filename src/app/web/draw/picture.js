// Draws a whole state: the board with its pieces, and a gauge for each counter.

import { drawCellClues, drawEdgeLists, drawRegions, edgeNumberBounds } from "./clues.js";
import { lengthOf, svg } from "./dom.js";
import { CELL } from "./look.js";
import { drawMarks } from "./marks.js";
import { cellShape, drawPiece, fittedText, onCell } from "./piece.js";
import { EXIT_REACH, drawOverlay, drawSurface, exitOf } from "./surface.js";
import { TUBE_REACH } from "./tubes.js";

/** @import { Look } from "./look.js" */
/** @import { State } from "./types.js" */

const GAUGE = { height: 30, bar: 96, letter: 11.5, margin: 10 };

/** @param {Look} look */
function gaugeColumns({ scene }) {
  const widest = (/** @type {string[]} */ texts) => GAUGE.letter * Math.max(0, ...texts.map(lengthOf));
  const name = widest(scene.counters.map((counter) => counter.name));
  const value = widest(scene.counters.flatMap(({ min, max }) => [min, max])) + 4;
  return { name, width: name + GAUGE.bar + value + 4 * GAUGE.margin };
}

/**
 * The rectangle that a picture fills, and where its gauges go.
 * @param {Look} look
 * @param {boolean} withGauges
 */
export function frameOf(look, withGauges = true) {
  const rim = look.surface === "plain" ? 2 : look.scene.shape === "triangle" ? 16 : look.isStaggered ? 12 : 9;
  const exit = exitOf(look);
  const [rimAcross, rimDown] = [exit?.dx ? EXIT_REACH : rim, exit?.dy ? EXIT_REACH : rim];
  /** @param {0 | 1} axis @param {number} side */
  const reach = (axis, side) =>
    look.centres.reduce(
      (most, at, cell) => Math.max(most, at[axis] + (side * look.scaleOf(cell)[axis]) / 2),
      0,
    );
  const hasTubes = look.tubes.length > 0;
  let [left, top] = [-rimAcross, hasTubes ? -TUBE_REACH.rim - 2 : -rimDown];
  let right = reach(0, look.cellWidth) + rimAcross;
  let bottom = look.centres.length > 0 ? reach(1, CELL) + (hasTubes ? TUBE_REACH.number : rimDown) : top;
  for (const number of edgeNumberBounds(look)) {
    [left, top] = [Math.min(left, number.left), Math.min(top, number.top)];
    [right, bottom] = [Math.max(right, number.right), Math.max(bottom, number.bottom)];
  }
  const gauges = withGauges ? look.scene.counters.length : 0;
  const width = Math.max(right - left, gauges && gaugeColumns(look).width + 2);
  const height = bottom - top + (gauges && gauges * GAUGE.height + GAUGE.margin + 6);
  const middle = (left + right) / 2;
  return { x: middle - width / 2, y: top, width, height, gaugesTop: bottom + 3, middle };
}

/**
 * @param {Look} look
 * @param {string[]} values
 * @param {string[]} before The values that a change is shown against.
 */
export function drawGauges(look, values, before = values) {
  if (values.length === 0) return svg("g");
  const { name, width } = gaugeColumns(look);
  const { middle, gaugesTop } = frameOf(look);
  const left = name + 2 * GAUGE.margin;
  const rows = look.scene.counters.map((counter, row) => {
    const span = Number(counter.max) - Number(counter.min);
    const filled = span === 0 ? 1 : (Number(values[row]) - Number(counter.min)) / span;
    const notches = Array.from(
      { length: span <= 16 ? span : 0 },
      (_, i) => `M${left + (GAUGE.bar * i) / span}-9v18`,
    );
    const bar = { x: left, y: -9, height: 18, rx: 4 };
    return svg(
      "g",
      {
        class: values[row] === before[row] ? "gauge" : "gauge changed",
        transform: `translate(0 ${(row + 0.5) * GAUGE.height + GAUGE.margin / 2})`,
      },
      svg("text", { x: left - GAUGE.margin, class: "name" }, counter.name),
      svg("rect", { ...bar, width: GAUGE.bar, class: "track" }),
      svg("rect", { ...bar, width: GAUGE.bar * filled, class: "level" }),
      svg("path", { d: notches.slice(1).join(""), class: "notches" }),
      svg("text", { x: left + GAUGE.bar + GAUGE.margin, class: "value" }, values[row]),
    );
  });
  const card = svg("rect", {
    width,
    height: values.length * GAUGE.height + GAUGE.margin,
    rx: 10,
    class: "gauges",
  });
  return svg("g", { transform: `translate(${middle - width / 2} ${gaugesTop})` }, card, ...rows);
}

/**
 * @param {Look} look
 * @param {State["cells"]} cells
 * @param {number} cell
 */
export function joinsAt(look, cells, cell) {
  if (look.tubes.length > 0) return [false, look.tubes.every(([bottom]) => bottom !== cell), false];
  const [right, down] = [look.joins(cells, cell, 1, 0), look.joins(cells, cell, 0, 1)];
  return [right, down, right && down && look.joins(cells, look.beside(cell, 1, 0) ?? cell, 0, 1)];
}

/**
 * A cell's piece, and then what is printed over it.
 * @param {Look} look
 * @param {number} cell
 * @param {number | null} symbol
 * @param {boolean[]} joined
 */
export function drawContents(look, cell, symbol, joined) {
  // A number that has been shaded can still be read, as on paper.
  const isShaded = symbol !== null && look.pieces[symbol].form === "shade" && look.isOpen(cell);
  const covered =
    isShaded && !look.pieces[symbol].text && look.pieces[look.scene.start.cells[cell] ?? symbol].text;
  return [
    drawPiece(look, symbol, joined),
    covered && fittedText(covered, CELL - 8, 26, "covered"),
    ...drawCellClues(look, cell, symbol),
  ];
}

/**
 * What a screen reader says for a state.
 * @param {Look} look
 * @param {State} state
 */
export function describeState({ scene }, { cells, counters, marks }) {
  const symbols = cells.slice(0, 400).map((symbol, cell) => {
    const name = symbol === null ? "?" : scene.symbols[symbol].name;
    const laid = marks?.[cell].map((mark) => scene.marks?.names[mark]).join(" ");
    return laid ? `(${name} on ${laid})` : name;
  });
  return [...symbols, ...counters.map((value, index) => `${scene.counters[index].name}=${value}`)].join(" ");
}

/**
 * An empty picture with room for a state.
 * @param {Look} look
 * @param {State} state
 */
export function blankPicture(look, state) {
  const picture = svg("svg", { class: "picture", role: "img", "aria-label": describeState(look, state) });
  setFrame(picture, frameOf(look, state.counters.length > 0));
  return picture;
}

/**
 * @param {SVGElement} picture
 * @param {{x: number, y: number, width: number, height: number}} frame The part of the drawing to show.
 */
export function setFrame(picture, { x, y, width, height }) {
  picture.setAttribute("viewBox", `${x} ${y} ${width} ${height}`);
  // Style sheets size a picture from these, so that one cell never fills the screen.
  picture.style.setProperty("--width", `${width}`);
  picture.style.setProperty("--height", `${height}`);
}

/**
 * A still picture of a state.
 * @param {Look} look
 * @param {State} state
 */
export function drawState(look, state) {
  const picture = blankPicture(look, state);
  const marks = drawMarks(look, state);
  picture.append(drawSurface(look), marks.under, drawGauges(look, state.counters));
  state.cells.forEach((symbol, cell) => {
    const hasClue = look.scene.clues.maps.some(({ values }) => values[cell] !== null);
    if (symbol !== null && look.pieces[symbol].form === "none" && !hasClue) return;
    picture.append(onCell(look, cell, ...drawContents(look, cell, symbol, joinsAt(look, state.cells, cell))));
  });
  picture.append(marks.over, drawOverlay(look));
  return picture;
}

const TINTS = ["#ffd9a0", "#bcd7ff", "#bfe8c4", "#f6c3dd", "#ddd0f7", "#fdf0a0", "#b5e6ea"];

/**
 * A proof's colouring or weights, with the start's pieces small in the corners of their cells.
 * @param {Look} look
 * @param {string[]} labels
 */
export function drawLabels(look, labels) {
  const picture = blankPicture(look, { cells: look.scene.start.cells, counters: [] });
  picture.setAttribute("aria-label", `The cells' labels: ${labels.join(" ")}`);
  const kinds = [...new Set(labels)].filter((label) => !["", "0", ".", "·"].includes(label)).sort();
  picture.append(drawSurface(look), drawMarks(look, look.scene.start).under);
  labels.forEach((label, cell) => {
    const fill = kinds.includes(label) ? TINTS[kinds.indexOf(label) % TINTS.length] : "#fff";
    const patch = look.surface === "holes" ? svg("circle", { r: 18, fill }) : cellShape(look, 2, { fill });
    const size = Math.min(18, 44 / lengthOf(label || " "));
    picture.append(onCell(look, cell, patch, svg("text", { class: "on-pale", "font-size": size }, label)));
  });
  look.scene.start.cells.forEach((symbol, cell) => {
    const small = svg("g", { transform: "translate(12 12) scale(0.36)" }, drawPiece(look, symbol));
    picture.append(onCell(look, cell, small));
  });
  picture.append(...drawRegions(look), ...drawEdgeLists(look));
  return picture;
}
