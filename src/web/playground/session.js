// The open draft, kept compiled as its text or its setup changes.

import { Look } from "../draw/look.js";
import { areSame, asWritten, newDraft, noSetup, plainText } from "./draft.js";
import { ask, refusalListeners } from "./engine.js";
import { leaveMethodsBehind } from "./method.js";
import { Outage, Refusal, onRefusal } from "./refusal.js";
import { unshelve } from "./shelf.js";
import { save, saved, takeUp } from "./storage.js";

/** @import { Draft } from "./draft.js" */
/** @import { Setup, Source } from "./engine.js" */
/** @import { Problem } from "./refusal.js" */
/** @import { Level, Scene } from "../draw/types.js" */

/** @typedef {{scene: Scene, warnings: Problem[]}} Compiled */
/** @typedef {{count: number, has_start: boolean, near: Level[]}} Levels `near` are those around the chosen one. */

/** How often a server that does not answer is tried again, in milliseconds. */
const RETRY = 2000;

/**
 * @param {unknown} error
 * @returns {error is Refusal}
 */
const isFromEngine = (error) => error instanceof Refusal && !(error instanceof Outage);

/**
 * What a setup would hide if it were edited.
 * @param {Scene} scene
 */
function basisOf({ params, shape, points, start, goals, marks }) {
  const unworded = goals.map((goal) => ({ ...goal, text: undefined }));
  return JSON.stringify([params, shape, points, start, unworded, ...(marks ? [marks.under] : [])]);
}

/**
 * A drawn board knows only the symbols that are left on it. With those of the board that it was drawn from, the
 * palette stays whole and each piece keeps its colour.
 * @param {Scene} scene
 * @param {Scene} earlier
 */
function withSymbolsOf(scene, earlier) {
  if (!areSame(scene.points, earlier.points)) return scene;
  const names = new Set(scene.symbols.map(({ name }) => name));
  return { ...scene, symbols: [...scene.symbols, ...earlier.symbols.filter(({ name }) => !names.has(name))] };
}

/**
 * Sends `changed` for any change to the draft, `replaced` if the text was not typed,
 * `compiled` when `look` has caught up or cannot, and `faulted` when `faults` grows.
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
  /** Those that a search or a game has met since the last change, such as a division by zero. @type {Problem[]} */
  faults = [];
  /** Why the draft could not be sent to be compiled. It is then still behind. @type {Outage | undefined} */
  outage;
  /** Set when the file is sound but its params or drawn boards are not. @type {Refusal | undefined} */
  setupRefusal;
  /** Those on offer, unless they could not be listed. @type {Levels | undefined} */
  levels;
  /** @type {{name: string, informed: boolean}[]} */
  strategies = [];
  #compiling = new AbortController();
  /** Until the text changes, a basis that differs is only an older release's way of writing it. */
  #isEdited = false;

  constructor() {
    super();
    refusalListeners.add((question, { problems }) => this.#noteFaults(question.source ?? question, problems));
  }

  get errors() {
    return this.problems.filter(({ warning }) => !warning);
  }

  /**
   * @param {Source} source
   * @param {Problem[]} problems
   */
  #noteFaults({ text }, problems) {
    if (this.isBehind || this.setupRefusal || this.errors.length > 0 || text !== saved.draft.text) return;
    const known = [...this.problems, ...this.faults];
    const news = problems.filter(({ place }) => place && !known.some((it) => areSame(it.place, place)));
    this.faults.push(...news);
    if (news.length > 0) this.dispatchEvent(new Event("faulted"));
  }

  /**
   * Opens a file as it is. No draft is replaced, whatever its name.
   * @param {string} name
   * @param {string} text
   * @param {Setup} [setup]
   */
  open(name, text, setup) {
    this.resume(newDraft(name, plainText(text), setup));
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
    this.faults = [];
    save();
    this.dispatchEvent(new Event("changed"));
  }

  async compile() {
    this.#fallBehind();
    const { signal } = (this.#compiling = new AbortController());
    const refusal = await this.#compileBoth(signal).catch((error) => {
      if (error instanceof Refusal || signal.aborted) return error;
      throw error;
    });
    if (signal.aborted) return;
    this.outage = refusal instanceof Outage ? refusal : undefined;
    if (refusal) this.problems = this.outage ? [] : refusal.problems;
    this.isBehind = this.outage !== undefined;
    if (this.outage?.mayPass) this.#compileWhenBack(signal);
    this.dispatchEvent(new Event("compiled"));
  }

  /** @param {AbortSignal} signal */
  #compileWhenBack(signal) {
    const retry = onRefusal(() => this.#compileWhenBack(signal));
    setTimeout(() => ask("opening", {}, signal).then(() => this.compile(), retry), RETRY);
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
      if (!isFromEngine(error)) throw error;
      return undefined;
    });
    let plain = this.plainSetup;
    const written = await compile(plain).catch((error) => {
      // The editor shows no pack, so a fault in one belongs to the setup.
      if (!plain.pack || !isFromEngine(error) || error.problems.some(({ place }) => place)) throw error;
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
    const refused = (/** @type {unknown} */ error) => {
      if (!isFromEngine(error)) throw error;
      this.setupRefusal = error;
    };
    const compiled = areSame(setup, plain) ? written : await compile(setup).catch(refused);
    signal.throwIfAborted();
    if (!compiled && this.look) return;
    let { scene } = compiled ?? written;
    if (compiled && setup.start !== null) {
      const puzzleOf = (/** @type {Source} */ it) => [it.text, it.setup.params, asWritten(it.setup)];
      const isSamePuzzle = areSame(puzzleOf(this.source), puzzleOf({ text, setup }));
      scene = withSymbolsOf(scene, isSamePuzzle && this.look ? this.look.scene : written.scene);
    }
    this.look = new Look(scene);
    this.source = { text, setup: compiled ? setup : plain };
  }
}
