// The "Set up" tab: params, a random board, and the start and goal to edit.

import { drawLegend, tellGoal, waysNote } from "../draw/goals.js";
import { fill, html } from "../draw/dom.js";
import { isGraph } from "../draw/graph.js";
import { graphSetup } from "./graph-setup.js";
import { Painter, pictureOf } from "./painter.js";
import { ask, onRefusal } from "./server.js";
import { saved } from "./storage.js";

/** @import { Look } from "../draw/look.js" */
/** @import { Child } from "../draw/dom.js" */
/** @import { Session } from "./session.js" */

/**
 * @param {Session} session
 * @param {[string, string]} param
 */
function paramInput(session, [name, value]) {
  const input = html("input", { type: "number", step: 1, required: true, "data-key": `param ${name}` });
  input.value = new Map(Object.entries(saved.draft.setup.params)).get(name) ?? value;
  input.addEventListener("change", () => {
    if (!input.reportValidity()) return;
    // A drawn board brings its own size, which would override the param.
    session.setUp({ params: { ...saved.draft.setup.params, [name]: input.value }, start: null, goal: null });
  });
  return html("label", {}, name, input);
}

/**
 * @param {Session} session
 * @param {Look} look
 * @param {AbortSignal} signal
 */
function randomButton(session, look, signal) {
  const word = html("span", { class: "quiet", role: "status" });
  const onclick = () => {
    word.textContent = "Shuffling…";
    ask("random", { source: session.source, seed: Math.floor(Math.random() * 2 ** 32) }, signal).then(
      ({ cells }) => session.setUp({ start: pictureOf(look, cells, look.marks) }),
      onRefusal(({ message }) => fill(word, message)),
    );
  };
  return [html("button", { onclick, "data-key": "random" }, "Random board"), word];
}

/**
 * @param {string} heading
 * @param {Child} picture
 * @param {Child[]} notes
 */
function boardCard(heading, picture, ...notes) {
  const header = html("header", {}, html("h2", {}, heading), ...(picture ? notes : []));
  const table = html(
    "div",
    { class: "table" },
    ...(picture ? [html("div", { class: "centred" }, picture)] : notes),
  );
  return html("section", { class: "card stack", "aria-label": heading }, header, table);
}

/**
 * @param {Session} session
 * @param {Look} look
 * @param {() => void} solve
 * @param {AbortSignal} signal
 */
export function setupView(session, look, solve, signal) {
  const { params, start, goals, points } = look.scene;
  const hasBoard = points.length > 0;
  const bar = html(
    "div",
    { class: "card bar" },
    ...params.map((param) => paramInput(session, param)),
    session.canReset && html("button", { onclick: () => session.reset() }, "Reset"),
    ...(hasBoard && !isGraph(look.scene) ? randomButton(session, look, signal) : []),
    html("button", { class: "primary last", onclick: solve }, "Solve it →"),
  );
  if (isGraph(look.scene)) return html("div", { class: "rows" }, bar, graphSetup(session, look.scene));

  const painter = new Painter(look);
  const drawn = goals.find(({ picture }) => picture);
  const goal = drawn?.picture ?? { cells: points.map(() => null), counters: [] };
  const conditions = goals.map(tellGoal);
  const boards = html(
    "div",
    {
      class: look.scene.shape === "line" && points.length > 4 ? "pair long" : "pair",
    },
    boardCard(
      "Start",
      painter.board("start", start, (picture) => session.setUp({ start: picture })),
      drawLegend(look),
    ),
    boardCard(
      "Goal",
      hasBoard && painter.board("goal", goal, (picture) => session.setUp({ goal: picture })),
      ...conditions,
      drawn && waysNote(drawn),
      hasBoard && !drawn && html("p", { class: "quiet" }, "or click to draw one"),
      drawn &&
        goals.length > 1 &&
        html("p", { class: "quiet" }, `one of ${goals.length}; an edit replaces them all`),
    ),
  );
  return html("div", { class: "rows" }, bar, boards, hasBoard && painter.palette());
}
