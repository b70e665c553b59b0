// Colours a rule file word by word. It only guesses what each word is; the compiler alone judges the file.

import { html, withCode } from "../draw/dom.js";

/** @import { Problem } from "../draw/types.js" */

/** The words that begin a statement, as alternatives of a pattern. */
export const KEYWORDS =
  "puzzle|param|board|alias|counter|let|start|goal|level|graph|rule|then|never|map|list|table|heuristic|look|expect";

const TOKENS = new RegExp(
  [
    /(?<comment>\/\/.*)/,
    /(?<quoted>"[^"]*"|'[^']*')/,
    new RegExp(
      String.raw`(?<statement>^(?:${KEYWORDS})\b|\b(?:param|counter|map|list|table|goal)(?<=^\s+\w+)(?= +[a-z"]\w))`,
    ),
    /(?<name>(?<=^(?:let|rule|heuristic|\s*(?:param|counter|map|list|table))\s+)[A-Za-z]\w*)/,
    /(?<keyword><?->|\b(?:if|do|cost|for|in|at|except|all|when|sorted|with|not|and|or|times|then|else|repeat)\b)/,
    // These are free for an author's own names, so they count only where the language gives them a meaning.
    /(?<joiner>\b(?:on(?<=^alias\b.*=.*)|(?:on|off)(?<=\([^()]+ \w+)|until(?<=\*\s+until)|level(?<=\bin\s+level))(?=\s+\S))/,
    /(?<action>\b(?:slide(?=\s+[^\s=])|nothing\b(?!\s*=))(?<=(?:\bdo\s|\bdo\b.*,)\s*\w+))/,
    /(?<heading>\b(?:ahead|back)\b(?<=\b(?:then|else)\b[^:]*\([\w\s]*)(?=[\w\s]*\)))/,
    /(?<known>\b(?:cycle|reverse|rotate|permute|count|sum|min|max|abs|line|ring|grid|torus|triangle|width|height)\b|\b(?:product|every|some|distinct|connected|runs|cell)(?=\()|\bhex(?<=^board\s+hex)\b)/,
    /(?<place>\b(?:(?:up|down)?(?:left|right)|up|down|any|mirrored|diagonals|here|matched|neighbou?rs|row|column)\b|\b(?:region|group)(?=\())/,
    /(?<variable>\?[a-z]?)/,
    /(?<number>\b\d+(?:\.\d+)?\b)/,
  ]
    .map(({ source }) => source)
    .join("|"),
  "g",
);

/**
 * One line, with the places of problems underlined.
 * @param {string} line
 * @param {number} offset Where the line begins in the file.
 * @param {Problem[]} problems
 */
function colourLine(line, offset, problems) {
  // The space at the end gives something to underline where a word is missing.
  const text = `${line} `;
  const styles = Array.from({ length: text.length }, () => "");
  for (const { index, groups = {}, 0: token } of line.matchAll(TOKENS)) {
    styles.fill(Object.keys(groups).find((kind) => groups[kind]) ?? "", index, index + token.length);
  }
  const element = html("div", { class: "line" });
  const remarks = [];
  for (const { place, warning, message } of problems) {
    if (!place || place.from >= offset + text.length || Math.max(place.to, place.from + 1) <= offset)
      continue;
    const [from, to] = [Math.max(place.from - offset, 0), Math.min(place.to - offset, text.length)];
    const kind = warning ? "warning" : "error";
    for (let at = from; at < Math.max(to, from + 1); at++) styles[at] += ` ${kind}`;
    if (place.from < offset) continue;
    element.classList.add(`has-${kind}`);
    remarks.push(html("span", { class: `remark ${kind}` }, ...withCode(place.label || message)));
  }
  for (let from = 0, to = 1; from < text.length; to++) {
    if (styles[to] === styles[from]) continue;
    element.append(html("span", { class: styles[from] }, text.slice(from, to)));
    from = to;
  }
  element.append(...remarks.slice(0, 1));
  return element;
}

/**
 * @param {string} text
 * @param {Problem[]} problems
 */
export function colourText(text, problems) {
  const lines = document.createDocumentFragment();
  let offset = 0;
  for (const line of text.split("\n")) {
    lines.append(colourLine(line, offset, problems));
    offset += line.length + 1;
  }
  return lines;
}
