// The words above a lane's picture: what is drawn, where two halves meet, and how the search ended.

import { verdictOf } from "./answer.js";
import { counted, grouped, html, withCode } from "./dom.js";
import { methodOf } from "./search-log.js";

/** @import { Moment, SearchLog } from "./search-log.js" */
/** @import { Cost, Scene } from "./types.js" */

/**
 * @param {SearchLog} log
 * @param {Moment} moment
 * @param {boolean} onGraph
 */
export function legendOf(log, { begin, branches }, onGraph) {
  const again = begin === log.firstBegin ? "" : ", from the start again";
  const round = methodOf(begin) + (begin.bound === null ? again : `, bound ${begin.bound}`);
  const key = (/** @type {string} */ kind, words = kind) => html("span", { class: `key ${kind}` }, words);
  const gone = branches.find(({ standing }) => standing !== "waiting" && standing !== "expanded");
  const keys = onGraph
    ? [key("frontier"), key("closed", begin.closes ? "closed" : "expanded")]
    : [key("expanded"), key("waiting"), gone && key("gone", gone.standing)];
  return html("p", { class: "legend" }, html("b", {}, round), key("taken"), ...keys);
}

/**
 * Subtracts exactly, in millionths, since a cost has up to six decimal places.
 * @param {Cost} total
 * @param {Cost} part
 */
function difference(total, part) {
  const millionths = (/** @type {Cost} */ cost) => {
    const [whole, fraction = ""] = `${cost}`.split(".");
    return BigInt(whole + fraction.padEnd(6, "0"));
  };
  const digits = `${millionths(total) - millionths(part)}`.padStart(7, "0");
  return `${digits.slice(0, -6)}.${digits.slice(-6)}`.replace(/\.?0*$/, "");
}

/**
 * @param {Scene} scene
 * @param {Moment} moment
 */
export function meetingNote({ points, counters, symbols }, { meeting, isSolved }) {
  if (!meeting) return undefined;
  const { node, cost } = meeting;
  const isNamed = points.length === 1 && counters.length === 0;
  const place = isNamed ? ` at ${symbols[node.state.cells[0] ?? 0].name}` : "";
  const sum = `${grouped(node.g)} + ${grouped(difference(cost, node.g))} = ${grouped(cost)}`;
  return html(
    "p",
    { class: "met" },
    `◆ ${isSolved ? "The halves meet" : "Best meeting so far"}${place}: ${sum}`,
  );
}

/** @param {SearchLog} log */
export function endingOf(log) {
  const { answer, failure, isCut, length } = log;
  if (failure)
    return [html("p", { class: "verdict stopped", role: "status" }, html("span", {}, ...withCode(failure)))];
  const notes = [...(answer?.notes ?? [])];
  if (isCut) notes.push(`Only the first ${counted(length, "step")} are drawn.`);
  if (log.wasOvertaken) notes.push(`The steps are those of ${log.method}; then ${answer?.method} took over.`);
  if (answer && length === 0 && !isCut && answer.outcome !== "stopped")
    notes.push("The answer came from the rules, with no search to watch. Breadth-first always searches.");
  return [
    answer ? verdictOf(answer) : html("p", { class: "verdict busy" }, "Searching"),
    notes.length > 0 && html("p", { class: "quiet notes" }, ...withCode(notes.join(" "))),
  ];
}
