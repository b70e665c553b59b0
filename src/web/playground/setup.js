// The "Set up" tab: params, a random board, and the start and goal to edit.

import { fill, html } from "../draw/dom.js";
import { drawGoals, drawLegend, waysNote } from "../draw/goals.js";
import { isGraph } from "../draw/graph.js";
import { graphSetup } from "./graph-setup.js";
import { Painter } from "./painter.js";
import { Palette } from "./palette.js";
import { SetupBar } from "./setup-bar.js";
import { saved } from "./storage.js";

/** @import { Look } from "../draw/look.js" */
/** @import { Child } from "../draw/dom.js" */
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
 * @param {Session} session
 * @param {Look} look
 * @param {Palette} palette
 */
function startCard(session, look, palette) {
  const { start, points } = look.scene;
  const painter = new Painter(look, palette, "start", start, (start) => session.setUp({ start }));
  const clear = action(
    "Clear",
    "clear start",
    () => painter.clear(),
    "Take off everything but walls and marks",
  );
  const beside = [drawLegend(look), points.length > 0 && html("div", { class: "actions" }, clear)];
  return boardCard("Start", beside, html("div", { class: "centred" }, painter.element));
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
  const painter = new Painter(look, palette, "goal", drawn?.picture ?? start, (goal) =>
    session.setUp({ goal }),
  );
  if (!drawn) {
    // Pieces that are swapped must be there already; any others are painted on an empty board.
    const begin = () => (palette.tool === "swap" ? painter.commit() : painter.clear());
    const choice = goals.length > 1 && html("p", { class: "quiet" }, "any of these");
    const draw = points.length > 0 && action("Draw a goal instead", "own goal", begin);
    return boardCard("Goal", [choice], drawGoals(look), draw);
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
  );
}

export class SetupTab {
  #session;
  #bar;
  #boards = html("div", { class: "rows boards" });

  /**
   * @param {Session} session
   * @param {Look} look
   * @param {() => void} solve
   * @param {AbortSignal} signal
   */
  constructor(session, look, solve, signal) {
    this.#session = session;
    this.#bar = new SetupBar(session, solve, signal);
    this.element = html("div", { class: "rows setup" }, this.#bar.element, this.#boards);
    this.#bar.show(look);
    this.#draw(look);
  }

  /**
   * Catches up with the session. The control that has the focus keeps it.
   * @param {Look} look
   */
  refresh(look) {
    this.#bar.show(look);
    // A board that is being edited may pass through a state that the rules forbid, and must stay as it is.
    if (this.#session.setupRefusal) return;
    const key = document.activeElement?.getAttribute("data-key");
    const scrolled = this.#boards.querySelector(".palette")?.scrollTop ?? 0;
    this.#draw(look);
    this.#boards.querySelector(".palette")?.scrollTo(0, scrolled);
    const heir = key && this.#boards.querySelector(`[data-key="${CSS.escape(key)}"]`);
    if (heir instanceof HTMLElement || heir instanceof SVGElement) heir.focus({ preventScroll: true });
  }

  /** @param {Look} look */
  #draw(look) {
    const session = this.#session;
    const { shape, points } = look.scene;
    if (isGraph(look.scene)) return fill(this.#boards, graphSetup(session, look.scene));
    const palette = new Palette(look);
    const pair = html(
      "div",
      { class: shape === "line" && points.length > 4 ? "pair long" : "pair" },
      startCard(session, look, palette),
      goalCard(session, look, palette),
    );
    fill(this.#boards, pair, points.length > 0 && palette.element);
  }
}
