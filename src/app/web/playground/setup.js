// The "Set up" tab: params, a random board, and the start and goal to edit.

import { fill, html } from "../draw/dom.js";
import { drawGoals, drawLegend, waysNote } from "../draw/goals.js";
import { isGraph } from "../draw/graph.js";
import { Look } from "../draw/look.js";
import { graphSetup } from "./graph-setup.js";
import { Painter } from "./painter.js";
import { Palette } from "./palette.js";
import { partMarks, readPicture } from "./pictures.js";
import { SetupBar } from "./setup-bar.js";
import { saved } from "./storage.js";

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
 * A board that is being drawn may pass through states that the rules forbid. It must still be shown as it is.
 * @param {Look} look
 */
function withRefusedBoards(look) {
  const scene = { ...look.scene };
  const [start, goal] = [saved.draft.setup.start, saved.draft.setup.goal].map((it) => readPicture(look, it));
  if (start) {
    const { changing, fixed } = partMarks(look, start);
    scene.start = { ...scene.start, cells: start.cells, marks: changing };
    if (scene.marks && fixed.flat().length > 0) scene.marks = { ...scene.marks, under: fixed };
  }
  if (goal) scene.goals = [{ text: null, picture: { ...scene.start, ...goal } }];
  return new Look(scene);
}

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
  const drop =
    saved.draft.setup.start !== null &&
    action("Use the rules' start", "own start", () => session.setUp({ start: null }));
  const beside = [drawLegend(look), points.length > 0 && html("div", { class: "actions" }, drop, clear)];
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
    const key = document.activeElement?.getAttribute("data-key");
    const scrolled = this.#boards.querySelector(".palette")?.scrollTop ?? 0;
    this.#draw(look);
    this.#boards.querySelector(".palette")?.scrollTo(0, scrolled);
    const heir = key && this.#boards.querySelector(`[data-key="${CSS.escape(key)}"]`);
    if (heir instanceof HTMLElement || heir instanceof SVGElement) heir.focus({ preventScroll: true });
  }

  /** @param {Look} compiled */
  #draw(compiled) {
    const session = this.#session;
    const look = session.setupRefusal ? withRefusedBoards(compiled) : compiled;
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
