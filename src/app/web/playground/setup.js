// The "Set up" tab: params, a random board, and the start and goal to edit and to keep as a level.

import { fill, html, withCode } from "../draw/dom.js";
import { drawGoals, drawLegend, waysNote } from "../draw/goals.js";
import { isGraph } from "../draw/graph.js";
import { hasBoards } from "./drawings.js";
import { ask } from "./engine.js";
import { graphSetup } from "./graph-setup.js";
import { showNote } from "./note.js";
import { Painter } from "./painter.js";
import { Palette } from "./palette.js";
import { onRefusal } from "./refusal.js";
import { emptyStart, resizedBoards, sizeControls } from "./resizing.js";
import { SetupBar } from "./setup-bar.js";
import { hasFittedGoal, sketchOf, whatIsMissing } from "./sketch.js";
import { saved } from "./storage.js";

/** @import { Child } from "../draw/dom.js" */
/** @import { Look } from "../draw/look.js" */
/** @import { Setup } from "../draw/types.js" */
/** @import { Change } from "./resizing.js" */
/** @import { Session } from "./session.js" */

/**
 * @param {string} heading
 * @param {Child[]} beside The rest of its header.
 * @param {Child[]} content
 */
function boardCard(heading, beside, ...content) {
  const header = html("header", {}, html("h2", {}, heading), ...beside);
  const table = html("div", { class: "table" }, ...content);
  return html("section", { class: "card stack", "aria-label": heading }, header, table);
}

/** @type {(words: string, key: string, onclick: () => void, title?: string) => HTMLElement} */
const action = (words, key, onclick, title) => html("button", { onclick, title, "data-key": key }, words);

/**
 * Says what a drawing still lacks, and offers to keep it. It keeps its room when it is empty, so that the board never moves under the pointer.
 * @param {Session} session
 * @param {() => void} keep
 */
function standingOf({ isHalfDrawn, setupRefusal }, keep) {
  const { text, setup } = saved.draft;
  const missing = isHalfDrawn && setupRefusal && `Not finished yet: ${whatIsMissing(setupRefusal, text)}`;
  const isReady = hasBoards(setup) && !setupRefusal;
  const words = missing || (isReady ? "Ready to play, to solve or to keep." : "");
  const button = action("Keep as level", "keep", keep, "Add the drawing to the rules, as a level");
  button.toggleAttribute("disabled", !isReady);
  const status = html("p", { class: "quiet", role: "status" }, ...withCode(words));
  return html("div", { class: "standing" }, status, button);
}

/**
 * @param {Session} session
 * @param {Look} look
 * @param {Palette} palette
 * @param {{resize: (change: Change) => void, keep: () => void}} actions
 */
function startCard(session, look, palette, { resize, keep }) {
  const { start, points } = look.scene;
  const painter = new Painter(look, palette, "start", start, (start) => session.setUp({ start }));
  const clear = action(
    "Clear",
    "clear start",
    () => painter.clear(),
    "Take off everything but walls and marks",
  );
  const drop = action("Use the rules' start", "own start", () => session.setUp({ start: null }));
  drop.classList.toggle("unseen", saved.draft.setup.start === null);
  const beside = [points.length > 0 && html("div", { class: "actions" }, drop, clear)];
  const board = html("div", { class: "centred" }, painter.element);
  return boardCard(
    "Start",
    beside,
    sizeControls(look, saved.draft.text, resize),
    board,
    points.length > 0 && standingOf(session, keep),
  );
}

/**
 * A board is shown only if it is a goal that the solver uses.
 * @param {Session} session
 * @param {Look} look
 * @param {Palette} palette
 */
function goalCard(session, look, palette) {
  const { start, goals, points } = look.scene;
  const drawn = goals.find(({ picture }) => picture);
  const painter = new Painter(
    look,
    palette,
    "goal",
    drawn?.picture ?? { ...start, marks: undefined },
    (goal) => session.setUp({ goal }),
  );
  if (!drawn) {
    // Pieces that are swapped must be there already; any others are painted on an empty board.
    const begin = () => (palette.tool === "swap" ? painter.commit() : painter.clear());
    const choice = goals.length > 1 && html("p", { class: "quiet" }, "any of these");
    const draw = points.length > 0 && action("Draw a goal instead", "own goal", begin);
    return boardCard("Goal", [choice], drawGoals(look), draw, drawLegend(look));
  }
  const actions = html(
    "div",
    { class: "actions" },
    saved.draft.setup.goal !== null &&
      action("Use the rules' goal", "own goal", () => session.setUp({ goal: null })),
    action("Clear", "clear goal", () => painter.clear(), "Take off everything but walls"),
  );
  return boardCard(
    "Goal",
    [actions],
    html("div", { class: "centred" }, painter.element),
    waysNote(drawn),
    goals.length > 1 &&
      html("p", { class: "quiet" }, `one of ${goals.length} goals; an edit replaces them all`),
    drawLegend(look),
  );
}

