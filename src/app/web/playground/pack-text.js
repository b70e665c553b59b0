// Tells the rows of pasted levels from the titles and remarks that a pack has among them. Left as it is, such a line
// would be read as one more row of the board.

import { KEYWORDS } from "./colours.js";

/** A title or a remark that says what it is. */
const REMARK = /^(?:;|[A-Z]\w+:|(?:Level|Puzzle|Grid) #?\d+\s*$)/;
const WALLED_ROW = /^[\s_-]*[#%*].*[#%*][\s_-]*(\/\/.*)?$/;
const OUTER_WALL = /^[\s_#%*-]+$/;
/** A level's own goal or data. */
const INNER_STATEMENT = new RegExp(`^\\s+(?:${KEYWORDS})\\b`);

/** @param {string} line */
const isSkipped = (line) => /^\s*(\/\/|$)/.test(line);

/** @param {string} line */
const asComment = (line) => `// ${line.trim().replace(/^;\s*/, "")}`;

/**
 * Where each run of walled rows begins. There are none unless each run is closed at its top and its bottom.
 * @param {string[]} lines
 */
function startsOfRooms(lines) {
  const isRow = lines.map((line) => WALLED_ROW.test(line));
  const starts = [...lines.keys()].filter((index) => isRow[index] && !isRow[index - 1]);
  /** @param {number} start */
  const isClosed = (start) => {
    const end = [...isRow, false].indexOf(false, start);
    return end - start > 2 && OUTER_WALL.test(lines[start]) && OUTER_WALL.test(lines[end - 1]);
  };
  return starts.every(isClosed) ? starts : [];
}

/**
 * The lines of each picture, with its titles and remarks as comments. Only walls show where a picture ends, so other
 * pictures are never parted, and only a line that says so is taken for a remark among them.
 * @param {string[]} pasted
 * @param {boolean} mayBeSeveral
 */
export function withoutPackText(pasted, mayBeSeveral) {
  const lines = pasted.map((line) => (REMARK.test(line) ? asComment(line) : line));
  const isOutside = (/** @type {string} */ line) => !isSkipped(line) && !WALLED_ROW.test(line);
  const isText = (/** @type {string} */ line) => /[\p{L}\d]/u.test(line) && !INNER_STATEMENT.test(line);
  const starts = startsOfRooms(lines);
  if (starts.length === 0 || !lines.filter(isOutside).every(isText)) return [lines];
  const marked = lines.map((line) => (isOutside(line) ? asComment(line) : line));
  const cuts = [0, ...(mayBeSeveral ? starts.slice(1) : [])];
  return cuts.map((cut, index) => marked.slice(cut, cuts[index + 1]));
}
