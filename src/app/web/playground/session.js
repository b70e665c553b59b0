// The open draft, kept compiled as its text or its setup changes.

import { Look } from "../draw/look.js";
import { areSame, asWritten, newDraft, noSetup, plainText } from "./draft.js";
import { addedLevel, fitDrawings, followLevels, hasBoards, sizeOf, turnToLevel } from "./drawings.js";
import { ask, refusalListeners } from "./engine.js";
import { leaveMethodsBehind } from "./method.js";
import { clearNote, showNote } from "./note.js";
import { Outage, Refusal, onRefusal } from "./refusal.js";
import { recordStep, snapshotOf, step } from "./setup-history.js";
import { deleteDraft } from "./draft-store.js";
import { save, saved, takeUp } from "./storage.js";

/** @import { Compiled, Levels, Problem, Scene, Setup, Source, Strategy } from "../draw/types.js" */
/** @import { Draft } from "./draft.js" */

/** @typedef {Pick<Setup, "start" | "goal">} Boards */

/** How often a server that does not answer is tried again, in milliseconds. */
const RETRY = 2000;

/**
 * @param {unknown} error
 * @returns {error is Refusal}
 */
const isFromEngine = (error) => error instanceof Refusal && !(error instanceof Outage);

const SET_ASIDE =
  "The board now has another size, so your drawing is set aside. It comes back with the old size, or by Undo in Set up.";
const LEVEL_GONE =
  "The level that you drew on has gone, so your drawing is set aside. It comes back with that level.";
const DRAWING_STAYS = "Your drawing in Set up stays, in place of the board that the rules now give.";

/**
 * What a drawn start and a drawn goal stand in for.
 * @param {Scene} scene
 */
function boardsOf({ start, goals, marks, symbols }) {
  /** @param {import("../draw/types.js").State} [state] */
  const named = (state) => state?.cells.map((symbol) => symbol !== null && symbols[symbol].name);
  const goal = goals.map(({ picture, condition }) =>
    picture ? [named(picture), picture.marks, picture.lifted] : condition,
  );
  return { start: [named(start), start.marks, marks?.under], goal };
}

/**
 * A value from Set up would hide an edit to that param in the rules, so such an edit drops the value.
 * @param {Draft} draft
 * @param {Scene} written
 */
function dropEditedParams(draft, written) {
  const [before, now] = [draft.defaults, Object.fromEntries(written.params)];
  draft.defaults = now;
  if (!before) return;
  const kept = Object.entries(draft.setup.params).filter(([name]) => before[name] === now[name]);
  draft.setup = { ...draft.setup, params: Object.fromEntries(kept) };
}

/**
 * A drawn board knows only the symbols that are left on it. With those of the board that it was drawn from, the
 * palette stays whole and each piece keeps its colour.
 * @param {Scene} scene
 * @param {Scene} earlier
 */
