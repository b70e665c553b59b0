// The open rule file with its setup, kept compiled as either changes.

import { Look } from "../draw/look.js";
import { ask, onRefusal } from "./server.js";
import { noSetup, save, saved } from "./storage.js";

/** @import { Problem, Refusal, Setup, Source } from "./server.js" */
/** @import { Scene } from "../draw/types.js" */

/** @typedef {{scene: Scene, warnings: Problem[]}} Compiled */

export class Session {
  /** The last puzzle that compiled. @type {Look | undefined} */
  look;
  /** What `look` was compiled from. @type {Source} */
  source = { text: "", setup: noSetup() };
  /** @type {Problem[]} */
  problems = [];
  /** Set when the file is sound but its params or drawn boards are not. @type {Refusal | undefined} */
  setupRefusal;
  /** @type {{name: string, informed: boolean}[]} */
  strategies = [];
  #compiling = new AbortController();
  #onCompiled;

  /** @param {() => void} onCompiled */
  constructor(onCompiled) {
    this.#onCompiled = onCompiled;
  }

  get file() {
    return saved.files[saved.name];
  }

  /**
   * Edits to the file that was open are kept under its name.
   * @param {string} name
   * @param {string} text
   * @param {Setup} setup
   */
  open(name, text, setup = noSetup()) {
    // A text area holds no carriage returns, and the places of problems must count as it does.
    const original = text.replace(/^\ufeff/, "").replace(/\r\n?/g, "\n");
    if (this.file && this.file.text === this.file.original) delete saved.files[saved.name];
    if (saved.files[name]?.original !== original) saved.files[name] = { original, text: original };
    Object.assign(saved, { name, setup, basis: "" });
    for (const method of [saved.solver, ...saved.watched]) method.heuristic = "";
    this.look = undefined;
    this.compile();
  }

  /** @param {Partial<Setup>} change */
  setUp(change) {
    saved.setup = { ...saved.setup, ...change };
    this.compile();
  }

  /** @param {string} text */
  edit(text) {
    this.#compiling.abort();
    this.file.text = text;
    save();
  }

  compile() {
    save();
    this.#compiling.abort();
    const { signal } = (this.#compiling = new AbortController());
    this.setupRefusal = undefined;
    this.#compileBoth(signal)
      .catch(onRefusal((refusal) => (this.problems = refusal.problems)))
      .then(() => signal.aborted || this.#onCompiled());
  }

  /**
   * The file is compiled alone first, so that a fault in the setup is never blamed on the rules.
   * @param {AbortSignal} signal
   */
  async #compileBoth(signal) {
    const { text } = this.file;
    /** @type {Compiled} */
    const { scene, warnings } = await ask("compile", { text, setup: noSetup() }, signal);
    this.problems = warnings;

    // A setup would hide an edit to the file's own params, start or goal, so such an edit clears it.
    const basis = JSON.stringify([scene.params, scene.shape, scene.points, scene.start, scene.goals]);
    if (saved.basis !== "" && saved.basis !== basis) saved.setup = noSetup();
    saved.basis = basis;
    save();

    const { setup } = saved;
    const isPlain = JSON.stringify(setup) === JSON.stringify(noSetup());
    const refused = onRefusal((refusal) => (this.setupRefusal = refusal));
    /** @type {Compiled | void} */
    const compiled = isPlain
      ? { scene, warnings }
      : await ask("compile", { text, setup }, signal).catch(refused);
    signal.throwIfAborted();
    if (!compiled && this.look) return;
    this.look = new Look(compiled?.scene ?? scene);
    this.source = { text, setup: compiled ? setup : noSetup() };
  }
}
