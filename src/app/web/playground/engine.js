// Questions to the engine. src/app/api/routes.rs answers them.

import { converse } from "./connection.js";
import { Refusal } from "./refusal.js";

/**
 * Gives the messages that answer a question in JSON. The last is `done` or `refused`.
 * @typedef {(route: string, question: string, signal?: AbortSignal) => AsyncIterable<any>} Connection
 */

/** Each hears of every question that the engine refuses. @type {Set<(question: any, refusal: Refusal) => void>} */
export const refusalListeners = new Set();

/**
 * @param {string} route
 * @param {object | string} question
 * @param {AbortSignal} [signal] Aborting it stops the search.
 * @param {(event: any) => void} [receive] Is given each message before the answer.
 * @returns {Promise<any>}
 */
export async function ask(route, question, signal, receive) {
  for await (const message of converse(route, JSON.stringify(question), signal)) {
    signal?.throwIfAborted();
    if (message.event === "done") return message.reply;
    if (message.event === "refused") {
      const refusal = new Refusal(message.problems);
      for (const hear of refusalListeners) hear(question, refusal);
      throw refusal;
    }
    receive?.(message);
  }
}
