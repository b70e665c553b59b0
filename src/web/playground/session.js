// The open draft, kept compiled as its text or its setup changes.

import { Look } from "../draw/look.js";
import { areSame, asWritten, newDraft, noSetup } from "./draft.js";
import { leaveMethodsBehind } from "./method.js";
import { Refusal, ask, onRefusal } from "./server.js";
import { unshelve } from "./shelf.js";
import { save, saved, takeUp } from "./storage.js";

/** @import { Draft } from "./draft.js" */
/** @import { Problem, Setup, Source } from "./server.js" */
/** @import { Level, Scene } from "../draw/types.js" */

/** @typedef {{scene: Scene, warnings: Problem[]}} Compiled */
/** @typedef {{count: number, has_start: boolean, near: Level[]}} Levels `near` are those around the chosen one. */

/**
 * What a setup would hide if it were edited.
 * @param {Scene} scene
 */
function basisOf({ params, shape, points, start, goals, marks }) {
  return JSON.stringify([params, shape, points, start, goals, ...(marks ? [marks.under] : [])]);
}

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
  /** Those on offer, unless they could not be listed. @type {Levels | undefined} */
  levels;
  /** @type {{name: string, informed: boolean}[]} */
  strategies = [];
  #compiling = new AbortController();
  /** Until the text changes, a basis that differs is only an older release's way of writing it. */
  #isEdited = false;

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
    this.#isEdited = false;
    leaveMethodsBehind();
    this.look = this.levels = undefined;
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

  /**
   * Drawn boards belong to the level that they were drawn on, and go with it.
   * @param {number | undefined} level
   */
  chooseLevel(level) {
    const { draft } = saved;
    draft.basis = "";
    draft.setup = { ...asWritten({ level, pack: draft.setup.pack }), params: draft.setup.params };
    this.compile();
  }

  /** The setup with nothing in it but the choice of a level, as far as that still exists. */
  get plainSetup() {
    const { level, pack } = saved.draft.setup;
    if (!this.levels) return noSetup();
    return asWritten({ level: level && level <= this.levels.count ? level : undefined, pack });
  }

  get canReset() {
    return !areSame(saved.draft.setup, this.plainSetup);
  }

  reset() {
    saved.draft.basis = "";
    saved.draft.setup = this.plainSetup;
    this.compile();
  }

  /** @param {string} text */
  edit(text) {
    saved.draft.text = text;
    this.#isEdited = true;
    this.#fallBehind();
  }

  /** Goes back to the text as it was opened. */
  revert() {
    saved.draft.text = saved.draft.original.text;
    this.#isEdited = true;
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
   * The chosen level is compiled as written first, so that a fault in the setup is never blamed on the rules.
   * @param {AbortSignal} signal
   */
  async #compileBoth(signal) {
    const { draft } = saved;
    const { text } = draft;
    /** @type {(setup: Setup) => Promise<Compiled>} */
    const compile = (setup) => ask("compile", { text, setup }, signal);
    this.levels = await ask("levels", { text, setup: draft.setup }, signal).catch((error) => {
      if (!(error instanceof Refusal)) throw error;
      return undefined;
    });
    let plain = this.plainSetup;
    const written = await compile(plain).catch((error) => {
      // The editor shows no pack, so a fault in one belongs to the setup.
      if (!plain.pack || !(error instanceof Refusal) || error.problems.some(({ place }) => place))
        throw error;
      return compile((plain = noSetup()));
    });
    this.problems = written.warnings;
    this.setupRefusal = undefined;

    // A setup would hide an edit to the level's own params, start or goal, so such an edit clears it.
    if (areSame(plain, asWritten(draft.setup))) {
      const basis = basisOf(written.scene);
      if (this.#isEdited && draft.basis !== "" && draft.basis !== basis) draft.setup = plain;
      draft.basis = basis;
      save();
    }

    const { setup } = draft;
    const refused = onRefusal((refusal) => (this.setupRefusal = refusal));
    const compiled = areSame(setup, plain) ? written : await compile(setup).catch(refused);
    signal.throwIfAborted();
    if (!compiled && this.look) return;
    this.look = new Look((compiled ?? written).scene);
    this.source = { text, setup: compiled ? setup : plain };
  }
}
