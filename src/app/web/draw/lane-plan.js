// Shares out a lane's room. A board is drawn large enough to read, or else left out.

import { legibilityOf } from "./legible.js";

/** @import { Look } from "./look.js" */

/** All in rems. `chrome` is the heading and the status; `words` is a strip without boards. */
const ROOM = {
  chrome: 5.4,
  words: 3,
  caption: 2.7,
  margin: 1.4,
  narrowestChip: 6.2,
  band: 5.5,
  fewestDots: 4,
};

/** A cell of the state taken is no larger than this many rems to the unit. */
const LARGEST_SCALE = 0.1;

/** More cells than this would not play smoothly, a dozen times over. */
const MOST_CELLS_IN_CLOSE_UP = 400;

/**
 * @typedef {object} Plan
 * @property {"graph" | "close-up" | "dots"} picture What the canvas holds.
 * @property {boolean} isStacked Whether the state taken is above the tree, and not beside it.
 * @property {boolean} listsBoards Whether strips show states, or only name them.
 * @property {number} small Rems to the unit.
 * @property {number} large Likewise, for the state taken.
 * @property {{width: number, height: number}} board A small one, in pixels.
 * @property {number} rem
 */

export const remSize = () => parseFloat(getComputedStyle(document.documentElement).fontSize);

/**
 * @param {Look} look
 * @param {HTMLElement} lane
 * @param {number} stageWidth The pixels that the table leaves for the picture.
 * @param {boolean} onGraph
 * @returns {Plan}
 */
export function planLane(look, lane, stageWidth, onGraph) {
  const rem = remSize();
  const { width, height, scale: small } = legibilityOf(look);
  const board = { width: width * small * rem, height: height * small * rem };
  const common = { small, board, rem };
  if (onGraph) return { ...common, picture: "graph", isStacked: false, listsBoards: true, large: small };

  // In a narrow lane the counters and the legend each take another line.
  const chrome = ROOM.chrome * (lane.clientWidth < 32 * rem ? 1.3 : 1);
  const [across, down] = [stageWidth / rem, lane.clientHeight / rem - chrome];
  const column = Math.max(width * small + ROOM.margin, ROOM.narrowestChip);
  const row = height * small + ROOM.caption;
  /** The scale at which the state taken fills a box. */
  const filling = (/** @type {number} */ wide, /** @type {number} */ high) =>
    Math.min(LARGEST_SCALE, (wide - ROOM.margin) / width, (high - ROOM.caption - ROOM.margin) / height);

  const isStacked = across < Math.max(3.6 * column, 32);
  const band = isStacked ? Math.max(row + ROOM.margin, ROOM.band, 0.3 * down) : 0;
  const fits = (/** @type {number} */ strip) => band + 2 * row + strip <= down;
  if (fits(ROOM.words) && 1.9 * column <= across && look.scene.points.length <= MOST_CELLS_IN_CLOSE_UP) {
    const listsBoards = fits(row - 1);
    const leftOver = Math.min(down - 2 * row - (listsBoards ? row - 1 : ROOM.words), 0.42 * down);
    const large = isStacked ? filling(0.62 * across, leftOver) : filling(0.26 * across, 0.55 * down);
    return { ...common, picture: "close-up", isStacked, listsBoards, large: Math.max(large, small) };
  }
  const isUpright = across < 32;
  const high = down - 2 * ROOM.words;
  const roomy = isUpright ? filling(across, 0.65 * high) : filling(0.5 * across, high);
  // The tree's dots give way to a board that needs the room.
  const most = isUpright ? filling(across, high - ROOM.fewestDots) : filling(across - 10, high);
  const large = Math.max(roomy, Math.min(small, most), 0.001);
  return { ...common, picture: "dots", isStacked: isUpright, listsBoards: false, large };
}
