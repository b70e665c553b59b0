// The start and the goal of a graph, chosen among its nodes.

import { html } from "../draw/dom.js";
import { undrawnNote } from "../draw/goals.js";
import { GraphPicture } from "../draw/graph.js";

/** @import { Scene, State } from "../draw/types.js" */
/** @import { Session } from "./session.js" */

/**
 * @param {Scene} scene
 * @param {number[]} chosen
 */
function nodeMenu({ symbols, graph }, chosen) {
  const names = chosen.map((node) => symbols[node].name).join(" or ");
  // A graph that is too large to draw is too large for a menu.
  if (!graph) return html("input", { type: "text", value: names, "data-shown": names });
  return html(
    "select",
    {},
    chosen.length > 1 && html("option", { selected: true, disabled: true }, names),
    ...graph.nodes.map((name, node) => {
      const selected = chosen.length === 1 && chosen[0] === node;
      return html("option", { value: symbols[node].spelling, selected }, name);
    }),
  );
}

/**
 * @param {Session} session
 * @param {Scene} scene
 */
export function graphSetup(session, scene) {
  /** @type {(label: string, part: "start" | "goal", chosen: (State | undefined)[]) => HTMLElement} */
  const chooser = (label, part, chosen) => {
    const nodes = chosen.map((state) => state?.cells[0] ?? 0);
    const menu = nodeMenu(scene, nodes);
    menu.dataset.key = `${part} node`;
    menu.ariaLabel = `${label} node`;
    menu.addEventListener("change", () => session.setUp({ [part]: menu.value || null }));
    return html("label", {}, label, menu);
  };
  const goals = scene.goals.map(({ picture }) => picture);
  const picture =
    scene.graph && html("div", { class: "centred" }, new GraphPicture(scene, scene.graph).element);
  return html(
    "section",
    { class: "card stack ends", "aria-label": "Start and goal" },
    html("header", {}, chooser("Start", "start", [scene.start]), chooser("Goal", "goal", goals)),
    html("div", { class: "table" }, picture, undrawnNote(scene)),
  );
}
