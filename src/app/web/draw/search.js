// Searches side by side, stepped together.

import { html } from "./dom.js";
import { Transport } from "./transport.js";

/** @import { Lane } from "./lane.js" */

/**
 * @param {Lane[]} lanes
 * @param {import("./transport.js").Subject} subject
 * @param {AbortSignal} signal
 * @returns {{element: HTMLElement, refresh: () => void}} `refresh` shows what the lanes have received since.
 */
export function searchView(lanes, subject, signal) {
  const transport = new Transport(
    "Step",
    (position) => lanes.forEach((lane) => lane.show(position)),
    signal,
    subject,
  );
  const row = html("div", { class: "lanes" }, ...lanes.map((lane) => lane.element));
  let frame = 0;
  const refresh = () => {
    cancelAnimationFrame(frame);
    frame = requestAnimationFrame(() =>
      transport.setLength(Math.max(...lanes.map((lane) => lane.log.length))),
    );
  };
  signal.addEventListener("abort", () => cancelAnimationFrame(frame));
  // A tree is laid out for the room that it has.
  const observer = new ResizeObserver(refresh);
  observer.observe(row);
  signal.addEventListener("abort", () => observer.disconnect());
  return {
    element: html(
      "div",
      { class: "search" },
      row,
      html("div", { class: "card controls" }, transport.element),
    ),
    refresh,
  };
}
