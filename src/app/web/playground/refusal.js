// The ways in which a question goes unanswered.

/** @import { Problem } from "../draw/types.js" */

/** @param {Problem} problem */
function inWords({ message, hint, place }) {
  // A fault in a move lists its states line by line, and only its label names the move.
  if (message.includes("\n")) return [message, place?.label, hint].filter(Boolean).join("\n");
  return hint ? `${message} (${hint})` : message;
}

/** The engine would not do it, or could not be reached. */
export class Refusal extends Error {
  /** @param {Problem[]} problems */
  constructor(problems) {
    super(problems.map(inWords).join("; "));
    this.problems = problems;
  }
}

/** The question never got to the engine, so this says nothing about the rules. */
export class Outage extends Refusal {
  /**
   * @param {string} message
   * @param {boolean} mayPass Whether the same question may be answered later.
   */
  constructor(message, mayPass = true) {
    super([{ message, hint: null, warning: false, place: null }]);
    this.mayPass = mayPass;
  }
}

/**
 * Handles a failed question. One that the page itself gave up is no failure.
 * @param {(refusal: Refusal) => void} show
 * @returns {(error: unknown) => void}
 */
export function onRefusal(show) {
  return (error) => {
    if (error instanceof Refusal) show(error);
    else if (!(error instanceof DOMException && error.name === "AbortError")) throw error;
  };
}
