// One search for harder levels. It goes on, and keeps its results, while other views are shown.

import { fill, html } from "../draw/dom.js";
import { ask } from "./engine.js";
import { onRefusal } from "./refusal.js";

/** @import { FoundLevel, HarderEvent, HarderLevels, Scene, SearchEvent, Source } from "../draw/types.js" */

/**
 * A level that the search found. `added` is the text that adding it put into the rules.
 * @typedef {FoundLevel & {added?: string}} Offer
 */

/** @typedef {Omit<HarderLevels, "offers"> & {offers: Offer[]}} Harvest */

export class HarderSearch {
  /** @type {Harvest | undefined} */
  harvest;
  /** Why there is no harvest. @type {string | undefined} */
  refusal;
  /** What stopping now would give. @type {Harvest | undefined} */
  #soFar;
  #connection = new AbortController();
  #bar = html("progress", { "aria-label": "Time spent" });
  #standing = html("p", {}, "Solving the given level");
  #stop = html("button", {}, "Stop");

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
    this.#stop.onclick = () => {
      this.abandon();
      this.harvest = this.#soFar;
      if (!this.harvest) this.refusal = "Stopped before any level was tried.";
      onEnd();
    };
    ask("harder", { source, unique, seed }, this.#connection.signal, (event) => this.#receive(event))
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

  /** @param {HarderEvent | SearchEvent} news */
  #receive(news) {
    if (news.event === "begun") this.#bar.max = news.seconds;
    else if (news.event === "progress") this.#bar.value = news.stats.seconds;
    else if (news.event === "standing") {
      fill(this.#standing, news.words);
      this.#soFar = news.harvest;
    }
  }
}
