// Draws a search tree: boards while they can be read, then dots, beside a chart of its states by depth.

import { grouped, svg } from "./dom.js";
import { drawState, frameOf } from "./picture.js";
import { arrange, levelsOf, priorityOf, squeeze } from "./tree.js";

/** @import { Look } from "./look.js" */
/** @import { Branch } from "./tree.js" */

const CHART = { width: 104, top: 26, barLeft: 32, barWidth: 62 };

const COMFORTABLE_SCALE = 0.5;

/** @typedef {(branch: Branch) => [number, number]} Placing */

/**
 * A bar for each level, in line with that level's nodes.
 * @param {number[]} counts
 * @param {number} rowHeight
 */
function drawDepthChart(counts, rowHeight) {
  const most = Math.max(...counts, 4);
  const labelEvery = Math.ceil(15 / rowHeight);
  const height = Math.max(Math.min(rowHeight - 2, 18), Math.min(rowHeight, 2));
  const chart = svg("g", { class: "depths" });
  chart.append(svg("text", { x: 8, y: 14, class: "heading" }, "States by depth"));
  counts.forEach((count, level) => {
    const y = CHART.top + (level + 0.5) * rowHeight;
    const width = Math.max((CHART.barWidth * count) / most, 1);
    chart.append(svg("rect", { x: CHART.barLeft, y: y - height / 2, width, height }));
    if (level % labelEvery !== 0) return;
    chart.append(
      svg("text", { x: CHART.barLeft - 5, y, class: "level" }, `${level}`),
      svg("text", { x: CHART.barLeft + 4, y }, grouped(count)),
    );
  });
  return chart;
}

/**
 * @param {Branch[]} branches
 * @param {Placing} at
 * @param {number} above How far an edge ends above a node's centre.
 * @param {number} below How far it starts below one.
 */
function edgePath(branches, at, above, below) {
  const edge = (/** @type {Branch} */ branch) => {
    if (!branch.parent) return "";
    const [[x0, y0], [x1, y1]] = [at(branch.parent), at(branch)];
    const middle = (y0 + below + y1 - above) / 2;
    return `M${x0} ${y0 + below}C${x0} ${middle} ${x1} ${middle} ${x1} ${y1 - above}`;
  };
  return branches.map(edge).join("");
}

/**
 * @param {Branch[]} branches
 * @param {Placing} at
 * @param {number} r
 */
function dotPath(branches, at, r) {
  const dot = (/** @type {number[]} */ [x, y]) =>
    `M${x - r} ${y}a${r} ${r} 0 1 0 ${2 * r} 0a${r} ${r} 0 1 0 ${-2 * r} 0`;
  return branches.map(at).map(dot).join("");
}

/**
 * @param {Look} look
 * @param {Branch[]} branches
 * @param {{taken: Branch | undefined, solved: boolean, strategy: string, width: number, height: number}} view
 */
export function drawTree(look, branches, { taken, solved, strategy, width, height }) {
  const tidyColumns = arrange(branches);
  const rows = levelsOf(branches);
  const [levels, counts] = [rows.length, rows.map((row) => row.length)];
  const frame = frameOf(look);
  const room = { width: width - CHART.width - 12, height: height - CHART.top - 10 };
  const scored = branches.some(({ node }) => node.f !== null || node.g !== node.depth);
  const scoreHeight = scored ? 15 : 0;
  // A tidy tree is squeezed once its boards would be too small to read from the back of a room.
  const comfortable = room.width / (COMFORTABLE_SCALE * frame.width + 9);
  const fewestColumns = Math.min(tidyColumns, Math.max(comfortable, ...counts));
  const scale = Math.min(
    (room.width / fewestColumns - 9) / frame.width,
    ((0.76 * room.height) / levels - scoreHeight - 3) / frame.height,
    Math.min(0.85, 130 / frame.height),
  );
  const wordy = look.surface === "plain" || look.scene.counters.length > 0;
  const legible = wordy ? 0.42 : look.surface === "tray" ? 0.24 : 0.16;
  const asBoards = scale >= legible && branches.length * look.scene.points.length <= 4000;
  const columns = asBoards ? fewestColumns : tidyColumns;
  if (columns < tidyColumns) squeeze(rows, tidyColumns, columns);
  const [boxWidth, boxHeight] = asBoards ? [frame.width * scale, frame.height * scale] : [0, 0];
  const columnWidth = Math.min(room.width / columns, boxWidth + 44);
  const rowHeight = Math.min(room.height / levels, boxHeight + scoreHeight + 56);
  const left = CHART.width + 6 + (room.width - columns * columnWidth) / 2;
  /** @type {Placing} */
  const at = ({ x, level }) => [left + (x + 0.5) * columnWidth, CHART.top + (level + 0.5) * rowHeight];

  const path = [];
  for (let branch = taken ?? null; branch; branch = branch.parent) path.push(branch);
  const [above, below] = asBoards ? [boxHeight / 2 + 2, boxHeight / 2 + 2 + scoreHeight] : [0, 0];
  const tree = svg(
    "svg",
    { class: solved ? "tree solved" : "tree", role: "img", viewBox: `0 0 ${width} ${height}` },
    drawDepthChart(counts, rowHeight),
    svg("path", { class: "edges", d: edgePath(branches, at, above, below) }),
    svg("path", { class: "edges path", d: edgePath(path, at, above, below) }),
  );
  tree.setAttribute(
    "aria-label",
    `A search tree of ${grouped(branches.length)} states, ${levels - 1} moves deep`,
  );

  if (!asBoards) {
    const r = Math.max(1.2, Math.min(6, columnWidth * 0.36, rowHeight * 0.36));
    const dots = (/** @type {string} */ kind, /** @type {Branch[]} */ some, radius = r) =>
      svg("path", {
        class: `node ${kind}`,
        d: dotPath(some, at, radius),
        "stroke-width": Math.min(1.6, radius / 2),
      });
    const [expanded, waiting] = [true, false].map((is) =>
      branches.filter((branch) => branch.expanded === is),
    );
    tree.append(
      dots("expanded", expanded),
      dots("waiting", waiting),
      dots("taken", taken ? [taken] : [], r + 4),
    );
    return tree;
  }
  for (const branch of branches) {
    const [x, y] = at(branch);
    const box = { x: x - boxWidth / 2, y: y - boxHeight / 2, width: boxWidth, height: boxHeight };
    const board = drawState(look, branch.node.state);
    for (const [name, value] of Object.entries(box)) board.setAttribute(name, `${value}`);
    const kind = branch === taken ? "taken" : branch.expanded ? "expanded" : "waiting";
    const outline = { x: box.x - 2, y: box.y - 2, width: boxWidth + 4, height: boxHeight + 4, rx: 6 };
    tree.append(svg("rect", { class: `box ${kind}`, ...outline }), board);
    const score = priorityOf(branch.node, strategy);
    if (scored) tree.append(svg("text", { class: "score", x, y: y + boxHeight / 2 + 11 }, score));
  }
  return tree;
}
