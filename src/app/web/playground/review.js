// The "Review" tab: the level's review, the search for harder levels, and a trial of one of those.

import { fill, html, withCode } from "../draw/dom.js";
import { isGraph } from "../draw/graph.js";
import { Look } from "../draw/look.js";
import { areSame } from "./draft.js";
import { ask } from "./engine.js";
import { reviewOf } from "./findings.js";
import { HarderSearch } from "./harder.js";
import { showNote } from "./note.js";
import { isAdded, offersView } from "./offers.js";
import { Game } from "./play.js";
import { onRefusal } from "./refusal.js";
import { saved } from "./storage.js";
import { whileWaiting } from "./waiting.js";

/** @import { Source } from "../draw/types.js" */
/** @import { Offer } from "./harder.js" */
/** @import { Session } from "./session.js" */

/** @typedef {"findings" | "search" | {offer: Offer, use: "Play" | "Review"}} Page */

export class ReviewTab {
  #session;
  #append;
  /** @type {Page} */
  #page = "findings";
  /** The latest. @type {HarderSearch | undefined} */
  #search;
  #isAdding = false;
  #unique = html("input", { type: "checkbox" });
  /** The puzzle that was last shown. @type {Source | undefined} */
  #subject;
  /** It does nothing while another tab is open. */
  #redraw = () => {};

  /**
   * @param {Session} session
   * @param {(text: string) => void} append Adds to the end of the rules.
   */
  constructor(session, append) {
    this.#session = session;
    this.#append = append;
    session.addEventListener("replaced", () => {
      this.#search?.abandon();
      this.#search = undefined;
    });
  }

  /**
   * @param {Look} look
   * @param {AbortSignal} signal
   */
  view(look, signal) {
    const { source } = this.#session;
    // Adding a level to the rules chooses it, but the other results should stay in view.
    if (this.#subject?.text === source.text && !areSame(this.#subject.setup, source.setup))
      this.#page = "findings";
    this.#subject = source;
    const element = html("div", { class: "rows review" });
    let showing = new AbortController();
    this.#redraw = () => {
      if (signal.aborted) return;
      showing.abort();
      showing = new AbortController();
      const visit = AbortSignal.any([signal, showing.signal]);
      const search = this.#search;
      if (!search) this.#page = "findings";
      const hadFocus = element.contains(document.activeElement);
      const body =
        search && this.#page !== "findings" ? this.#searchPage(search, visit) : reviewOf(source, look, visit);
      fill(element, this.#bar(look), body);
      if (hadFocus) element.focus({ preventScroll: true });
    };
    element.tabIndex = -1;
    this.#redraw();
    return element;
  }

  /** @param {Page} page */
  #turnTo(page) {
    this.#page = page;
    this.#redraw();
  }

  /** @param {Look} look */
  #bar(look) {
    const [page, search] = [this.#page, this.#search];
    const begin = () => {
      const onEnd = () => this.#page === "search" && this.#redraw();
      search?.abandon();
      this.#search = new HarderSearch(this.#session.source, look.scene, this.#unique.checked, onEnd);
      this.#turnTo("search");
    };
    /** @type {(name: string, to: Page) => HTMLElement} */
    const link = (name, to) =>
      html("button", { "aria-pressed": `${page === to}`, onclick: () => this.#turnTo(to) }, name);
    const isSearching = page === "search" && search?.isRunning;
    const controls =
      search && typeof page === "object"
        ? [html("h2", { class: "rest" }, page.offer.distance), ...this.#actions(search, page.offer)]
        : [
            html("label", { class: "rest" }, this.#unique, "Only one solution"),
            html("button", { class: "primary", disabled: isSearching, onclick: begin }, "Make it harder"),
          ];
    const links = search ? [link("This level", "findings"), link("Results", "search")] : [];
    // A graph has no pieces to rearrange, and takes no levels. Nor can levels be made for a game.
    if (isGraph(look.scene) || look.scene.sprites) return null;
    return html("div", { class: "card bar" }, ...links, ...controls);
  }

  /**
   * @param {HarderSearch} search
   * @param {AbortSignal} signal
   */
  #searchPage(search, signal) {
    const page = this.#page;
    if (typeof page === "object") {
      // The draft's own set-up and game stay as they are.
      const source = search.sourceOf(page.offer);
      return whileWaiting("compile", source, signal, ({ scene }) => {
        const look = new Look(scene);
        if (page.use === "Review") return reviewOf(source, look, signal);
        return new Game(source, look, signal, { isKept: false }).element;
      });
    }
    if (search.harvest) return offersView(search, search.harvest, (offer) => this.#actions(search, offer));
    if (search.refusal === undefined) return search.progress;
    const words = html("span", {}, ...withCode(search.refusal));
    return html(
      "div",
      { class: "card pending" },
      html("p", { class: "verdict stopped", role: "status" }, words),
    );
  }

  /**
   * @param {HarderSearch} search
   * @param {Offer} offer
   */
  #actions(search, offer) {
    const page = this.#page;
    /** @param {"Play" | "Review"} use */
    const trial = (use) => {
      const pressed = typeof page === "object" ? `${page.use === use}` : undefined;
      return html("button", { "aria-pressed": pressed, onclick: () => this.#turnTo({ offer, use }) }, use);
    };
    const add = { disabled: isAdded(offer), onclick: () => this.#add(search, offer) };
    return [trial("Play"), trial("Review"), html("button", add, add.disabled ? "Added" : "Add to rules")];
  }

  /**
   * @param {HarderSearch} search
   * @param {Offer} offer
   */
  async #add(search, offer) {
    if (this.#isAdding || isAdded(offer)) return;
    this.#isAdding = true;
    const { draft } = saved;
    const { text } = draft;
    const refuse = (/** @type {string} */ why) => showNote(`The level was not added: ${why}`);
    /** @type {{text: string, number: number} | undefined} */
    const appendix = await ask("level", { source: search.sourceOf(offer), text })
      .catch(onRefusal(({ message }) => refuse(message)))
      .finally(() => (this.#isAdding = false));
    if (!appendix) return;
    if (saved.draft !== draft || draft.text !== text) return refuse("the rules changed meanwhile.");
    offer.added = appendix.text;
    this.#append(appendix.text);
    showNote(`Added level ${appendix.number} at the end of the rules. Undo in the editor takes it out.`);
  }
}
