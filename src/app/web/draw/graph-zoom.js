// A large graph is drawn small, so its nodes and costs grow into the room between them.

/** @import { Box, Layout } from "./types.js" */

/** Beyond this the links would be hard to follow. */
const MOST_ZOOM = 1.35;

/** Any graph that is smaller is shown large enough as it is. */
const ROOMY_AREA = 850 * 360;

/** @param {Box} box */
export const middleOf = ({ x, y, width, height }) => [x + width / 2, y + height / 2];

/**
 * How many times larger two boxes could be about their centres before they touch.
 * @param {Box} one
 * @param {Box} other
 */
function clearance(one, other) {
  const [[x0, y0], [x1, y1]] = [middleOf(one), middleOf(other)];
  return (
    2 *
    Math.max(Math.abs(x1 - x0) / (one.width + other.width), Math.abs(y1 - y0) / (one.height + other.height))
  );
}

/**
 * The part of a curve that lies before the grown node at its end, so that an arrow's head stays in sight.
 * @param {[number, number][]} curve
 * @param {Box[]} nodes
 * @param {number} zoom
 * @returns {[number, number][]}
 */
function trimmed([from, control, to], nodes, zoom) {
  /** @type {(a: number[], b: number[], t: number) => [number, number]} */
  const between = (a, b, t) => [a[0] + t * (b[0] - a[0]), a[1] + t * (b[1] - a[1])];
  const at = (/** @type {number} */ t) => between(between(from, control, t), between(control, to, t), t);
  /** @type {(point: number[], node: Box) => number} */
  const distance = ([x, y], node) => clearance({ x, y, width: 0, height: 0 }, node);
  const end = nodes.reduce((best, node) => (distance(to, node) < distance(to, best) ? node : best));
  let t = 1;
  while (t > 0.6 && distance(at(t), end) < zoom * distance(to, end)) t -= 0.01;
  return [from, between(from, control, t), at(t)];
}

/**
 * @param {Layout} layout
 * @returns {Layout & {zoom: number}} Its nodes and costs are to be drawn `zoom` times as large as their boxes.
 */
export function zoomed(layout) {
  const { frame, nodes, costs, curves } = layout;
  let zoom = frame.width * frame.height > ROOMY_AREA ? MOST_ZOOM : 1;
  // A cost's figures do not fill its box.
  const figures = costs.map(({ x, y, width, height }) => ({
    x: x + 4,
    y: y + 4,
    width: width - 8,
    height: height - 8,
  }));
  const boxes = [...nodes, ...figures];
  boxes.forEach((one, index) => {
    for (const other of boxes.slice(0, index)) zoom = Math.max(1, Math.min(zoom, clearance(one, other)));
  });
  const edge = (/** @type {"x" | "y"} */ axis, /** @type {"width" | "height"} */ side) => {
    const [starts, ends] = [1 - zoom, 1 + zoom].map((by) =>
      nodes.map((box) => box[axis] + (by * box[side]) / 2),
    );
    const start = Math.min(frame[axis], Math.min(...starts) - 5 * zoom);
    return [start, Math.max(frame[axis] + frame[side], Math.max(...ends) + 5 * zoom) - start];
  };
  const [[x, width], [y, height]] = [edge("x", "width"), edge("y", "height")];
  return {
    ...layout,
    frame: { x, y, width, height },
    curves: /** @type {Layout["curves"]} */ (curves.map((it) => trimmed(it, nodes, zoom))),
    zoom,
  };
}
