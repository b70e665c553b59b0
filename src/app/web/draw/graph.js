// Draws a file's graph where the engine laid it out: nodes with their estimates, and links with their costs.

import { svg } from "./dom.js";
import { middleOf, zoomed } from "./graph-zoom.js";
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
 * Where a node's tag stands, from the node's centre: on the side where it hides least, and above if that is as good.
 * @param {string} words
 * @param {number} node
 * @param {ReturnType<typeof zoomed>} layout
 * @returns {Box & {words: string}} Its middle is at `x` and `y`.
 */
function placeTag(words, node, { nodes, costs, curves, zoom }) {
  const [width, height] = [8 + 9 * words.length, 17];
  const own = nodes[node];
  const [across, down] = [(own.width + width) / 2, own.height / 2 + 7];
  const spots = [0, across - 12, 12 - across].flatMap((x) => [-down, down].map((y) => ({ x, y })));
  spots.push({ x: across + 2, y: 0 }, { x: -across - 2, y: 0 });
  const [x0, y0] = middleOf(own);
  const clashes = (/** @type {{x: number, y: number}} */ { x, y }) => {
    /** @type {(point: number[], wide: number, high: number) => boolean} */
    const meets = (point, wide, high) =>
      2 * Math.abs((point[0] - x0) / zoom - x) < width + wide &&
      2 * Math.abs((point[1] - y0) / zoom - y) < height + high;
    const boxes = [...nodes, ...costs].filter((it) => it !== own && meets(middleOf(it), it.width, it.height));
    // An arrow's head lies along the last stretch of its curve.
    const heads = curves.filter(([, [cx, cy], [ex, ey]]) => {
      const back = 8 / Math.hypot(ex - cx, ey - cy);
      return meets([ex + (cx - ex) * back, ey + (cy - ey) * back], 14, 14);
    });
    return boxes.length + 3 * heads.length;
  };
  return {
    ...spots.reduce((best, spot) => (clashes(spot) < clashes(best) ? spot : best)),
    width,
    height,
    words,
  };
}

/**
 * @param {string} name
 * @param {Box} box
 * @param {string | null | undefined} h
 * @param {ReturnType<typeof placeTag> | undefined} tag It says that the node is the start, or a goal.
 * @param {number} zoom
 */
function drawNode(name, box, h, tag, zoom) {
  const line = (/** @type {number} */ y, /** @type {SVGElement} */ text) =>
    svg("g", { transform: `translate(0 ${y})` }, text);
  return svg(
    "g",
    { transform: centreOf(box, zoom) },
    tag?.words.includes("goal") && centredBox(box, 3.5, "ring"),
    centredBox(box, 0, "body"),
    line(h ? -9 : 0, fittedText(name, box.width + 8, GRAPH_TYPE, "name")),
    h && line(10, fittedText(`h ${h}`, box.width + 8, GRAPH_TYPE, "estimate")),
    tag &&
      svg(
        "g",
        { class: "role", transform: `translate(${tag.x} ${tag.y})` },
        centredBox(tag, 0, ""),
        svg("text", {}, tag.words),
      ),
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
    let { x, y } = layout.frame;
    let [right, bottom] = [x + layout.frame.width, y + layout.frame.height];
    this.#graph = graph;
    this.#links = graph.links.map((link, index) => drawLink(link, layout.curves[index]));
    this.#costs = layout.costs.map((box, index) => {
      const cost = svg("text", {}, `${graph.links[index].cost}`);
      return svg("g", { transform: centreOf(box, zoom) }, centredBox(box, -1, ""), cost);
    });
    this.nodes = graph.nodes.map((name, node) => {
      const isGoal = scene.goals.some(({ picture }) => picture?.cells[0] === node);
      const roles = [...(scene.start.cells[0] === node ? ["start"] : []), ...(isGoal ? ["goal"] : [])];
      const tag = roles.length > 0 ? placeTag(roles.join(", "), node, layout) : undefined;
      if (tag) {
        const [x0, y0] = middleOf(layout.nodes[node]);
        const [across, down] = [tag.width / 2 + 2, tag.height / 2 + 2];
        [x, right] = [
          Math.min(x, x0 + (tag.x - across) * zoom),
          Math.max(right, x0 + (tag.x + across) * zoom),
        ];
        [y, bottom] = [Math.min(y, y0 + (tag.y - down) * zoom), Math.max(bottom, y0 + (tag.y + down) * zoom)];
      }
      return drawNode(name, layout.nodes[node], estimates?.values[node], tag, zoom);
    });
    const [width, height] = [right - x, bottom - y + (estimates?.name ? FOOT : 0)];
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
