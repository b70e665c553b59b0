// The part of a search tree around the state taken, with boards that can be read.

import { MOST_CHIPS } from "./chips.js";
import { grouped, html, svg } from "./dom.js";
import { arrange, edgePath, levelsOf, squeeze } from "./tree-layout.js";
import { gutterFor } from "./tree-picture.js";
import { lineOf } from "./tree.js";

/** @import { Chips } from "./chips.js" */
/** @import { Plan } from "./lane-plan.js" */
/** @import { Moment } from "./search-log.js" */
/** @import { Branch } from "./tree.js" */
/** @import { Successor } from "./types.js" */

/** In rems: what a chip adds to its board, and the shortest edge. */
const SPACING = { beside: 1.3, narrowest: 6.6, caption: 1.35, edge: 0.7, line: 0.95 };

/**
 * @typedef {object} Shown
 * @property {Branch} [branch] A successor that was dropped has none.
 * @property {Successor} [successor] If this step generated it.
 * @property {Shown | null} parent
 * @property {Shown[]} children
 * @property {number} level From the top of the picture.
 * @property {number} x
 */

/**
 * The most items that fit, around those that matter.
 * @template T
 * @param {T[]} items
 * @param {(item: T) => boolean} matters
 * @param {number} most
 */
function around(items, matters, most) {
  const [from, to] = [Math.max(items.findIndex(matters), 0), Math.max(items.findLastIndex(matters), 0)];
  const length = Math.max(most, Math.min(to - from + 1, MOST_CHIPS));
  const first = Math.max(0, Math.min(from, Math.round((from + to + 1 - length) / 2), items.length - length));
  return items.slice(first, first + length);
}

/**
 * Row by row, the nodes nearest to the way down to the focus. A node is shown only under its parent.
 * @param {Moment} moment Its branches are arranged.
 * @param {number} top
 * @param {number} rows
 * @param {number} columns
 */
function chooseShown({ branches, focus, taken, step }, top, rows, columns) {
  const line = new Set(lineOf(focus));
  const successors = step?.successors ?? [];
  /** @type {(parent: Shown | null, branch?: Branch, successor?: Successor) => Shown} */
  const shown = (parent, branch, successor) => {
    return { branch, successor, parent, children: [], level: parent ? parent.level + 1 : 0, x: 0 };
  };
  /** @param {Shown} parent */
  const under = (parent) => {
    const children = parent.branch?.children ?? [];
    if (parent.branch !== taken) return children.map((child) => shown(parent, child));
    const byId = new Map(children.map((child) => [child.node.id, child]));
    return successors.map((next) => shown(parent, byId.get(next.id), next));
  };
  const isOnLine = (/** @type {Shown} */ { branch }) => branch !== undefined && line.has(branch);
  const all = [];
  const highest = branches.filter(({ level }) => level === top).sort((a, b) => a.x - b.x);
  let row = highest.map((branch) => shown(null, branch));
  for (let level = 0; level < rows; level++) {
    row = around(row, row.some(isOnLine) ? isOnLine : ({ successor }) => successor !== undefined, columns);
    for (const one of row) one.parent?.children.push(one);
    all.push(...row);
    row = row.flatMap(under);
  }
  return all;
}

/**
 * @param {Shown} shown
 * @param {Moment} moment
 * @param {Chips} chips
 */
function chipOf({ branch, successor }, { taken, step, meeting }, chips) {
  if (successor) return chips.successor(successor);
  const { node, standing, backward } = /** @type {Branch} */ (branch);
  const isGone = standing !== "waiting" && standing !== "expanded";
  const meets = meeting?.sides.some((side) => side === branch);
  const words = [meets && "◆", chips.priorityOf(node), isGone && standing].filter(Boolean).join(" ");
  const current = step?.goal ? "current goal" : "current";
  const kind = step && branch === taken ? current : meets ? "meeting" : isGone ? "gone" : standing;
  return chips.of(node, backward ? `${kind} backward` : kind, [words]);
}

