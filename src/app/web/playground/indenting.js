// Indents the rows of a picture as one block. A row that begins with spaces counts as indented already, so indenting
// only the others would shift them against it, and make another level.

import { KEYWORDS } from "./colours.js";
import { withoutPackText } from "./pack-text.js";

/** @typedef {{from: number, to: number, text: string}} Edit */

const INDENT = "  ";
const STATEMENT = new RegExp(`^(?:${KEYWORDS})\\b`);
/** The first line of a statement whose picture is on the lines below. */
const WITH_PICTURE = /^(?:(?:level|goal)\s*("[^"]*")?|start|map\s+\w+)\s*(\/\/.*)?$/;
/** In a PuzzleScript game, `goal` may be the name of an object. */
const GAME = /^\s*collisionlayers\s*$/im;

/** @param {string} line */
const isCode = (line) => line.trim() !== "" && !line.startsWith("//");

/** @param {string} line */
const isOutdented = (line) => isCode(line) && /^\S/.test(line);

/** @param {string} line */
const indented = (line) => (isCode(line) ? INDENT + line : line);

/** @type {(text: string, position: number) => number} */
const lineStart = (text, position) => text.slice(0, position).lastIndexOf("\n") + 1;

/** @type {(text: string, position: number) => number} */
const lineEnd = (text, position) => `${text}\n`.indexOf("\n", position);

/**
 * A copy from a rule file often begins at its first cell, and only its other rows bring their indentation.
 * @param {string[]} lines
 */
function beginsAtFirstCell(lines) {
  const [first = "", ...others] = lines.filter(isCode);
  return isOutdented(first) && others.every((row) => row.startsWith(INDENT) || row.startsWith("\t"));
}

/** @param {string[]} rows */
function indentedPicture(rows) {
  if (!rows.some(isOutdented)) return rows;
  return beginsAtFirstCell(rows)
    ? rows.map((row) => (isOutdented(row) ? INDENT + row : row))
    : rows.map(indented);
}

/**
 * The lines, with each picture indented if any of its rows starts in the first column.
 * @param {string[]} lines
 * @param {string} heading The first line of the statement that they begin in.
 */
function withPicturesIndented(lines, heading) {
  const blocks = [{ heading, rows: /** @type {string[]} */ ([]) }];
  for (const line of lines) {
    if (STATEMENT.test(line)) blocks.push({ heading: line, rows: [] });
    else blocks[blocks.length - 1].rows.push(line);
  }
  return blocks.flatMap(({ heading, rows }, index) => {
    const pictures =
      WITH_PICTURE.test(heading) && rows.some(isOutdented)
        ? withoutPackText(rows, heading.startsWith("level")).map(indentedPicture)
        : [rows];
    const mended = pictures.flatMap((picture, number) => (number === 0 ? picture : ["level", ...picture]));
    return index === 0 ? mended : [heading, ...mended];
  });
}

/**
 * What a paste should do in place of the usual, if it brings the rows of a picture.
 * @param {string} text
 * @param {Edit} paste
 * @returns {Edit | undefined}
 */
export function editForPaste(text, { from, to, text: pasted }) {
  if (GAME.test(`${text}\n${pasted}`)) return undefined;
  const lines = pasted.split("\n");
  const before = text.slice(lineStart(text, from), from);
  const isFirstRowPlaced = /^\s/.test(before) && beginsAtFirstCell(withoutPackText(lines, false)[0]);
  if (lines.filter(isCode).length < 2 || isFirstRowPlaced) return undefined;
  const heading =
    text
      .slice(0, from)
      .split("\n")
      .findLast((line) => STATEMENT.test(line)) ?? "";
  const mended = withPicturesIndented(lines, heading).join("\n");
  // Spaces that were typed before the caret would shift the first row alone.
  if (before.trim() === "" && (mended !== pasted || WITH_PICTURE.test(heading)))
    return { from: from - before.length, to, text: mended };
  if (mended === pasted) return undefined;
  if (WITH_PICTURE.test(before)) return { from, to, text: `\n${mended.replace(/^\n/, "")}` };
  return { from, to, text: [lines[0], ...mended.split("\n").slice(1)].join("\n") };
}

/**
 * What Tab does. In a picture with a row in the first column it indents that picture. Otherwise it indents the lines
 * that are selected, or with Shift takes their common indentation back. With no such lines it is left to move the focus.
 * @param {string} text
 * @param {{from: number, to: number, isBack: boolean}} press
 * @returns {Edit | undefined}
 */
export function editForTab(text, { from, to, isBack }) {
  const lines = text.split("\n");
  const caret = text.slice(0, from).split("\n").length - 1;
  const top = lines.findLastIndex((line, index) => index <= caret && STATEMENT.test(line));
  const next = lines.findIndex((line, index) => index > caret && STATEMENT.test(line));
  const rows = lines.slice(top + 1, next < 0 ? undefined : next);
  if (!isBack && !GAME.test(text) && top >= 0 && WITH_PICTURE.test(lines[top]) && rows.some(isOutdented)) {
    const start = lines.slice(0, top + 1).join("\n").length + 1;
    return {
      from: start,
      to: start + rows.join("\n").length,
      text: withPicturesIndented(rows, lines[top]).join("\n"),
    };
  }
  if (!text.slice(from, to).includes("\n")) return undefined;
  const [start, end] = [lineStart(text, from), lineEnd(text, to - 1)];
  const chosen = text.slice(start, end).split("\n");
  const spare = Math.min(INDENT.length, ...chosen.filter(isCode).map((line) => line.search(/[^ ]/)));
  const moved = chosen.map(isBack ? (line) => (isCode(line) ? line.slice(spare) : line) : indented);
  return { from: start, to: end, text: moved.join("\n") };
}
