// A level's review: the findings in words, and one of them at a time on the board.

import { answerView } from "../draw/answer.js";
import { Board } from "../draw/board.js";
import { counted, fill, html, splitView, withCode } from "../draw/dom.js";
import { whileWaiting } from "./waiting.js";
import { steppedLines } from "./lines-of-play.js";

/** @import { Findings, Review, Source } from "../draw/types.js" */
/** @import { Look } from "../draw/look.js" */

/** @typedef {{name: string, heading?: string, draw: (signal: AbortSignal) => HTMLElement[]}} Exhibit */

/** @type {(words: string, kind?: string) => HTMLElement} */
const tag = (words, kind = "") => html("b", { class: `tag ${kind}` }, words);

/**
 * What there is to show on the board.
 * @param {Look} look
 * @param {Findings} findings
 * @returns {Record<"solution" | "fork" | "needless" | "fatal", Exhibit | null>}
 */
function exhibitsOf(look, { solution, fork, needless, fatal }) {
  const marked = () => {
    const board = new Board(look, look.scene.start);
    board.outline({ needless });
    return [html("div", { class: "table" }, html("div", { class: "centred" }, board.element))];
  };
  return {
    solution: solution && {
      name: "A best solution",
      draw: (signal) => steppedLines(look, [{ moves: solution, ending: tag("✓ goal", "good") }], {}, signal),
    },
    fork: fork && {
      name: "Two solutions",
      heading: `Two solutions part ${fork.shared > 0 ? `after ${counted(fork.shared, "move")}` : "at the start"}`,
      draw: (signal) => {
        const ways = fork.ways.map((moves, index) => ({
          moves,
          name: ["One way", "Another"][index],
          ending: fork.rejoins ? tag("they meet again") : tag("✓ goal", "good"),
        }));
        return steppedLines(look, ways, { skipped: fork.shared, opensAt: 1 }, signal);
      },
    },
    needless: needless.length > 0 ? { name: "Needless pieces", draw: marked } : null,
    fatal: fatal && {
      name: "The earliest fatal move",
      draw: (signal) =>
        steppedLines(
          look,
          [{ moves: fatal, ending: tag("✕ lost", "bad") }],
          { opensAt: fatal.length },
          signal,
        ),
    },
  };
}

/**
 * @param {Look} look
 * @param {Findings} findings
 * @param {AbortSignal} signal
 */
function findingsView(look, findings, signal) {
  const { sentences } = findings;
  const { solution, fork, needless, fatal } = exhibitsOf(look, findings);
  const stage = html("div", { class: "stack showcase" });
  /** @type {Map<Exhibit, HTMLElement>} */
  const buttons = new Map();
  let showing = new AbortController();

  /** @param {Exhibit} exhibit */
  const show = (exhibit) => {
    showing.abort();
    showing = new AbortController();
    for (const [its, button] of buttons) button.ariaPressed = `${its === exhibit}`;
    const heading = html("h2", {}, exhibit.heading ?? exhibit.name);
    fill(stage, heading, ...exhibit.draw(AbortSignal.any([signal, showing.signal])));
  };

  /** @param {Exhibit} exhibit */
  const buttonFor = (exhibit) => {
    const button = html("button", { onclick: () => show(exhibit) }, exhibit.name);
    // On a narrow screen the board is above the words.
    button.addEventListener("click", () => stage.scrollIntoView({ block: "nearest" }));
    buttons.set(exhibit, button);
    return button;
  };

  /** @type {(words: (string | null)[], exhibit?: Exhibit | null) => HTMLElement} */
  const topic = (words, exhibit) =>
    html(
      "div",
      { class: "finding" },
      ...words.map((sentence) => sentence && html("p", {}, ...withCode(sentence))),
      exhibit && buttonFor(exhibit),
    );

  const topics = [
    html("p", { class: "verdict solved", role: "status" }, sentences.cost),
    solution && topic([], solution),
    topic([sentences.uniqueness], fork),
    topic([sentences.pieces], needless),
    topic([sentences.rules]),
    topic([sentences.lost, sentences.fatal], fatal),
  ];
  const first = fork ?? needless ?? fatal ?? solution;
  if (first) show(first);
  return splitView([stage], topics);
}

/**
 * @param {Source} source
 * @param {Look} look
 * @param {AbortSignal} signal
 */
export function reviewOf(source, look, signal) {
  return whileWaiting("review", source, signal, (/** @type {Review} */ review) => {
    if ("findings" in review) return findingsView(look, review.findings, signal);
    if ("proof" in review) return answerView(look, review.proof, signal);
    const verdict = html("p", { class: "verdict stopped", role: "status" }, review.stopped);
    return html("div", { class: "card pending" }, verdict);
  });
}