function withSymbolsOf(scene, earlier) {
  const names = new Set(scene.symbols.map(({ name }) => name));
  // Numbered tiles belong to one size of board.
  const isResized = !areSame(scene.points, earlier.points);
  const others = earlier.symbols.filter(({ name }) => !names.has(name) && !(isResized && /^\d+$/.test(name)));
  return { ...scene, symbols: [...scene.symbols, ...others] };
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
  /** Whether that is only because of a drawn board, which is normal while one is being drawn. */
  isHalfDrawn = false;
  /** Those on offer, unless they could not be listed. @type {Levels | undefined} */
  levels;
  /** @type {Strategy[]} */
  strategies = [];
  #compiling = new AbortController();
  /** The chosen level without the drawn boards, as it last compiled. @type {Scene | undefined} */
  #undrawn;
  /** Whether the text has changed since the setup did. What that does to the setup is a step of its own to undo. */
  #isEdited = false;
  /** The draft's levels when they were last listed, and its text then. @type {{levels: Levels, text: string} | undefined} */
  #listed;
  /**
   * The level that was chosen because an edit added it, the one chosen before, and any drawing that it was made of.
   * @type {{level: number, from?: number, boards?: Boards} | undefined}
   */
  #detour;
  /** The drawing that the next edit adds as a level. @type {Boards | undefined} */
  #boardsToKeep;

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
    deleteDraft(id);
    if (id === saved.draft.id) this.#turnTo(newDraft(name, original.text, original.setup));
  }

  /** @param {Draft} draft */
  #turnTo(draft) {
    takeUp(draft);
    this.#isEdited = false;
    leaveMethodsBehind();
    this.look = this.levels = this.#undrawn = this.#listed = this.#detour = undefined;
    this.setupRefusal = undefined;
    this.isHalfDrawn = false;
    this.problems = [];
    this.compile();
    this.dispatchEvent(new Event("replaced"));
  }

  /**
   * Every change that the user makes to the setup passes through here, so that it can be undone.
   * @param {(draft: Draft) => void} change
   */
  #changeSetup(change) {
    const before = snapshotOf(saved.draft);
    change(saved.draft);
    recordStep(saved.draft, before);
    this.#compileSetup();
  }

  #compileSetup() {
    this.#isEdited = false;
    clearNote(SET_ASIDE);
    clearNote(LEVEL_GONE);
    clearNote(DRAWING_STAYS);
    this.compile();
  }

  /** @param {import("./setup-history.js").Way} way */
  undoOrRedo(way) {
    if (!step(saved.draft, way)) return;
    this.#undrawn = undefined;
    this.#compileSetup();
  }

  /** @param {Partial<Setup>} change */
  setUp(change) {
    this.#changeSetup((draft) => (draft.setup = { ...draft.setup, ...change }));
  }

  /** Takes off a drawing that is about to become a level. It comes back if that level is taken out again. */
  giveUpDrawing() {
    const { start, goal } = saved.draft.setup;
    this.setUp({ start: null, goal: null });
    this.#boardsToKeep = { start, goal };
  }

  /** @param {number | undefined} level */
  chooseLevel(level) {
    this.#undrawn = this.#detour = undefined;
    this.#changeSetup((draft) => turnToLevel(draft, level));
  }

  /**
   * Goes to a level that an edit has just added, and back again if the next such edit takes it out.
   * @param {Levels} levels
   */
  #followAddition(levels) {
    const { draft } = saved;
    const boards = this.#boardsToKeep;
    this.#boardsToKeep = undefined;
    if (!this.#listed) return;
    const [from, before] = [draft.setup.level, snapshotOf(draft)];
    // The levels of another file that was pasted over this one are no addition.
    const isSameFile =
      this.#listed.levels.count > 0 || draft.text.split("\n", 1)[0] === this.#listed.text.split("\n", 1)[0];
    const added = isSameFile ? addedLevel(this.#listed.levels, levels) : undefined;
    if (added) {
      this.#detour = { level: added, from, boards };
      turnToLevel(draft, added === 1 && !levels.has_start ? undefined : added);
    } else if (
      this.#detour &&
      levels.count < this.#listed.levels.count &&
      (from ?? 1) === this.#detour.level
    ) {
      turnToLevel(draft, this.#detour.from);
      draft.setup = { ...draft.setup, ...this.#detour.boards };
      this.#detour = undefined;
    } else return;
    this.#undrawn = undefined;
    recordStep(draft, before);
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
    const plain = this.plainSetup;
    this.#changeSetup((draft) => {
      const level = draft.setup.level;
      draft.aside = draft.aside.filter((drawing) => drawing.level !== level);
      draft.setup = plain;
    });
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
    const refusal = await this.#compileInStages(signal).catch((error) => {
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

  /** Settles once the setup has caught up with the latest change, or the server has failed to answer. */
  async catchUp() {
    if (!this.isBehind) return;
    const compiled = new Promise((resolve) => this.addEventListener("compiled", resolve, { once: true }));
    this.compile();
    await compiled;
  }

  /** @param {AbortSignal} signal */
  #compileWhenBack(signal) {
    const retry = onRefusal(() => this.#compileWhenBack(signal));
    setTimeout(() => ask("opening", {}, signal).then(() => this.compile(), retry), RETRY);
  }

  /**
   * The chosen level is compiled as written first, so that a fault in the setup is never blamed on the rules.
   * With the params it then has the size that decides which drawing fits, and that is compiled last.
   * @param {AbortSignal} signal
   */
  async #compileInStages(signal) {
    const { draft } = saved;
    const { text } = draft;
    /** @type {(setup: Setup) => Promise<Compiled>} */
    const compile = (setup) => ask("compile", { text, setup }, signal);
    this.levels = await ask("levels", { text, setup: draft.setup }, signal).catch((error) => {
      if (!isFromEngine(error)) throw error;
      return undefined;
    });
    signal.throwIfAborted();
    if (this.levels) {
      if (followLevels(draft, this.levels, (this.#listed?.levels ?? this.levels).count)) showNote(LEVEL_GONE);
      this.#followAddition(this.levels);
      if (!draft.identity) followLevels(draft, this.levels, this.levels.count);
      this.#listed = { levels: this.levels, text };
    }
    let plain = this.plainSetup;
    const written = await compile(plain).catch((error) => {
      // The editor shows no pack, so a fault in one belongs to the setup.
      if (!plain.pack || !isFromEngine(error) || error.problems.some(({ place }) => place)) throw error;
      return compile((plain = noSetup()));
    });
    signal.throwIfAborted();
    this.problems = written.warnings;

    /** @type {Refusal | undefined} */
    let refusal;
    const refused = (/** @type {unknown} */ error) => {
      if (!isFromEngine(error)) throw error;
      refusal = error;
    };
    /** @type {Compiled | void} */
    let undrawn = undefined;
    let base = plain;
    const isLevelThere = areSame(plain, asWritten(draft.setup));
    if (isLevelThere) {
      const before = snapshotOf(draft);
      dropEditedParams(draft, written.scene);
      recordStep(draft, before);
      base = { ...plain, params: draft.setup.params };
      undrawn = areSame(base, plain) ? written : await compile(base).catch(refused);
      signal.throwIfAborted();
      if (undrawn) this.#fitDrawings(undrawn.scene);
      save();
    }

    const { setup } = draft;
    const compiled = isLevelThere && !hasBoards(setup) ? undrawn : await compile(setup).catch(refused);
    signal.throwIfAborted();
    this.setupRefusal = compiled ? undefined : refusal;
    this.isHalfDrawn = !compiled && undrawn !== undefined;

    const puzzleOf = (/** @type {Source} */ it) => [it.text, it.setup.params, asWritten(it.setup)];
    const earlier = areSame(puzzleOf(this.source), puzzleOf({ text, setup })) ? this.look?.scene : undefined;
    // Set up shows refused boards on the undrawn level, unless that is refused too or has another size than they.
    const isUndrawnUseless = !undrawn || (earlier && sizeOf(earlier) !== sizeOf(undrawn.scene));
    if (!compiled && this.look && isUndrawnUseless) return;
    const { scene } = compiled || undrawn || written;
    const symbolsFrom = earlier ?? (undrawn || written).scene;
    this.look = new Look(setup.start === null ? scene : withSymbolsOf(scene, symbolsFrom));
    this.source = { text, setup: compiled ? setup : undrawn ? base : plain };
  }

  /**
   * Keeps the drawn boards if they still fit, and says what became of them.
   * @param {Scene} undrawn
   */
  #fitDrawings(undrawn) {
    const { draft } = saved;
    const before = snapshotOf(draft);
    const [was, is] = [boardsOf(this.#undrawn ?? undrawn), boardsOf(undrawn)];
    this.#undrawn = undrawn;
    /** @type {(board: "start" | "goal") => boolean} */
    const hidesChange = (board) => draft.setup[board] !== null && !areSame(was[board], is[board]);
    if (fitDrawings(draft, sizeOf(undrawn))) {
      if (this.#isEdited) recordStep(draft, before);
      showNote(SET_ASIDE);
    } else if (hidesChange("start") || hidesChange("goal")) showNote(DRAWING_STAYS);
    else if (hasBoards(draft.setup)) [SET_ASIDE, LEVEL_GONE].forEach((note) => clearNote(note));
  }
}
