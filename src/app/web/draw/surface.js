// Draws a board without its pieces: its cells and boxes, where the goal wants pieces, and any exit.

import { svg } from "./dom.js";
import { CELL } from "./look.js";
import { drawMark, drawMarkCorners } from "./marks.js";
import { cellBox, fittedText, onCell } from "./piece.js";

/** @import { Look } from "./look.js" */

const SIDES = [
  [1, 0],
  [0, 1],
  [-1, 0],
  [0, -1],
];

/** How far the sign of an exit reaches past the board's edge. */
export const EXIT_REACH = 24;

/** The margin round each cell's socket. */
const SOCKET_MARGINS = { tray: 5, floor: 1, chequered: 0, lights: 5, plain: 5, paper: 0.5 };

/**
 * @param {Look} look
 * @param {number} cell
 */
function squarePath(look, cell, margin = 0) {
  const [[x, y], [across, down]] = [look.centres[cell], look.scaleOf(cell)];
  const [width, height] = [look.cellWidth * across - 2 * margin, CELL * down - 2 * margin];
  return `M${x - width / 2} ${y - height / 2}h${width}v${height}h${-width}z`;
}

/** @param {Look} look */
function drawBase(look) {
  const { scene, centres } = look;
  if (scene.shape === "triangle" && scene.points.length === (scene.width * (scene.width + 1)) / 2) {
    const corners = [0, centres.length - scene.width, centres.length - 1].map((cell) => centres[cell]);
    return svg("path", { class: "base", d: `M${corners.join("L")}z`, "stroke-width": 60 });
  }
  if (look.isRound)
    return svg("path", { class: "base loop", d: `M${centres.join("L")}z`, "stroke-width": 52 });
  const d = centres.map((_, cell) => squarePath(look, cell)).join("");
  return svg("path", { class: "base", d, "stroke-width": 14 });
}

/**
 * @param {Look} look
 * @param {number} cell
 */
function socketPath(look, cell) {
  const { surface, scene, centres } = look;
  const [x, y] = centres[cell];
  if (surface === "holes") return `M${x - 8} ${y}a8 8 0 1 0 16 0a8 8 0 1 0-16 0`;
  if (surface === "posts") {
    const isFoot = !["none", "bar"].includes(look.pieces[scene.start.cells[cell] ?? 0].form);
    return `M${x - 4} ${y - CELL / 2}h8v${isFoot ? CELL / 2 : CELL + 0.5}h-8z`;
  }
  if (surface === "chequered" && (scene.points[cell][0] + scene.points[cell][1]) % 2 === 0) return "";
  return look.scaleOf(cell).every((scale) => scale === 1)
    ? squarePath(look, cell, SOCKET_MARGINS[surface])
    : "";
}

/**
 * The way out, if a block is wanted against just one edge of the board.
 * @param {Look} look
 */
export function exitOf(look) {
  const { wanted } = look.scene.scenery;
  if (wanted.length === 0 || wanted.some(([, symbol]) => look.pieces[symbol].form !== "block"))
    return undefined;
  const exits = SIDES.map(([dx, dy]) => ({
    dx,
    dy,
    cells: wanted.filter(([cell]) => look.beside(cell, dx, dy) === undefined),
  })).filter(({ cells }) => cells.length > 0);
  return exits.length === 1 ? exits[0] : undefined;
}

/** @param {Look} look */
function drawExit(look) {
  const { dx = 0, dy = 0, cells = [] } = exitOf(look) ?? {};
  return cells.map(([cell, symbol]) => {
    const gap = svg("rect", { class: "gap", x: CELL / 2 - 3, y: -CELL / 2, width: 11, height: CELL });
    const arrow = svg("path", { d: `M${CELL / 2 + 7}-10l14 10-14 10z`, fill: look.pieces[symbol].fill });
    const turned = { class: "exit", transform: `rotate(${(Math.atan2(dy, dx) * 180) / Math.PI})` };
    return onCell(look, cell, svg("g", turned, gap, arrow));
  });
}

/**
 * The cells that a goal wants pieces on. One that has a mark is shown by that.
 * @param {Look} look
 */
function drawTargets(look) {
  const unmarked = look.scene.scenery.wanted.filter(([cell]) => look.marks[cell] === null);
  return unmarked.map(([cell, symbol]) => {
    const style = {
      class: "wanted",
      color: look.pieces[symbol].dark ? undefined : look.pieces[symbol].fill || undefined,
    };
    const isRound = look.surface === "holes";
    const outline = isRound
      ? svg("circle", { r: 18, ...style })
      : cellBox(look.cellWidth, 2, { ...style, rx: 4 });
    return onCell(look, cell, outline);
  });
}

/**
 * The values of a map, printed on the board.
 * @param {Look} look
 */
function drawMap(look) {
  const values = (look.scene.map ?? []).slice(0, look.centres.length);
  const map = svg("g", { class: "map" });
  values.forEach((value, cell) => map.append(onCell(look, cell, fittedText(value, CELL - 10, 15, ""))));
  return map;
}

/** @param {Look} look */
function drawBoxes(look) {
  const { boxes } = look.scene.scenery;
  const borders = look.centres.flatMap(([x, y], cell) =>
    SIDES.filter(([dx, dy]) => boxes?.[look.beside(cell, dx, dy) ?? -1] !== boxes?.[cell]).map(([dx, dy]) => {
      const [across, down] = [look.cellWidth / 2, CELL / 2];
      return `M${x + (dx - dy) * across} ${y + (dy - dx) * down}l${2 * dy * across} ${2 * dx * down}`;
    }),
  );
  return boxes && svg("path", { class: "boxes", d: borders.join("") });
}

/**
 * @param {Look} look
 * @param {(look: Look, mark: number) => SVGElement} draw
 */
function onMarks(look, draw) {
  const layer = svg("g");
  look.marks.forEach((mark, cell) => mark !== null && layer.append(onCell(look, cell, draw(look, mark))));
  return layer;
}

/** @param {Look} look */
export function drawSurface(look) {
  const { scene, centres, surface, cellWidth } = look;
  const wraps = {
    x: -4.5,
    y: -4.5,
    width: scene.width * cellWidth + 9,
    height: scene.height * CELL + 9,
    rx: 5,
  };
  const givens = centres.map((_, cell) => (look.isGiven(cell) ? squarePath(look, cell, 0.5) : "")).join("");
  return svg(
    "g",
    { class: `surface ${surface}` },
    drawBase(look),
    svg("path", { class: "sockets", d: centres.map((_, cell) => socketPath(look, cell)).join("") }),
    givens !== "" && svg("path", { class: "givens", d: givens }),
    scene.shape === "torus" && svg("rect", { class: "wraps", ...wraps }),
    // A line that is drawn round still has a first cell.
    scene.scenery.circles && onCell(look, 0, svg("path", { class: "front", d: "M0 28l6 9h-12z" })),
    ...drawExit(look),
    ...drawTargets(look),
    onMarks(look, drawMark),
    drawMap(look),
  );
}

/**
 * What lies over the pieces.
 * @param {Look} look
 */
export function drawOverlay(look) {
  const overlay = svg("g", {}, drawBoxes(look), onMarks(look, drawMarkCorners));
  // On paper a given differs by its ink. Any other piece could hide the shading under it.
  const pinned =
    look.surface === "paper" ? [] : look.centres.flatMap((_, cell) => (look.isGiven(cell) ? cell : []));
  for (const cell of pinned)
    overlay.append(onCell(look, cell, svg("circle", { class: "pin", cx: -12, cy: -12, r: 3 })));
  return overlay;
}
