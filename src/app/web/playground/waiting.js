// A long question's progress, with a button that cancels it.

import { statFigures } from "../draw/answer.js";
import { fill, html, withCode } from "../draw/dom.js";
import { ask } from "./engine.js";
import { onRefusal } from "./refusal.js";

/** @import { Stats } from "../draw/types.js" */

/**
 * An element that shows progress until the reply comes, and then what `show` makes of the reply.
 * @param {string} route
 * @param {object} question
 * @param {AbortSignal} signal
 * @param {(reply: any) => HTMLElement} show
 */
export function whileWaiting(route, question, signal, show) {
  const slot = html("div", { class: "slot" });
  const begin = () => {
    const cancelling = new AbortController();
    const counters = html("div");
    const clock = html("p", { class: "verdict busy" }, "Searching");
    /** @param {string} why */
    const end = (why) => {
      const again = html("button", { onclick: begin }, "Try again");
      const verdict = html(
        "p",
        { class: "verdict stopped", role: "status" },
        html("span", {}, ...withCode(why)),
      );
      fill(slot, html("div", { class: "card pending" }, verdict, counters, again));
      return again;
    };
    const cancel = () => {
      cancelling.abort();
      end("Cancelled. Nothing is proved.").focus();
    };
    /** @param {{stats: Stats}} progress */
    const showProgress = ({ stats }) => {
      clock.textContent = `Searching for ${stats.seconds.toFixed(0)} s`;
      fill(counters, statFigures(stats));
    };
    const panel = html(
      "div",
      { class: "card pending late" },
      clock,
      counters,
      html("button", { onclick: cancel }, "Cancel"),
    );
    fill(slot, panel);
    ask(route, question, AbortSignal.any([signal, cancelling.signal]), showProgress).then(
      (reply) => fill(slot, show(reply)),
      onRefusal(({ message }) => end(message)),
    );
  };
  begin();
  return slot;
}
