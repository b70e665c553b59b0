// A whole search tree as dots, beside a chart of its states by depth.

import { grouped, svg } from "./dom.js";
import { edgePath } from "./tree-layout.js";

/** @import { Moment } from "./search-log.js" */
/** @import { Branch } from "./tree.js" */

/** In rems. */
const DEPTH_CHART = { top: 1.3, barWidth: 2.6, line: 1 };

/**
 * The rems that the labels of the depths need.
 * @param {number} deepest
 */
export const gutterFor = (deepest) => 0.3 + 0.55 * Math.max(`${deepest}`.length, 2);

/**
 * A bar for each level, in line with that level's nodes.
 * @param {number[]} counts
 * @param {number} rowHeight
 * @param {number} rem
 */
function drawDepthChart(counts, rowHeight, rem) {
  const most = Math.max(...counts, 4);
  const labelEvery = Math.ceil((DEPTH_CHART.line * rem) / rowHeight);
  const height = Math.max(Math.min(rowHeight - 2, 1.2 * rem), Math.min(rowHeight, 2));
  const x = (gutterFor(counts.length - 1) + 0.4) * rem;
  const chart = svg("g", { class: "depths" });
  chart.append(svg("text", { x: 8, y: 0.55 * rem, class: "heading" }, "States by depth"));
  counts.forEach((count, level) => {
    const y = DEPTH_CHART.top * rem + (level + 0.5) * rowHeight;
    const width = Math.max((DEPTH_CHART.barWidth * rem * count) / most, 1);
    chart.prepend(svg("rect", { x, y: y - height / 2, width, height }));
    if (level % labelEvery !== 0) return;
    chart.append(
      svg("text", { x: x - 5, y, class: "level" }, `${level}`),
      svg("text", { x: x + 4, y }, grouped(count)),
    );
  });
  return chart;
}

/**
 * @param {Moment} moment Its branches are arranged.
 * @param {number} columns How many they take.
 * @param {{width: number, height: number, rem: number}} room
 * @param {Branch[]} closeUp Those that are also drawn as boards.
 */
export function drawTree({ branches, way, focus, step, meeting, isSolved }, columns, room, closeUp = []) {
  const { width, height, rem } = room;
  /** @type {number[]} */
  const counts = [];
  for (const { level } of branches) counts[level] = (counts[level] ?? 0) + 1;
  const [chartWidth, top] = [
    (gutterFor(counts.length - 1) + 0.4 + DEPTH_CHART.barWidth) * rem + 4,
    DEPTH_CHART.top * rem,
  ];
  const across = Math.max(width - chartWidth - 10, 1);
  const columnWidth = Math.min(across / columns, 5 * rem);
  const rowHeight = Math.min(Math.max(height - top - 8, 1) / counts.length, 5 * rem);
  const left = chartWidth + (across - columns * columnWidth) / 2;
  const at = (/** @type {Branch} */ { x, level }) => [
    left + (x + 0.5) * columnWidth,
    top + (level + 0.5) * rowHeight,
  ];

  const r = Math.max(1.2, Math.min(0.5 * rem, columnWidth * 0.36, rowHeight * 0.3));
  const dots = (/** @type {string} */ kind, /** @type {Branch[]} */ some, radius = r) => {
    const arc = (/** @type {number} */ dx) => `a${radius} ${radius} 0 1 0 ${dx} 0`;
    const d = some.map(at).map(([x, y]) => `M${x - radius} ${y}${arc(2 * radius)}${arc(-2 * radius)}`);
    return svg("path", { class: `node ${kind}`, d: d.join(""), "stroke-width": Math.min(1.6, radius / 2) });
  };
  const standing = (/** @type {string[]} */ ...kinds) => branches.filter((it) => kinds.includes(it.standing));
  const label = `A search tree of ${grouped(branches.length)} states, ${counts.length - 1} moves deep`;
  return svg(
    "svg",
    {
      class: isSolved ? "tree solved" : "tree",
      role: "img",
      viewBox: `0 0 ${width} ${height}`,
      "aria-label": label,
    },
    drawDepthChart(counts, rowHeight, rem),
    dots("in-view", closeUp, r + 4),
    svg("path", { class: "edges", d: edgePath(branches, at) }),
    svg("path", { class: "edges path", d: edgePath(way, at) }),
    dots("gone", standing("replaced", "forgotten", "dropped")),
    dots("expanded", standing("expanded")),
    dots("waiting", standing("waiting")),
    dots("taken", step ? [focus] : [], r + 2.5),
    dots("meeting", meeting?.sides ?? [], r + 2.5),
  );
}
