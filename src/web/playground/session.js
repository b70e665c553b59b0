// The open draft, kept compiled as its text or its setup changes.

import { Look } from "../draw/look.js";
import { areSame, newDraft, noSetup } from "./draft.js";
import { ask, onRefusal } from "./server.js";
import { unshelve } from "./shelf.js";
import { save, saved, takeUp } from "./storage.js";

/** @import { Draft } from "./draft.js" */
/** @import { Problem, Refusal, Setup, Source } from "./server.js" */
/** @import { Scene } from "../draw/types.js" */

/** @typedef {{scene: Scene, warnings: Problem[]}} Compiled */

/**
 * Sends `changed` for any change to the draft, `replaced` if the text was not typed,
 * and `compiled` when `look` has caught up.
 */
export class Session extends EventTarget {
  /** The last puzzle that compiled. @type {Look | undefined} */
  look;
  /** What `look` was compiled from. @type {Source} */
  source = { text: "", setup: noSetup() };
  /** Whether the draft has changed since it was last compiled. */
  isBehind = true;
  /** @type {Problem[]} */
  problems = [];
  /** Set when the file is sound but its params or drawn boards are not. @type {Refusal | undefined} */
  setupRefusal;
  /** @type {{name: string, informed: boolean}[]} */
  strategies = [];
  #compiling = new AbortController();

  /**
   * Opens a file as it is. No draft is replaced, whatever its name.
   * @param {string} name
   * @param {string} text
   * @param {Setup} [setup]
   */
  open(name, text, setup) {
    // A text area holds no carriage returns, and the places of problems must count as it does.
    this.resume(newDraft(name, text.replace(/^\ufeff/, "").replace(/\r\n?/g, "\n"), setup));
  }

  /** @param {Draft} draft */
  resume(draft) {
    save();
    this.#turnTo(draft);
  }

  /**
   * Deletes a draft. If it is the open one, the file that it began as takes its place.
   * @param {Draft} draft
   */
  discard({ id, name, original }) {
    unshelve(id);
    if (id === saved.draft.id) this.#turnTo(newDraft(name, original.text, original.setup));
  }

  /** @param {Draft} draft */
  #turnTo(draft) {
    takeUp(draft);
    for (const method of [saved.solver, ...saved.watched]) method.heuristic = "";
    this.look = undefined;
    this.setupRefusal = undefined;
    this.problems = [];
    this.compile();
    this.dispatchEvent(new Event("replaced"));
  }

  /** @param {Partial<Setup>} change */
  setUp(change) {
    saved.draft.setup = { ...saved.draft.setup, ...change };
    this.compile();
  }

  /** @param {string} text */
  edit(text) {
    saved.draft.text = text;
    this.#fallBehind();
  }

  /** Goes back to the text as it was opened. */
  revert() {
    saved.draft.text = saved.draft.original.text;
    this.problems = [];
    this.compile();
    this.dispatchEvent(new Event("replaced"));
  }

  #fallBehind() {
    this.#compiling.abort();
    this.isBehind = true;
    save();
    this.dispatchEvent(new Event("changed"));
  }

  async compile() {
    this.#fallBehind();
    const { signal } = (this.#compiling = new AbortController());
    await this.#compileBoth(signal).catch(onRefusal((refusal) => (this.problems = refusal.problems)));
    if (signal.aborted) return;
    this.isBehind = false;
    this.dispatchEvent(new Event("compiled"));
  }

  /**
   * The file is compiled alone first, so that a fault in the setup is never blamed on the rules.
   * @param {AbortSignal} signal
   */
  async #compileBoth(signal) {
    const { draft } = saved;
    const { text } = draft;
    /** @type {Compiled} */
    const { scene, warnings } = await ask("compile", { text, setup: noSetup() }, signal);
    this.problems = warnings;
    this.setupRefusal = undefined;

    // A setup would hide an edit to the file's own params, start or goal, so such an edit clears it.
    const basis = JSON.stringify([scene.params, scene.shape, scene.points, scene.start, scene.goals]);
    if (draft.basis !== "" && draft.basis !== basis) draft.setup = noSetup();
    draft.basis = basis;
    save();

    const { setup } = draft;
    const refused = onRefusal((refusal) => (this.setupRefusal = refusal));
    /** @type {Compiled | void} */
    const compiled = areSame(setup, noSetup())
      ? { scene, warnings }
      : await ask("compile", { text, setup }, signal).catch(refused);
    signal.throwIfAborted();
    if (!compiled && this.look) return;
    this.look = new Look(compiled?.scene ?? scene);
    this.source = { text, setup: compiled ? setup : noSetup() };
  }
}
