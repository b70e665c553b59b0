// Questions to the engine. src/web/routes.rs answers them.

/**
 * @typedef {object} Problem
 * @property {string} message
 * @property {string | null} hint
 * @property {boolean} warning
 * @property {{from: number, to: number, label: string} | null} place In UTF-16 units of the rule file.
 */

/**
 * @typedef {object} Setup
 * @property {Record<string, string>} params
 * @property {string | null} start
 * @property {string | null} goal
 * @property {number} [level] From 1. It is left out for the default.
 * @property {string} [pack] The name of the served pack whose levels stand in for the file's.
 */

/** @typedef {{text: string, setup: Setup}} Source */

/** @param {Problem} problem */
function inWords({ message, hint, place }) {
  // A fault in a move lists its states line by line, and only its label names the move.
  if (message.includes("\n")) return [message, place?.label, hint].filter(Boolean).join("\n");
  return hint ? `${message} (${hint})` : message;
}

/** The server would not do it, or could not be reached. */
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

/** Each hears of every question that the engine refuses. @type {Set<(question: any, refusal: Refusal) => void>} */
export const refusalListeners = new Set();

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

/**
 * @param {unknown} error
 * @returns {never}
 */
function lostServer(error) {
  throw error instanceof TypeError ? new Outage("The server does not answer. Is it still running?") : error;
}

/**
 * Sends a question, and reads the reply as it comes: one JSON object on each line, the last of which is the answer.
 * @param {string} route
 * @param {object} question
 * @param {AbortSignal} [signal] Aborting it closes the connection, which stops the search.
 * @param {(event: any) => void} [receive] Is given each line before the last.
 * @returns {Promise<any>}
 */
export async function ask(route, question, signal, receive) {
  const request = { method: "POST", headers: { "content-type": "application/json" }, signal };
  const response = await fetch(`/api/${route}`, { ...request, body: JSON.stringify(question) }).catch(
    lostServer,
  );
  if (!response.ok || !response.body) throw new Outage(`The server says: ${await response.text()}`, false);
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  for (let unfinished = ""; ;) {
    const { value } = await reader.read().catch(lostServer);
    signal?.throwIfAborted();
    if (value === undefined) throw new Outage("The server stopped before it answered.");
    const lines = value.split("\n");
    lines[0] = unfinished + lines[0];
    unfinished = lines.pop() ?? "";
    for (const line of lines) {
      const message = JSON.parse(line);
      if (message.event === "done") return message.reply;
      if (message.event === "refused") {
        const refusal = new Refusal(message.problems);
        for (const hear of refusalListeners) hear(question, refusal);
        throw refusal;
      }
      receive?.(message);
    }
  }
}