export class SetupTab {
  #session;
  #append;
  #bar;
  #boards = html("div", { class: "rows boards" });
  /** The puzzle as it last compiled. */
  #compiled;
  /** @type {Palette | undefined} */
  #palette;
  #isKeeping = false;

  /**
   * @param {Session} session
   * @param {Look} look
   * @param {{solve: () => void, append: (text: string) => void}} page `append` adds to the end of the rules.
   * @param {AbortSignal} signal
   */
  constructor(session, look, { solve, append }, signal) {
    this.#session = session;
    this.#append = append;
    this.#compiled = look;
    this.#bar = new SetupBar(session, { solve, begin: () => this.#beginLevel() }, signal);
    this.element = html("div", { class: "rows setup" }, this.#bar.element, this.#boards);
    this.#bar.show(look);
    this.#draw();
  }

  /** The puzzle with its boards as they are drawn, even if the engine has refused them or has yet to answer. */
  get #look() {
    const { setupRefusal, isBehind } = this.#session;
    return setupRefusal || isBehind ? sketchOf(this.#compiled, saved.draft.setup) : this.#compiled;
  }

  /**
   * Shows the new boards at once, so that the next click lands on them.
   * @param {Partial<Setup>} boards
   */
  #replaceBoards(boards) {
    this.#session.setUp(boards);
    this.refresh(this.#compiled);
  }

  #beginLevel() {
    this.#palette?.leaveSwapping();
    this.#replaceBoards({ start: emptyStart(this.#look) });
  }

  async #keepAsLevel() {
    if (this.#isKeeping) return;
    this.#isKeeping = true;
    const { draft } = saved;
    const { text, setup } = draft;
    const refuse = (/** @type {string} */ why) => showNote(`The level was not kept: ${why}`);
    /** @type {import("../draw/types.js").Appendix | undefined} */
    const appendix = await ask("level", { source: { text, setup }, text })
      .catch(onRefusal(({ message }) => refuse(message)))
      .finally(() => (this.#isKeeping = false));
    if (!appendix) return;
    if (saved.draft !== draft || draft.text !== text || draft.setup !== setup)
      return refuse("the puzzle changed meanwhile.");
    // The drawing is now a level of its own, so the level that it was drawn on gets its board back.
    this.#session.giveUpDrawing();
    this.#append(appendix.text);
    showNote("Kept as a level at the end of the rules, where you can change its title.");
  }

  /**
   * Catches up with the session. The control that has the focus keeps it.
   * @param {Look} look
   */
  refresh(look) {
    this.#compiled = look;
    this.#bar.show(look);
    const key = document.activeElement?.getAttribute("data-key");
    const scrolled = this.#boards.querySelector(".palette")?.scrollTop ?? 0;
    this.#draw();
    this.#boards.querySelector(".palette")?.scrollTo(0, scrolled);
    const heir = key && this.#boards.querySelector(`[data-key="${CSS.escape(key)}"]`);
    if (heir instanceof HTMLElement || heir instanceof SVGElement) heir.focus({ preventScroll: true });
  }

  #draw() {
    const [session, look] = [this.#session, this.#look];
    const { shape, points } = look.scene;
    if (isGraph(look.scene)) return fill(this.#boards, graphSetup(session, look.scene));
    const palette = (this.#palette = new Palette(look));
    /** @param {Change} change */
    const resize = (change) => this.#replaceBoards(resizedBoards(this.#look, saved.draft, change));
    const pair = html(
      "div",
      { class: shape === "line" && points.length > 4 ? "pair long" : "pair" },
      startCard(session, look, palette, { resize, keep: () => this.#keepAsLevel() }),
      goalCard(session, look, palette),
    );
    // A goal that is not drawn needs less room than the start.
    const { text, setup } = saved.draft;
    const isGoalTold =
      !this.#compiled.scene.goals[0]?.picture || (hasFittedGoal(text) && look.scene.marks !== null);
    pair.classList.toggle("lopsided", isGoalTold && setup.goal === null);
    fill(this.#boards, pair, points.length > 0 && palette.element);
  }
}