/**
 * @param {Moment} moment Its branches are arranged.
 * @param {Chips} chips
 * @param {Plan} plan
 * @param {{width: number, height: number}} room
 * @returns {{element: HTMLElement, middle: number, shown: Branch[]}} `middle` is how far across the focus is.
 */
export function drawCloseUp(moment, chips, { board, rem }, room) {
  const { focus, taken, step, branches, way } = moment;
  const [gutter, chipHeight] = [gutterFor(focus.level + 3) * rem, board.height + SPACING.caption * rem];
  const narrowest = Math.max(board.width + SPACING.beside * rem, SPACING.narrowest * rem);
  const fitting = Math.max(1, Math.floor((room.width - gutter) / narrowest));
  // The last row has a second line of words, in the place of its edges.
  const spare = room.height - SPACING.line * rem;
  const mostRows = Math.max(2, Math.floor(spare / (chipHeight + SPACING.edge * rem)));
  const lowest = focus.level + (focus === taken && step?.successors.length ? 1 : 0);
  const deepest = branches.reduce((most, { level }) => Math.max(most, level), lowest);
  const top = Math.max(0, lowest + 1 - mostRows);
  const all = chooseShown(moment, top, Math.min(mostRows, deepest + 1 - top), fitting);

  const tidy = arrange(all);
  const rows = levelsOf(all);
  const columns = Math.min(tidy, Math.max(fitting, ...rows.map((row) => row.length)));
  if (columns < tidy) squeeze(rows, tidy, columns);
  const pitch = Math.max(narrowest, Math.min((room.width - gutter) / columns, narrowest + 4 * rem));
  const rise = Math.max(
    chipHeight + SPACING.edge * rem,
    Math.min(spare / rows.length, chipHeight + 3.5 * rem),
  );
  const width = Math.max(room.width, gutter + columns * pitch);
  const left = (width + gutter - columns * pitch) / 2;
  const stub = Math.min(rise - chipHeight, rem);
  const at = (/** @type {Shown} */ { x, level }) => [left + (x + 0.5) * pitch, stub + level * rise];

  const onWay = new Set(way);
  const lit = all.filter(({ branch }) => branch && onWay.has(branch));
  /** Short edges say that the tree goes on, out of the picture. */
  const stubs = (/** @type {Shown[]} */ some) =>
    some.map((one) => (one.branch?.parent && !one.parent ? `M${at(one)}v${-stub}` : "")).join("");
  const [kept, dropped] = [all.filter(({ branch }) => branch), all.filter(({ branch }) => !branch)];
  const edges = svg(
    "svg",
    { width, height: stub + (rows.length - 1) * rise + chipHeight, "aria-hidden": "true" },
    svg("path", { class: "edges", d: edgePath(kept, at, chipHeight) + stubs(kept) }),
    svg("path", { class: "edges dropped", d: edgePath(dropped, at, chipHeight) }),
    svg("path", { class: "edges path", d: edgePath(lit, at, chipHeight) + stubs(lit) }),
    ...rows.map(([first], row) => svg("text", { x: 4, y: at(first)[1] + board.height / 2 }, `${top + row}`)),
  );
  const element = html("div", { class: moment.isSolved ? "close-up solved" : "close-up" }, edges);
  for (const one of all) {
    const chip = chipOf(one, moment, chips);
    const [x, y] = at(one);
    const offspring = step && one.branch === taken ? step.successors : (one.branch?.children ?? []);
    const hidden = offspring.length - one.children.length;
    if (hidden > 0) chip.append(html("small", { title: "Children out of view" }, `+${grouped(hidden)}`));
    Object.assign(chip.style, { left: `${x}px`, top: `${y}px`, maxWidth: `${pitch - 4}px` });
    element.append(chip);
  }
  const middle = at(all.find(({ branch }) => branch === focus) ?? all[0])[0];
  return { element, middle, shown: all.flatMap(({ branch }) => branch ?? []) };
}
