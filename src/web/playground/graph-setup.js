// The start and the goal of a graph, chosen among its nodes.

import { html } from "../draw/dom.js";
import { GraphPicture } from "../draw/graph.js";

/** @import { Graph, Scene, State } from "../draw/types.js" */
/** @import { Session } from "./session.js" */

/**
 * @param {Session} session
 * @param {Scene} scene
 * @param {Graph} graph
 */
export function graphSetup(session, scene, graph) {
  /** @type {(label: string, part: "start" | "goal", chosen: (State | undefined)[]) => HTMLElement} */
  const chooser = (label, part, chosen) => {
    const nodes = chosen.map((state) => state?.cells[0] ?? 0);
    const several = nodes.map((node) => graph.nodes[node]).join(" or ");
    const select = html(
      "select",
      { "data-key": `${part} node`, onchange: () => session.setUp({ [part]: select.value }) },
      nodes.length > 1 && html("option", { selected: true, disabled: true }, several),
      ...graph.nodes.map((name, node) => {
        const selected = nodes.length === 1 && nodes[0] === node;
        return html("option", { value: scene.symbols[node].spelling, selected }, name);
      }),
    );
    return html("label", {}, label, select);
  };
  const goals = scene.goals.map(({ picture }) => picture);
  return html(
    "section",
    { class: "card stack ends", "aria-label": "Start and goal" },
    html("header", {}, chooser("Start", "start", [scene.start]), chooser("Goal", "goal", goals)),
    html(
      "div",
      { class: "table" },
      html("div", { class: "centred" }, new GraphPicture(scene, graph).element),
    ),
  );
}
