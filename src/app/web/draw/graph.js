// Draws a file's graph where the engine laid it out: nodes with their estimates, and links with their costs.

import { svg } from "./dom.js";
import { zoomed } from "./graph-zoom.js";
import { setFrame } from "./picture.js";
import { fittedText } from "./piece.js";

/** @import { Box, Estimates, Graph, Layout, Scene } from "./types.js" */

/** A phone gets the upright layout. src/app/web/style/graph.css has the same width. */
const isUpright = () => matchMedia("(width < 40rem)").matches;

/** @param {Scene} scene */
export const isGraph = ({ graph, undrawn }) => graph !== null || undrawn !== null;

/** The room below the graph for the heuristic's name. */
const FOOT = 22;

/** All of a graph's type has one size, so that none is the first to be too small. */
const GRAPH_TYPE = 16;

/** Each layout as it is drawn. @type {WeakMap<Layout, ReturnType<typeof zoomed>>} */
const zoomedLayouts = new WeakMap();

/** A wider graph would be too small to read between the editor and a side panel. */
const BROAD = 1000;

/** @type {(box: Box, zoom: number) => string} */
const centreOf = ({ x, y, width, height }, zoom) =>
  `translate(${x + width / 2} ${y + height / 2}) scale(${zoom})`;

/**
 * A box about the origin.
 * @param {Box} box
 * @param {number} margin
 * @param {string} style
 */
function centredBox({ width, height }, margin, style) {
  const size = { width: width + 2 * margin, height: height + 2 * margin };
  return svg("rect", { x: -size.width / 2, y: -size.height / 2, ...size, rx: 7 + margin, class: style });
}

/**
 * @param {Graph["links"][number]} link
 * @param {Layout["curves"][number]} curve
 */
function drawLink({ moves }, [from, control, to]) {
  const degrees = (Math.atan2(to[1] - control[1], to[0] - control[0]) * 180) / Math.PI;
  const head = { class: "head", d: "M-2 0l-11-5v10z", transform: `translate(${to}) rotate(${degrees})` };
  const line = svg("path", { class: "line", d: `M${from}Q${control} ${to}` });
  return svg("g", {}, line, moves.length === 1 && svg("path", head));
}

/**
 * @param {string} name
 * @param {Box} box
 * @param {string | null | undefined} h
 * @param {string[]} roles Whether it is the start, or a goal.
 * @param {number} zoom
 */
function drawNode(name, box, h, roles, zoom) {
  const line = (/** @type {number} */ y, /** @type {SVGElement} */ text) =>
    svg("g", { transform: `translate(0 ${y})` }, text);
  const tag = roles.join(", ");
  const tagBox = { ...box, width: 8 + 9 * tag.length, height: 17 };
  return svg(
    "g",
    { transform: centreOf(box, zoom) },
    roles.includes("goal") && centredBox(box, 3.5, "ring"),
    centredBox(box, 0, "body"),
    line(h ? -9 : 0, fittedText(name, box.width + 8, GRAPH_TYPE, "name")),
    h && line(10, fittedText(`h ${h}`, box.width + 8, GRAPH_TYPE, "estimate")),
    tag &&
      line(-box.height / 2 - 7, svg("g", { class: "role" }, centredBox(tagBox, 0, ""), svg("text", {}, tag))),
  );
}

/**
 * The file's heuristic that a method such as "astar with guess" names, or else its first.
 * @param {Graph} graph
 * @param {string} method
 * @returns {Estimates | undefined}
 */
export const estimatesOf = ({ heuristics }, method = "") =>
  heuristics.find(({ name }) => method.endsWith(` with ${name}`)) ?? heuristics[0];

export class GraphPicture {
  #graph;
  #links;
  #costs;

  /**
   * @param {Scene} scene
   * @param {Graph} graph
   * @param {Estimates | undefined} estimates
   * @param {Layout} laid
   */
  constructor(scene, graph, estimates = estimatesOf(graph), laid = isUpright() ? graph.tall : graph.wide) {
    const layout = zoomedLayouts.get(laid) ?? zoomed(laid);
    zoomedLayouts.set(laid, layout);
    const { zoom } = layout;
    const { x, y, width } = layout.frame;
    const height = layout.frame.height + (estimates?.name ? FOOT : 0);
    this.#graph = graph;
    this.#links = graph.links.map((link, index) => drawLink(link, layout.curves[index]));
    this.#costs = layout.costs.map((box, index) => {
      const cost = svg("text", {}, `${graph.links[index].cost}`);
      return svg("g", { transform: centreOf(box, zoom) }, centredBox(box, -1, ""), cost);
    });
    this.nodes = graph.nodes.map((name, node) => {
      const isGoal = scene.goals.some(({ picture }) => picture?.cells[0] === node);
      const roles = [...(scene.start.cells[0] === node ? ["start"] : []), ...(isGoal ? ["goal"] : [])];
      return drawNode(name, layout.nodes[node], estimates?.values[node], roles, zoom);
    });
    const foot = {
      class: "foot",
      "font-size": GRAPH_TYPE * zoom,
      x: x + width / 2,
      y: y + height - FOOT / 2 - 2,
    };
    this.element = svg(
      "svg",
      { class: "picture graph", role: "img" },
      ...this.#links,
      ...this.#costs,
      ...this.nodes,
      estimates?.name && svg("text", foot, `h is ${estimates.name}`),
    );
    this.element.setAttribute("aria-label", `A graph of ${graph.nodes.join(", ")}`);
    this.element.classList.toggle("broad", width > BROAD);
    setFrame(this.element, { x, y, width, height });
    this.element.style.setProperty("--type", `${GRAPH_TYPE * zoom}`);
    this.colour(
      () => "",
      () => "",
    );
  }

  /**
   * Gives each node and each link a class, in place of the one before.
   * @param {(node: number) => string} ofNode
   * @param {(link: Graph["links"][number]) => string} ofLink
   */
  colour(ofNode, ofLink) {
    this.nodes.forEach((element, node) => element.setAttribute("class", `node ${ofNode(node)}`));
    this.#graph.links.forEach((link, index) => {
      this.#links[index].setAttribute("class", `link ${ofLink(link)}`);
      this.#costs[index].setAttribute("class", `cost ${ofLink(link)}`);
    });
  }
}
