// The shape of a cell, which is a square or a hexagon, and the borders that run between cells.

import { CELL } from "./look.js";

/** @import { Look } from "./look.js" */

/** @typedef {{step: [number, number], from: number[]}} Side The way to the cell across it, and its first corner. */

const HEXAGON_RADIUS = CELL / Math.sqrt(3);

/** Clockwise, on a hexagon that stands on a corner. @type {Side[]} */
const HEXAGON_SIDES = [
  { step: [1, 0], from: [CELL / 2, -HEXAGON_RADIUS / 2] },
  { step: [1, 1], from: [CELL / 2, HEXAGON_RADIUS / 2] },
  { step: [0, 1], from: [0, HEXAGON_RADIUS] },
  { step: [-1, 0], from: [-CELL / 2, HEXAGON_RADIUS / 2] },
  { step: [-1, -1], from: [-CELL / 2, -HEXAGON_RADIUS / 2] },
  { step: [0, -1], from: [0, -HEXAGON_RADIUS] },
];

/**
 * @param {number} width
 * @returns {Side[]} Clockwise.
 */
const boxSides = (width) => [
  { step: [1, 0], from: [width / 2, -CELL / 2] },
  { step: [0, 1], from: [width / 2, CELL / 2] },
  { step: [-1, 0], from: [-width / 2, CELL / 2] },
  { step: [0, -1], from: [-width / 2, -CELL / 2] },
];

/**
 * @param {number[]} centre
 * @param {number} margin How far it stays inside its cell.
 */
export function hexagonPath([x, y], margin) {
  const scale = 1 - (2 * margin) / CELL;
  return `M${HEXAGON_SIDES.map(({ from }) => [x + from[0] * scale, y + from[1] * scale]).join("L")}z`;
}

/**
 * The borders of some regions.
 * @param {Look} look
 * @param {(number | string)[]} regions Each cell's.
 * @param {number} inset How far inside its region a border runs.
 */
export function bordersPath(look, regions, inset) {
  const sides = look.isStaggered ? HEXAGON_SIDES : boxSides(look.cellWidth);
  const overhang = inset * Math.tan(Math.PI / sides.length);
  /** @type {(cell: number, side: Side) => number | undefined} */
  const fellowAcross = (cell, { step }) => {
    const other = look.beside(cell, ...step);
    return other !== undefined && regions[other] === regions[cell] ? other : undefined;
  };
  /**
   * An inset border stops short of an outer corner, and goes on past an inner one.
   * @type {(cell: number, side: Side, adjoining: Side) => number}
   */
  const extension = (cell, side, adjoining) => {
    const fellow = fellowAcross(cell, adjoining);
    if (fellow === undefined) return -overhang;
    return look.isStaggered || fellowAcross(fellow, side) !== undefined ? overhang : 0;
  };
  const borders = look.centres.flatMap(([x, y], cell) =>
    sides.flatMap((side, index) => {
      if (fellowAcross(cell, side) !== undefined) return [];
      const [previous, next] = [sides.length - 1, 1].map((turn) => sides[(index + turn) % sides.length]);
      const along = next.from.map((at, axis) => at - side.from[axis]);
      const [dx, dy] = along.map((part) => part / Math.hypot(...along));
      /** @type {(corner: number[], shift: number) => number[]} */
      const end = ([u, v], shift) => [x + u + dx * shift - dy * inset, y + v + dy * shift + dx * inset];
      return `M${end(side.from, -extension(cell, side, previous))}L${end(next.from, extension(cell, side, next))}`;
    }),
  );
  return borders.join("");
}
