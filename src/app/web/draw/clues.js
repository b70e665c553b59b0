// Draws what a player of a pencil puzzle reads: regions, numbers in cells, and lists along the edges.

import { bordersPath } from "./cell.js";
import { svg } from "./dom.js";
import { CELL } from "./look.js";
import { fittedText } from "./piece.js";

/** @import { Look } from "./look.js" */
/** @import { EdgeClue } from "./types.js" */

/** The room for a number of an edge list, and its distance from the board. */
const EDGE_ROOM = { digit: 17, gap: 14, height: 28, margin: 9, type: 25 };

/** Where a clue stands in a wall, by the way that it points. @type {Record<string, number[] | undefined>} */
const POINTING_PLACES = { right: [8.5, -8], down: [-8.5, 9], left: [-8.5, 9], up: [8.5, -8] };

/** Where the clues of several maps stand in a cell that is written in. */
const CORNER_PLACES = [
  [-11, -11.5],
  [11, 11.5],
  [11, -11.5],
  [-11, 11.5],
];

/** Long rows with lists are counted in groups of this many cells. */
const COUNTING_GROUP = 5;

/** @param {EdgeClue} edge */
export const isOfRow = ({ side }) => side === "left" || side === "right";

/**
 * The first way of dividing the board has thick borders. Any other, such as cages among boxes, is dashed.
 * @param {Look} look
 */
export function drawRegions(look) {
  const { scenery, clues, points, width, height } = look.scene;
  const divisions = scenery.boxes ? [scenery.boxes, ...clues.regions] : clues.regions;
  const isLong = clues.edges.length > 0 && Math.max(width, height) >= 2 * COUNTING_GROUP;
  if (divisions.length === 0 && isLong && !look.isStaggered) {
    const groups = points.map((point) => `${point.map((at) => Math.floor(at / COUNTING_GROUP))}`);
    return [svg("path", { class: "guides", d: bordersPath(look, groups, 0) })];
  }
  return divisions.map((regions, rank) =>
    svg("path", { class: rank === 0 ? "boxes" : "cages", d: bordersPath(look, regions, 3 * rank) }),
  );
}

/**
 * The clues of one cell, to lie over its piece.
 * @param {Look} look
 * @param {number} cell
 * @param {number | null} symbol
 */
export function drawCellClues(look, cell, symbol) {
  const { clues, pencil, start } = look.scene;
  const piece = symbol === null ? undefined : look.pieces[symbol];
  const isDeep = piece && !["none", "sign", "floor"].includes(piece.form) && !piece.dark;
  const style = isDeep ? "clue on-deep" : "clue on-pale";
  const isWall = !look.isOpen(cell) && ["wall", "shade"].includes(piece?.form ?? "");
  // The middle is free only if nothing with a face of its own can come to stand there.
  const isMiddleFree =
    clues.maps.length === 1 &&
    clues.regions.length === 0 &&
    [...(pencil?.symbols ?? [null]), start.cells[cell]].every(
      (it) =>
        it !== null &&
        !look.pieces[it].text &&
        ["none", "shade", "wall", "floor"].includes(look.pieces[it].form),
    );
  const shown = clues.maps.flatMap(({ values, toward }, rank) => {
    const value = values[cell];
    return value === null ? [] : { value, rank, pointing: isWall && POINTING_PLACES[toward ?? ""] };
  });
  const texts = shown.map(({ value, rank, pointing }) => {
    if (!pointing && isMiddleFree) return fittedText(value, CELL - 8, 22, style);
    const [x, y] = pointing || CORNER_PLACES[rank % CORNER_PLACES.length];
    const text = pointing ? fittedText(value, 20, 15, style) : fittedText(value, 17, 12, `${style} corner`);
    text.setAttribute("transform", `translate(${x} ${y})`);
    return text;
  });
  const isSplit = shown.some(({ pointing }) => pointing) && !look.isStaggered;
  return isSplit ? [svg("path", { class: "split-cell", d: "M-19-19 19 19" }), ...texts] : texts;
}

/**
 * Where each number of an entry stands. They read from left to right or from the top down, whatever the side.
 * @param {Look} look
 * @param {EdgeClue} edge
 */
function placeEntry(look, edge) {
  const { side, line, numbers } = edge;
  const { centres, scene, isStaggered } = look;
  const axis = isOfRow(edge) ? 0 : 1;
  const outward = side === "left" || side === "up" ? -1 : 1;
  const cells = centres.filter((_, cell) => scene.points[cell][1 - axis] === line);
  const end = [...(outward < 0 ? cells[0] : cells[cells.length - 1])];
  // The entries stay in line, even where gaps shorten a row.
  if (!isStaggered)
    end[axis] = centres.reduce((far, at) => (outward * (at[axis] - far) > 0 ? at[axis] : far), end[axis]);
  const slant = isStaggered && axis === 1 ? -1 / Math.sqrt(3) : 0;
  let distance = (axis === 0 ? look.cellWidth : CELL) / 2 + EDGE_ROOM.margin;
  const placed = (outward < 0 ? numbers.toReversed() : numbers).map((number) => {
    const room = axis === 0 ? EDGE_ROOM.digit * number.length + EDGE_ROOM.gap : EDGE_ROOM.height;
    const offset = outward * (distance + room / 2);
    distance += room;
    const [x, y] = axis === 0 ? [end[0] + offset, end[1]] : [end[0] + slant * offset, end[1] + offset];
    return { number, x, y, width: axis === 0 ? room : CELL - 9 };
  });
  return outward < 0 ? placed.reverse() : placed;
}

/** @type {WeakMap<Look, ReturnType<typeof placeEntry>[]>} */
const placedEntries = new WeakMap();

/** @param {Look} look */
function entriesOf(look) {
  const entries = placedEntries.get(look) ?? look.scene.clues.edges.map((edge) => placeEntry(look, edge));
  placedEntries.set(look, entries);
  return entries;
}

/**
 * The rectangle that each number of the edge lists fills.
 * @param {Look} look
 */
export const edgeNumberBounds = (look) =>
  entriesOf(look)
    .flat()
    .map(({ x, y, width }) => ({
      left: x - width / 2,
      right: x + width / 2,
      top: y - EDGE_ROOM.height / 2,
      bottom: y + EDGE_ROOM.height / 2,
    }));

/** @param {Look} look */
export const drawEdgeLists = (look) =>
  entriesOf(look).map((entry, index) =>
    svg(
      "g",
      { class: `edge ${look.scene.clues.edges[index].side}` },
      ...entry.map(({ number, x, y, width }) => {
        const text = fittedText(number, width, EDGE_ROOM.type, "on-pale");
        text.setAttribute("transform", `translate(${x} ${y})`);
        return text;
      }),
    ),
  );

/**
 * The entries of a cell's row and its column.
 * @param {Look} look
 * @param {number} cell
 */
export const edgesAt = ({ scene }, cell) =>
  scene.clues.edges.filter((edge) => edge.line === scene.points[cell][isOfRow(edge) ? 1 : 0]);

/**
 * What a screen reader says of the clues that bear on a cell.
 * @param {Look} look
 * @param {number} cell
 */
export function describeClues(look, cell) {
  const { clues, points } = look.scene;
  const edges = edgesAt(look, cell).map(({ side, numbers }) => `${side} ${numbers.join(" ")}`);
  return [
    ...clues.regions.map((regions) => `region of (${points[regions[cell]].join(", ")})`),
    ...clues.maps.flatMap(({ name, values }) => (values[cell] === null ? [] : `${name} ${values[cell]}`)),
    ...edges,
  ];
}
