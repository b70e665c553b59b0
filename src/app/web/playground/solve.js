// The "Solve" and "Search" tabs, which run a search as soon as they are opened.

import { answerView } from "../draw/answer.js";
import { html } from "../draw/dom.js";
import { Lane } from "../draw/lane.js";
import { searchView } from "../draw/search.js";
import { ask } from "./engine.js";
import { methodControls } from "./method.js";
import { onRefusal } from "./refusal.js";
import { saved } from "./storage.js";
import { whileWaiting } from "./waiting.js";

/** @import { Look } from "../draw/look.js" */
/** @import { Session } from "./session.js" */

/**
 * @param {Session} session
 * @param {Look} look
 * @param {() => void} redraw
 * @param {AbortSignal} signal
 */
export function solveView(session, look, redraw, signal) {
  const { controls, question } = methodControls(session, saved.solver, "solver", redraw);
  const result = whileWaiting("solve", question, signal, (answer) => answerView(look, answer, signal));
  return html("div", { class: "rows" }, html("div", { class: "card bar" }, controls), result);
}

/**
 * @param {Session} session
 * @param {Look} look
 * @param {() => void} redraw
 * @param {AbortSignal} signal
 */
export function watchView(session, look, redraw, signal) {
  const methods = saved.watched.slice(0, saved.comparing ? 2 : 1);
  const lanes = methods.map((method, index) => {
    const { controls, question } = methodControls(session, method, `lane ${index}`, redraw);
    const lane = new Lane(look, controls);
    const cancelling = new AbortController();
    const cancel = html("button", { class: "late", onclick: () => cancelling.abort() }, "Cancel");
    controls.append(cancel);
    ask("watch", question, AbortSignal.any([signal, cancelling.signal]), (event) => {
      lane.log.receive(event);
      refresh();
    })
      .then((answer) => (lane.log.answer = answer))
      .catch(onRefusal(({ message }) => (lane.log.failure = message)))
      .then(() => {
        if (cancelling.signal.aborted) lane.log.failure = "Cancelled. Nothing is proved.";
        cancel.remove();
        refresh();
      });
    return lane;
  });
  const { element, refresh } = searchView(lanes, { puzzle: look, run: JSON.stringify(methods) }, signal);

  const compare = html("input", { type: "checkbox", checked: saved.comparing, "data-key": "compare" });
  compare.addEventListener("change", () => {
    saved.comparing = compare.checked;
    // Two trees need the whole width.
    if (compare.checked) saved.rulesShown = false;
    redraw();
  });
  element.querySelector(".keys")?.before(html("label", { class: "beside" }, compare, "Side by side"));
  return element;
}
