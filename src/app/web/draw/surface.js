// Draws a board without its pieces: its cells and boxes, where the goal wants pieces, and any exit.

import { hexagonPath } from "./cell.js";
import { drawEdgeLists, drawRegions } from "./clues.js";
import { svg } from "./dom.js";
import { CELL } from "./look.js";
import { cellShape, fittedText, onCell } from "./piece.js";
import { drawTubes } from "./tubes.js";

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
function cellPath(look, cell, margin = 0) {
  if (look.hasHexagons) return hexagonPath(look.centres[cell], margin);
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
  const d = centres.map((_, cell) => cellPath(look, cell)).join("");
  return svg("path", { class: "base", d, "stroke-width": look.surface === "paper" ? 4 : 14 });
}

/**
 * @param {Look} look
 * @param {number} cell
 */
function socketPath(look, cell) {
  const { surface, scene, centres } = look;
  if (surface === "tubes") return "";
  const [x, y] = centres[cell];
  if (surface === "holes") return `M${x - 8} ${y}a8 8 0 1 0 16 0a8 8 0 1 0-16 0`;
  if (surface === "posts") {
    const isFoot = !["none", "bar"].includes(look.pieces[scene.start.cells[cell] ?? 0].form);
    return `M${x - 4} ${y - CELL / 2}h8v${isFoot ? CELL / 2 : CELL + 0.5}h-8z`;
  }
  if (surface === "chequered" && (scene.points[cell][0] + scene.points[cell][1]) % 2 === 0) return "";
  return look.scaleOf(cell).every((scale) => scale === 1)
    ? cellPath(look, cell, SOCKET_MARGINS[surface])
    : "";
}

/**
 * The way out, if a block is wanted against just one edge of the board.
 * @param {Look} look
 */
export function exitOf(look) {
  const { wanted } = look.scene.scenery;
  if (
    wanted.length === 0 ||
    look.isStaggered ||
    wanted.some(([, symbol]) => look.pieces[symbol].form !== "block")
  )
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
  const unmarked = look.scene.scenery.wanted.filter(([cell]) => look.fixedMarks[cell].length === 0);
  return unmarked.map(([cell, symbol]) => {
    const style = {
      class: "wanted",
      color: look.pieces[symbol].dark ? undefined : look.pieces[symbol].fill || undefined,
    };
    const isRound = look.surface === "holes";
    const outline = isRound ? svg("circle", { r: 18, ...style }) : cellShape(look, 2, { ...style, rx: 4 });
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
export function drawSurface(look) {
  const { scene, centres, surface, cellWidth } = look;
  const wraps = {
    x: -4.5,
    y: -4.5,
    width: scene.width * cellWidth + 9,
    height: scene.height * CELL + 9,
    rx: 5,
  };
  if (surface === "tubes")
    return svg("g", { class: "surface tubes" }, ...drawTubes(look), ...drawTargets(look), drawMap(look));
  const hexagons = look.hasHexagons && surface === "holes" && centres.map((centre) => hexagonPath(centre, 0));
  const givens = centres
    .map((_, cell) => (look.isGiven(cell) && !look.isOpen(cell) ? cellPath(look, cell, 0.5) : ""))
    .join("");
  return svg(
    "g",
    { class: `surface ${surface}` },
    drawBase(look),
    hexagons && svg("path", { class: "hexagons", d: hexagons.join("") }),
    svg("path", { class: "sockets", d: centres.map((_, cell) => socketPath(look, cell)).join("") }),
    givens !== "" && svg("path", { class: "givens", d: givens }),
    scene.shape === "torus" && svg("rect", { class: "wraps", ...wraps }),
    // A line that is drawn round still has a first cell.
    scene.scenery.circles && onCell(look, 0, svg("path", { class: "front", d: "M0 28l6 9h-12z" })),
    ...drawExit(look),
    // On paper the dashed borders lie under the clues that they would run through.
    ...(surface === "paper" ? drawRegions(look).slice(1) : []),
    ...drawTargets(look),

    drawMap(look),
  );
}

/**
 * What lies over the pieces.
 * @param {Look} look
 */
export function drawOverlay(look) {
  const borders = drawRegions(look).slice(0, look.surface === "paper" ? 1 : undefined);
  const overlay = svg("g", {}, ...borders, ...drawEdgeLists(look));
  // On paper a given differs by its ink. Any other piece could hide the shading under it.
  const pinned =
    look.surface === "paper" ? [] : look.centres.flatMap((_, cell) => (look.isGiven(cell) ? cell : []));
  for (const cell of pinned)
    overlay.append(onCell(look, cell, svg("circle", { class: "pin", cx: -12, cy: -12, r: 3 })));
  return overlay;
}
