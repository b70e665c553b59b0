// One search for harder levels. It goes on, and keeps its results, while other views are shown.

import { fill, html } from "../draw/dom.js";
import { newId } from "./draft.js";
import { ask, onRefusal } from "./server.js";

/** @import { Scene, State } from "../draw/types.js" */
/** @import { Source } from "./server.js" */

/**
 * @typedef {object} Offer A level that the search found.
 * @property {State} state
 * @property {(number | null)[]} marks
 * @property {string} picture The start, as a set-up holds it.
 * @property {string} distance In words.
 * @property {boolean} is_no_harder Than the level that it was made from.
 * @property {string} [added] The text that adding it put into the rules.
 */

/** @typedef {{offers: Offer[], notes: string[]}} Harvest */

export class HarderSearch {
  /** @type {Harvest | undefined} */
  harvest;
  /** Why there is no harvest. @type {string | undefined} */
  refusal;
  #ticket = newId();
  #connection = new AbortController();
  #bar = html("progress", { "aria-label": "Time spent" });
  #standing = html("p", {}, "Solving the given level");
  /** The server knows the ticket only once it has begun. */
  #stop = html("button", { disabled: true, onclick: () => this.#stopEarly() }, "Stop");

  /**
   * @param {Source} source
   * @param {Scene} scene
   * @param {boolean} unique
   * @param {() => void} onEnd
   */
  constructor(source, scene, unique, onEnd) {
    this.source = source;
    this.scene = scene;
    const busy = html("p", { class: "verdict busy" }, "Looking for harder levels");
    this.progress = html("div", { class: "card pending" }, busy, this.#bar, this.#standing, this.#stop);
    const [seed] = crypto.getRandomValues(new Uint32Array(1));
    const order = { source, unique, seed, ticket: this.#ticket };
    ask("harder", order, this.#connection.signal, (event) => this.#receive(event))
      .then((harvest) => (this.harvest = harvest))
      .catch(onRefusal(({ message }) => (this.refusal = message)))
      .then(() => this.#connection.signal.aborted || onEnd());
  }

  get isRunning() {
    return !this.harvest && this.refusal === undefined;
  }

  abandon() {
    this.#connection.abort();
  }

  /**
   * The puzzle with an offer for its start.
   * @param {Offer} offer
   * @returns {Source}
   */
  sourceOf({ picture }) {
    return { text: this.source.text, setup: { ...this.source.setup, start: picture } };
  }

  /** @param {{event: "begun", seconds: number} | {event: "standing", words: string} | import("../draw/types.js").SearchEvent} news */
  #receive(news) {
    if (news.event === "begun") {
      this.#bar.max = news.seconds;
      this.#stop.disabled = false;
    } else if (news.event === "standing") fill(this.#standing, news.words);
    else if (news.event === "progress") this.#bar.value = news.stats.seconds;
  }

  #stopEarly() {
    this.#stop.disabled = true;
    ask("stop", { ticket: this.#ticket }).catch(onRefusal(() => (this.#stop.disabled = false)));
  }
}
